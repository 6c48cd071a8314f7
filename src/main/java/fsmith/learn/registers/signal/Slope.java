package fsmith.learn.registers.signal;

/** How a count moves: by some weight in each cycle of each of some sets. */
final class Slope {
  static final Slope FLAT = new Slope(new Bits[0], new long[0]);

  private final Bits[] events;
  private final long[] weights;
  private long rise;
  private long fall;

  Slope(Bits[] events, long[] weights) {
    this.events = events;
    this.weights = weights;
    for (long weight : weights) {
      rise += Math.max(0, weight);
      fall += Math.max(0, -weight);
    }
  }

  /** The sum of all moves before a cycle. */
  long sum(int cycle) {
    long sum = 0;
    for (int index = 0; index < events.length; index++) {
      sum += weights[index] * events[index].rank(cycle);
    }
    return sum;
  }

  /** A later cycle, or the limit, before which a value from this cycle on stays in a range. */
  int within(int cycle, int limit, long value, long low, long high) {
    long moves = (long) limit - cycle;
    // A difference that overflows is right as an unsigned number.
    if (rise > 0 && Long.compareUnsigned(high - value, moves * rise) < 0) {
      moves = (high - value) / rise;
    }
    if (fall > 0 && Long.compareUnsigned(value - low, moves * fall) < 0) {
      moves = (value - low) / fall;
    }
    int until = limit;
    for (int index = 0; index < events.length && moves < limit - cycle; index++) {
      until = Math.min(until, events[index].select(events[index].rank(cycle) + moves) + 1);
    }
    return until;
  }
}
