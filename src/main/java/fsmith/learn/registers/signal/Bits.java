package fsmith.learn.registers.signal;

import static fsmith.learn.registers.signal.Chunks.CHUNK;
import static fsmith.learn.registers.signal.Chunks.SHIFT;
import static fsmith.learn.registers.signal.Chunks.TOTAL;
import static fsmith.learn.registers.signal.Chunks.WORDS;
import static fsmith.learn.registers.signal.Chunks.ones;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of cycles, with rank in constant time. It is kept in {@link Chunks}, so a signal
 * that rarely changes costs little memory and time, however long it is.
 */
public final class Bits implements Column {
  /** Where a column may change, so many of its cycles are read at once. */
  private static final int BLOCK = 2 * Long.SIZE;

  private final int length;
  private final int @Nullable [] firsts;
  private final long[][] chunks;
  private final int[] before;

  private Bits(int length, Chunks collected) {
    this.length = length;
    firsts = collected.firsts();
    chunks = collected.slots();
    before = new int[chunks.length + 1];
    for (int slot = 0; slot < chunks.length; slot++) {
      before[slot + 1] = before[slot] + (int) chunks[slot][TOTAL] * (first(slot + 1) - first(slot));
    }
  }

  private int slot(int cycle) {
    int found = firsts == null ? cycle >> SHIFT : Arrays.binarySearch(firsts, cycle >> SHIFT);
    return found >= 0 ? found : -found - 2;
  }

  /** The number of a slot's first chunk. */
  private int first(int slot) {
    return firsts == null ? slot : slot < firsts.length ? firsts[slot] : (length >> SHIFT) + 1;
  }

  /** Collects a set in ascending order. */
  public static final class Builder {
    private final int length;
    private final Chunks chunks;
    private long @Nullable [] open;
    private int next;

    public Builder(int length) {
      this.length = length;
      chunks = new Chunks((length >> SHIFT) + 1);
    }

    /** Ends the chunks before one. */
    private void moveTo(int chunk) {
      if (open != null && chunk > next) {
        chunks.add(next++, Chunks.sealed(open));
        open = null;
      }
      if (chunk > next) {
        chunks.add(next, Chunks.EMPTY);
        next = chunk;
      }
    }

    /** Adds those of the 64 cycles from a multiple of 64 on whose bits are set. */
    void addWord(int first, long bits) {
      if (bits != 0) {
        moveTo(first >> SHIFT);
        open = open == null ? new long[TOTAL + 1] : open;
        open[(first >> 6) & (WORDS - 1)] |= bits;
      }
    }

    public Builder add(int from, int to) {
      for (int cycle = from; cycle < to; ) {
        if (cycle % CHUNK == 0 && to - cycle >= CHUNK) {
          moveTo(cycle >> SHIFT);
          chunks.add(next, Chunks.FULL);
          next = to >> SHIFT;
          cycle = next << SHIFT;
        } else {
          int count = Math.min(to - cycle, Long.SIZE - (cycle & 63));
          addWord(cycle & ~63, (-1L >>> -count) << cycle);
          cycle += count;
        }
      }
      return this;
    }

    public Bits build() {
      moveTo((length >> SHIFT) + 1);
      return new Bits(length, chunks);
    }
  }

  /** The cycles in which a column is not 0. */
  static Bits of(Column column, int length) {
    Builder builder = new Builder(length);
    for (int cycle = 0; cycle < length; ) {
      int until = Math.min(length, column.steady(cycle)) & ~63;
      if (until > cycle) {
        builder.add(cycle, column.at(cycle) == 0 ? cycle : until);
        cycle = until;
      } else {
        long[] values = column.read(cycle, Math.min(BLOCK, length - cycle));
        for (int first = 0; first < values.length; first += Long.SIZE) {
          long word = 0;
          for (int bit = Math.min(Long.SIZE, values.length - first) - 1; bit >= 0; bit--) {
            word = (word << 1) | values[first + bit];
          }
          builder.addWord(cycle + first, word);
        }
        cycle += BLOCK;
      }
    }
    return builder.build();
  }

  public Bits and(Bits other) {
    return combined(other, 0, 0, -1);
  }

  public Bits or(Bits other) {
    return combined(other, -1, -1, -1);
  }

  public Bits xor(Bits other) {
    return combined(other, -1, -1, 0);
  }

  public Bits andNot(Bits other) {
    return combined(other, -1, 0, 0);
  }

  /** Each mask says whether cycles are kept that are only here, only there, or in both. */
  private Bits combined(Bits other, long here, long there, long both) {
    Chunks result = new Chunks((length >> SHIFT) + 1);
    for (int chunk = 0, left = 0, right = 0; left < chunks.length; ) {
      result.add(chunk, Chunks.combined(chunks[left], other.chunks[right], here, there, both));
      chunk = Math.min(first(left + 1), other.first(right + 1));
      left += first(left + 1) == chunk ? 1 : 0;
      right += other.first(right + 1) == chunk ? 1 : 0;
    }
    return new Bits(length, result);
  }

  /** The cycles just before or just after one of these. */
  public Bits neighbours() {
    Builder builder = new Builder(length);
    for (int cycle = 0; cycle < length; cycle += Long.SIZE) {
      long word = word(cycle);
      long near = (word << 1) | (word >>> 1) | (word(cycle - 1) >>> 63) | (word(cycle + 64) << 63);
      builder.addWord(cycle, length - cycle < Long.SIZE ? near & ~(-1L << length) : near);
      int end = Math.min(length & -CHUNK, first(slot(cycle) + 1) << SHIFT);
      int rest = cycle % CHUNK == 0 ? end - cycle - 2 * Long.SIZE : 0;
      if (rest > 0 && Chunks.isShared(chunks[slot(cycle)])) {
        builder.add(cycle + Long.SIZE, cycle + Long.SIZE + (word == 0 ? 0 : rest));
        cycle += rest;
      }
    }
    return builder.build();
  }

  private long word(int cycle) {
    return cycle < 0 || cycle >= length ? 0 : chunks[slot(cycle)][(cycle >> 6) & (WORDS - 1)];
  }

  public int count() {
    return before[chunks.length];
  }

  public boolean isEmpty() {
    return count() == 0;
  }

  public boolean has(int cycle) {
    return at(cycle) != 0;
  }

  @Override
  public long at(int cycle) {
    return (chunks[slot(cycle)][(cycle >> 6) & (WORDS - 1)] >>> cycle) & 1;
  }

  @Override
  public int within(int cycle, long low, long high) {
    return low <= 0 && high >= 1 ? length : seek(cycle, length, -at(cycle));
  }

  /** How many of its cycles come before one. */
  public int rank(int cycle) {
    int slot = slot(cycle);
    long[] chunk = chunks[slot];
    int word = (cycle >> 6) & (WORDS - 1);
    return before[slot]
        + (int) chunk[TOTAL] * ((cycle >> SHIFT) - first(slot))
        + ones(chunk, word)
        + Long.bitCount(chunk[word] & ~(-1L << cycle));
  }

  /** Its cycle of some rank, or the length if it has too few. */
  public int select(long rank) {
    if (rank >= count()) {
      return length;
    }
    int index = 0;
    for (int step = Integer.highestOneBit(chunks.length); step > 0; step >>= 1) {
      index += index + step < chunks.length && before[index + step] <= rank ? step : 0;
    }
    long[] chunk = chunks[index];
    int rest = (int) rank - before[index];
    if (Chunks.isShared(chunk)) {
      return (first(index) << SHIFT) + rest;
    }
    int word = 0;
    for (int step = WORDS / 2; step > 0; step >>= 1) {
      word += ones(chunk, word + step) <= rest ? step : 0;
    }
    long bit = Long.expand(1L << (rest - ones(chunk, word)), chunk[word]);
    return (first(index) << SHIFT) + (word << 6) + Long.numberOfTrailingZeros(bit);
  }

  /** Its first cycle from one on, or the limit if that comes sooner. */
  public int next(int from, int limit) {
    if (from >= limit) {
      return limit;
    }
    long word = word(from) >>> from;
    int found =
        word != 0
            ? from + Long.numberOfTrailingZeros(word)
            : rank(from) == rank(limit) ? limit : select(rank(from));
    return Math.min(limit, found);
  }

  /** Its last cycle before one, or -1. */
  public int previous(int cycle) {
    long word = word(cycle - 1) << -cycle;
    if (word != 0) {
      return cycle - 1 - Long.numberOfLeadingZeros(word);
    }
    int rank = rank(cycle);
    return rank == 0 ? -1 : select(rank - 1);
  }

  /** The first cycle from one on whose bit is not that of {@code same}, or the limit. */
  int seek(int from, int limit, long same) {
    for (int cycle = from; cycle < limit; ) {
      long differing = (word(cycle) ^ same) >>> cycle;
      if (differing != 0) {
        return Math.min(limit, cycle + Long.numberOfTrailingZeros(differing));
      }
      int slot = slot(cycle);
      cycle = Chunks.isShared(chunks[slot]) ? first(slot + 1) << SHIFT : (cycle | 63) + 1;
    }
    return limit;
  }

  /** About how much memory it takes. */
  long bytes() {
    long bytes = (long) Long.BYTES * chunks.length;
    for (long[] chunk : chunks) {
      bytes += Chunks.isShared(chunk) ? 0 : Long.BYTES * chunk.length;
    }
    return bytes;
  }
}
