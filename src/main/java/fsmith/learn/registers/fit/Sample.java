package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Probe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;

/**
 * A stratified sample of a leaf's cycles, on which tests and terms are scored. Each label has a
 * stratum, and so have its cycles next to another label, which fix thresholds. A stratum has at
 * most 64 rows, each weighted for the cycles that it stands for, so a test is one mask for each
 * stratum.
 */
public final class Sample {
  /** The rows from an offset on, in the order of {@link #values}. */
  record Stratum(int label, double weight, int offset, int size) {}

  /** The bits that pick one of a few hundred signals. */
  private static final double CHANCE = 8;

  private static final int SHORTEST_OPENING = 10_000;

  public final Leaf leaf;

  final Stratum[] strata;
  final double[] totals;

  /** The bits that its labels take in the whole leaf. */
  final double entropy;

  /** How many bits in the whole leaf one bit in the sample stands for. */
  final double scale;

  private final Target target;
  private final int[] cycles;
  private final int[] places;
  private final Map<Expr, long[]> kept = new ConcurrentHashMap<>();

  /** Each of the finer sets that meets the leaf has strata of its own. */
  public Sample(Target target, Leaf leaf, int size, List<Bits> finer) {
    this.target = target;
    this.leaf = leaf;
    List<Bits> labels = leaf.labels();
    List<Stratum> all = new ArrayList<>();
    LongStream.Builder rows = LongStream.builder();
    totals = new double[labels.size()];
    double[] sampled = new double[labels.size()];
    int offset = 0;
    List<List<Bits>> parts = labels.stream().map(label -> parts(label, size, finer)).toList();
    int horizon = horizon(parts, size);
    for (int label = 0; label < labels.size(); label++) {
      for (Bits part : parts.get(label)) {
        int[] drawn = drawn(part, size, part.rank(horizon));
        all.add(new Stratum(label, (double) part.count() / drawn.length, offset, drawn.length));
        for (int cycle : drawn) {
          rows.add(((long) cycle << Integer.SIZE) | offset++);
        }
        totals[label] += part.count();
        sampled[label] += drawn.length;
      }
    }
    strata = all.toArray(Stratum[]::new);
    long[] sorted = rows.build().sorted().toArray();
    cycles = Arrays.stream(sorted).mapToInt(row -> (int) (row >> Integer.SIZE)).toArray();
    places = Arrays.stream(sorted).mapToInt(row -> (int) row).toArray();
    entropy = Entropy.of(totals);
    // Where the ports seldom change, the rows show all that there is, and nothing fits by chance.
    scale =
        target.recording().isSparse() ? 1 : Math.max(1, entropy / Math.max(1, Entropy.of(sampled)));
  }

  /**
   * Rows come from as short an opening as has enough of each part, as registers are run through it.
   */
  private int horizon(List<List<Bits>> parts, int size) {
    int length = target.recording().length();
    int horizon =
        (int) Math.min(length, Math.max(SHORTEST_OPENING, (long) length * size / (2 * Long.SIZE)));
    for (Bits part : parts.stream().flatMap(List::stream).toList()) {
      long needed = Math.max(size * 3L / 2, (long) part.count() * size / (4 * Long.SIZE));
      horizon = Math.max(horizon, part.select(needed));
    }
    return size < Long.SIZE ? horizon : length;
  }

  private List<Bits> parts(Bits label, int size, List<Bits> finer) {
    List<Bits> parts = new ArrayList<>();
    Bits rest = label;
    for (int index = 0; index <= finer.size() && rest.count() > size; index++) {
      Bits cut = index < finer.size() ? finer.get(index) : leaf.cycles.andNot(label).neighbours();
      parts.add(rest.and(cut));
      rest = rest.andNot(cut);
    }
    parts.add(rest);
    parts.removeIf(Bits::isEmpty);
    return parts;
  }

  /** At most so many cycles of a set, ascending: one at random from each of as many equal parts. */
  public static int[] drawn(Bits set, int most) {
    return drawn(set, most, set.count());
  }

  private static int[] drawn(Bits set, int most, int count) {
    int size = Math.min(most, count);
    SplittableRandom random = new SplittableRandom(31L * count + most);
    int[] cycles = new int[size];
    for (int row = 0; row < size; row++) {
      long from = (long) count * row / size;
      cycles[row] = set.select(random.nextLong(from, count * (row + 1L) / size));
    }
    return cycles;
  }

  /** Its cycles, ascending. */
  public int[] cycles() {
    return cycles.clone();
  }

  /** A probe of its cycles that gives up after so many events. */
  public Probe probe(long moves) {
    return new Probe(target.recording(), cycles, moves);
  }

  /** The bits in the whole leaf that the best of many signals may save by chance. */
  public double chance() {
    return CHANCE * (valueScale() - 1);
  }

  /** An expression's values, stratum by stratum. */
  public long[] values(Expr expr, Probe probe) {
    long[] inTime = probe.values(expr);
    long[] values = new long[inTime.length];
    for (int row = 0; row < values.length; row++) {
      values[places[row]] = inTime[row];
    }
    return values;
  }

  /** The same for an expression that is asked for often. */
  long[] keptValues(Expr expr) {
    return kept.computeIfAbsent(expr, _ -> values(expr, probe(Long.MAX_VALUE)));
  }

  /** The bits saved by telling apart some weight of each label from the rest. */
  double gain(double[] taken) {
    double inside = 0;
    double outside = 0;
    double bits = 0;
    for (int label = 0; label < totals.length; label++) {
      inside += taken[label];
      outside += totals[label] - taken[label];
      bits -= Entropy.weighted(taken[label]) + Entropy.weighted(totals[label] - taken[label]);
    }
    return entropy - bits - Entropy.weighted(inside) - Entropy.weighted(outside);
  }

  /** The weight of each label among the rows that pass a test. */
  double[] weights(IntPredicate test) {
    double[] taken = new double[totals.length];
    for (Stratum stratum : strata) {
      int count = 0;
      for (int row = stratum.offset; row < stratum.offset + stratum.size; row++) {
        count += test.test(row) ? 1 : 0;
      }
      taken[stratum.label] += count * stratum.weight;
    }
    return taken;
  }

  /** The bits saved by a further term, taken as it is or plus the constant that fits most often. */
  public double termGain(long[] values) {
    long[] wanted = keptValues(target.pin());
    long mask = Expr.mask(target.width());
    Stratum last = strata[strata.length - 1];
    long offset = 0;
    for (int row = last.offset, votes = 0; row < values.length; row++) {
      offset = votes == 0 ? (wanted[row] - values[row]) & mask : offset;
      votes += offset == ((wanted[row] - values[row]) & mask) ? 1 : -1;
    }
    long voted = offset;
    double plain = termGain(weights(row -> wanted[row] == (values[row] & mask)));
    return voted == 0
        ? plain
        : Math.max(
            plain,
            termGain(weights(row -> wanted[row] == ((values[row] + voted) & mask)))
                - valueScale() * target.valueBits());
  }

  private double termGain(double[] matched) {
    double[] after = new double[totals.length + 1];
    for (int label = 0; label < totals.length; label++) {
      after[label] = totals[label] - matched[label];
      after[totals.length] += matched[label];
    }
    double explained = matched[totals.length - 1] * target.valueBits();
    return entropy - Entropy.of(after) + explained - 2 * Cost.REFERENCE * valueScale();
  }

  private double valueScale() {
    Stratum last = strata[strata.length - 1];
    return last.label == totals.length - 1 ? Math.max(scale, last.weight) : scale;
  }

  /**
   * The bits saved if a word fills the part of the target with which its lowest bit agrees most.
   */
  public double partGain(long[] values, int width) {
    Stratum last = strata[strata.length - 1];
    if (last.label < totals.length - 1 || width >= target.width()) {
      return 0;
    }
    long[] wanted = keptValues(target.pin());
    long mask = Expr.mask(width);
    int most = 0;
    for (int low = 0; low + width <= target.width(); low += width) {
      int matches = 0;
      for (int row = last.offset; row < values.length; row++) {
        matches += ((wanted[row] >>> low) & mask) == values[row] ? 1 : 0;
      }
      most = Math.max(most, matches);
    }
    double saved = most * Math.min(width, target.valueBits()) - Entropy.of(most, last.size - most);
    double chance = width == 1 ? last.size - most + (2 * most < last.size ? -last.size : 0) : 0;
    return (saved + chance - 2 * Cost.REFERENCE) * totals[last.label] / last.size;
  }
}
