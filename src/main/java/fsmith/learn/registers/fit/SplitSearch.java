package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Finds the test that best tells a sample's labels apart, among those on the signals shown to it.
 */
public final class SplitSearch {
  /** A wider word is only compared with 0, as its values would not fit the keys that are sorted. */
  private static final int WIDEST_ORDERED = 48;

  private static final int STRATUM_BITS = 12;

  private final Sample sample;
  private double best = Double.NEGATIVE_INFINITY;
  private Supplier<Expr> test = () -> Constant.TRUE;

  public SplitSearch(Sample sample) {
    this.sample = sample;
  }

  /**
   * The bits that the best test saves, less its own, which are scaled up as a guard against chance.
   */
  public double gain() {
    return best;
  }

  public Expr test() {
    return test.get();
  }

  private boolean improves(double[] taken, double bits, double price) {
    double gain = sample.gain(taken) - bits * sample.scale - price;
    boolean better = gain > best;
    best = Math.max(best, gain);
    return better;
  }

  /** Tries the tests of one signal. Using it at all has a price. */
  public void tryAlone(Expr signal, long[] values, double price) {
    if (signal.width == 1) {
      if (improves(sample.weights(row -> values[row] != 0), Cost.REFERENCE, price)) {
        test = () -> signal;
      }
      return;
    }
    boolean count = Logic.isCount(signal);
    if (count || signal.width <= WIDEST_ORDERED) {
      tryThresholds(signal, values, price);
    } else if (improves(sample.weights(row -> values[row] == 0), 2 * Cost.REFERENCE, price)) {
      test = () -> Logic.equal(signal, 0);
    }
    if (!count) {
      tryBits(signal, values, price);
    }
  }

  private void tryBits(Expr word, long[] values, double price) {
    double[][] taken = new double[word.width][sample.totals.length];
    for (Sample.Stratum stratum : sample.strata) {
      for (int row = stratum.offset(); row < stratum.offset() + stratum.size(); row++) {
        for (long rest = values[row]; rest != 0; rest &= rest - 1) {
          taken[Long.numberOfTrailingZeros(rest)][stratum.label()] += stratum.weight();
        }
      }
    }
    for (int bit = 0; bit < word.width; bit++) {
      int place = bit;
      if (improves(taken[bit], Cost.REFERENCE + Constant.bitsOf(word.width), price)) {
        test = () -> Logic.bit(word, place);
      }
    }
  }

  /** Sweeps over the sorted values. A threshold lies next to the side with the rarer labels. */
  private void tryThresholds(Expr word, long[] values, double price) {
    Sample.Stratum[] strata = sample.strata;
    long[] keys = new long[values.length];
    for (int index = 0; index < strata.length; index++) {
      for (int row = strata[index].offset(), end = row + strata[index].size(); row < end; row++) {
        keys[row] = (values[row] << STRATUM_BITS) | index;
      }
    }
    Arrays.sort(keys);
    double[] below = new double[sample.totals.length];
    double[] group = new double[sample.totals.length];
    int lastLabel = -1;
    double lastWeight = 0;
    for (int from = 0, to = 0; from < keys.length; from = to) {
      long value = keys[from] >> STRATUM_BITS;
      int label = strata[(int) keys[from] & ((1 << STRATUM_BITS) - 1)].label();
      double lightest = Double.MAX_VALUE;
      for (; to < keys.length && keys[to] >> STRATUM_BITS == value; to++) {
        Sample.Stratum stratum = strata[(int) keys[to] & ((1 << STRATUM_BITS) - 1)];
        group[stratum.label()] += stratum.weight();
        label = stratum.label() == label ? label : -1;
        lightest = Math.min(lightest, stratum.weight());
      }
      double bits = Cost.REFERENCE + 1 + new Constant(value, word.width).description();
      if ((to - from > 1 || lightest == 1) && improves(group, bits, price)) {
        test = () -> Logic.equal(word, value);
      }
      if (from > 0 && (label < 0 || label != lastLabel) && improves(below, bits + 1, price)) {
        long limit = lightest <= lastWeight ? value : (keys[from - 1] >> STRATUM_BITS) + 1;
        test = () -> Logic.less(word, limit);
      }
      for (int each = 0; each < group.length; each++) {
        below[each] += group[each];
        group[each] = 0;
      }
      lastLabel = label;
      lastWeight = lightest;
    }
  }

  /** Tries whether two bits differ, of which neither may tell anything alone. */
  void tryParity(Expr bit, Expr other, double price) {
    long[] left = sample.keptValues(bit);
    long[] right = sample.keptValues(other);
    if (improves(sample.weights(row -> left[row] != right[row]), 4 * Cost.REFERENCE, price)) {
      test = () -> Logic.apply(Op.XOR, bit, other);
    }
  }

  /** Tries the comparisons of a word with another, if they can be compared. */
  public void tryPair(Expr word, long[] values, Expr other, double price) {
    boolean count = Logic.isCount(word);
    if (Logic.isCount(other) && !count) {
      tryPair(other, sample.keptValues(other), word, values, price);
    } else if (count ? other.width <= WIDEST_ORDERED : word.width == other.width) {
      tryPair(word, values, other, sample.keptValues(other), price);
    }
  }

  private void tryPair(Expr word, long[] left, Expr other, long[] right, double price) {
    double bits = 3 * Cost.REFERENCE;
    if (improves(sample.weights(row -> left[row] == right[row]), bits, price)) {
      test = () -> Logic.apply(Op.EQUAL, word, other);
    }
    if (Math.min(word.width, other.width) <= WIDEST_ORDERED) {
      if (improves(sample.weights(row -> left[row] < right[row]), bits + 1, price)) {
        test = () -> Logic.apply(Op.LESS, word, other);
      }
      if (improves(sample.weights(row -> left[row] > right[row]), bits + 1, price)) {
        test = () -> Logic.apply(Op.LESS, other, word);
      }
    }
    if (!Logic.isCount(word)) {
      if (improves(sample.weights(row -> (left[row] & right[row]) == 0), bits + 2, price)) {
        test = () -> Logic.equal(Logic.and(word, other), 0);
      }
      return;
    }
    for (int step : new int[] {1, -1}) {
      if (improves(sample.weights(row -> left[row] + step == right[row]), bits + 4, price)) {
        Constant offset = new Constant(step, word.width);
        test = () -> Logic.apply(Op.EQUAL, Logic.apply(Op.ADD, word, offset), other);
      }
    }
    // A count that misses its limit, because that has just been lowered, wraps around.
    for (int step = 0; step <= 1 && other.width < Register.COUNT; step++) {
      Constant offset = new Constant(step, other.width);
      if (improves(
          sample.weights(
              row -> ((left[row] + offset.value) & Expr.mask(other.width)) == right[row]),
          bits + 5,
          price)) {
        test =
            () ->
                Logic.apply(
                    Op.EQUAL, Logic.apply(Op.ADD, Logic.resized(word, other.width), offset), other);
      }
    }
  }
}
