package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * An affine map over GF(2): each bit is the parity of some bits of some words, or its complement.
 * Shifts, rotations and concatenations are such maps, as are check sums and scramblers.
 */
public final class Affine extends Expr {
  /** One bit of a part. */
  public record Source(Expr word, int bit) {}

  /** The bits that are complemented. */
  public final long flips;

  // For each of its bits in turn, a mask for each part.
  private final long[] masks;

  private Affine(int width, List<Expr> words, long[] masks, long flips) {
    super("affine" + flips, width, words, masks);
    this.masks = masks;
    this.flips = flips;
  }

  /** From the sources of each bit, the lowest first. */
  public static Expr of(List<List<Source>> bits, long flips) {
    List<Expr> words =
        bits.stream().flatMap(List::stream).map(Source::word).distinct().sorted().toList();
    long[] masks = new long[bits.size() * words.size()];
    for (int bit = 0; bit < bits.size(); bit++) {
      for (Source source : bits.get(bit)) {
        masks[bit * words.size() + words.indexOf(source.word)] ^= 1L << source.bit;
      }
    }
    Affine map = new Affine(bits.size(), words, masks, flips);
    if (words.isEmpty()) {
      return new Constant(flips, bits.size());
    } else if (bits.getFirst().size() == 1 && map.run(0) == map.width) {
      Source first = bits.getFirst().getFirst();
      return Logic.apply(
          Op.XOR, Slice.of(first.word, first.bit, map.width), new Constant(flips, map.width));
    }
    return map;
  }

  /** A linear function of a word, in the word's width. */
  static Expr of(Expr word, LongUnaryOperator linear) {
    IntFunction<List<Source>> sources =
        bit ->
            IntStream.range(0, word.width)
                .filter(from -> ((linear.applyAsLong(1L << from) >>> bit) & 1) != 0)
                .mapToObj(from -> new Source(word, from))
                .toList();
    return of(IntStream.range(0, word.width).mapToObj(sources).toList(), 0);
  }

  public List<Source> sources(int bit) {
    List<Source> sources = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      for (long rest = masks[bit * parts.size() + part]; rest != 0; rest &= rest - 1) {
        sources.add(new Source(parts.get(part), Long.numberOfTrailingZeros(rest)));
      }
    }
    return sources;
  }

  /** How many bits from one on each have the sources of the one below, moved up by one place. */
  public int run(int first) {
    int size = parts.size();
    int end = (first + 1) * size;
    while (end < masks.length && masks[end - size] >= 0 && masks[end] == masks[end - size] << 1) {
      end++;
    }
    return end / size - first;
  }

  @Override
  public Expr with(List<Expr> others) {
    if (!others.stream().allMatch(Constant.class::isInstance)) {
      return new Affine(width, others, masks, flips);
    }
    long value = flips;
    for (int at = 0; at < masks.length; at++) {
      value ^=
          (Long.bitCount(masks[at] & ((Constant) others.get(at % others.size())).value) & 1L)
              << (at / others.size());
    }
    return new Constant(value, width);
  }

  @Override
  public double description() {
    double bits = 6;
    for (int bit = 0; bit < width; bit += run(bit)) {
      bits += bit > 0 && sources(bit).equals(sources(bit - 1)) ? 0.2 : 3 + 3 * sources(bit).size();
    }
    return bits;
  }

  @Override
  public double cells() {
    return IntStream.range(0, width).map(bit -> (sources(bit).size() + 1) / 3).sum();
  }

  @Override
  Column column(Recording recording) {
    Column[] words = parts.stream().map(recording::column).toArray(Column[]::new);
    return new Column() {
      @Override
      public long at(int cycle) {
        return read(cycle, 1)[0];
      }

      @Override
      public int within(int cycle, long low, long high) {
        return Column.steady(words, cycle);
      }

      @Override
      public long[] read(int first, int count) {
        long[] values = new long[count];
        Arrays.fill(values, flips);
        for (int part = 0; part < words.length; part++) {
          long[] word = words[part].read(first, count);
          for (int bit = 0; bit < width; bit++) {
            long mask = masks[bit * words.length + part];
            for (int row = 0; mask != 0 && row < count; row++) {
              values[row] ^= (Long.bitCount(word[row] & mask) & 1L) << bit;
            }
          }
        }
        return values;
      }
    };
  }

  @Override
  public String toString() {
    return "affine" + parts;
  }
}
