package fsmith.learn.homing;

import fsmith.learn.Runs;
import java.util.Arrays;

/**
 * The positions of some runs, sorted by their past from the last step backwards. Neighbours in this
 * order share a long past, and so mostly a state.
 */
final class PastOrder {
  /** Steps with more distinct values than this share their numbers, which only blurs the order. */
  private static final int MOST_EVENTS = 1 << 16;

  private PastOrder() {}

  /** The key of a position is the arithmetic code of its past, so rare steps weigh more. */
  static int[] of(Runs runs) {
    double[] shares = new double[MOST_EVENTS];
    for (int position = 0; position < runs.length(); position++) {
      shares[event(runs, position)] += 1.0 / runs.length();
    }
    double[] below = new double[MOST_EVENTS];
    for (int event = 1; event < MOST_EVENTS; event++) {
      below[event] = below[event - 1] + shares[event - 1];
    }
    int positionBits = Integer.SIZE - Integer.numberOfLeadingZeros(runs.length());
    double scale = 1L << (Long.SIZE - 2 - positionBits);
    long[] keys = new long[runs.length()];
    double code = 0;
    for (int position = 0; position < keys.length; position++) {
      keys[position] = (long) (code * scale) << positionBits | position;
      int event = event(runs, position);
      code = below[event] + shares[event] * code;
    }
    Arrays.parallelSort(keys);
    return Arrays.stream(keys).mapToInt(key -> (int) (key & ((1L << positionBits) - 1))).toArray();
  }

  private static int event(Runs runs, int position) {
    return Math.floorMod(
        runs.letter(position) * runs.outputs() + runs.output(position), MOST_EVENTS);
  }
}
