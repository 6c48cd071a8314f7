package fsmith.learn.registers.signal;

import java.util.List;

/**
 * A stage of a delay line: the value that a source had at the latest event, or at an earlier one.
 * With an event that always holds, the first stage is the source's previous value.
 */
public final class Tap extends Expr {
  /** Its stage, counted from 1. */
  public final int depth;

  // The stages after reset. The last entry also stands for all deeper ones.
  private final long[] initial;

  public Tap(Expr source, Expr event, int depth, long... initial) {
    super("tap" + depth, source.width, List.of(source, event), initial);
    this.depth = depth;
    this.initial = initial;
  }

  public static Tap previous(Expr source) {
    return new Tap(source, Constant.TRUE, 1, 0);
  }

  public Expr source() {
    return parts.getFirst();
  }

  public Expr event() {
    return parts.getLast();
  }

  /** Another stage of the same line. */
  public Tap stage(int other) {
    return new Tap(source(), event(), other, initial);
  }

  @Override
  public Expr line() {
    return depth == 1 ? this : stage(1);
  }

  /** The same stage of a line with other values after reset. */
  public Tap from(long... other) {
    return new Tap(source(), event(), depth, other);
  }

  /** Its value after reset. */
  public long initial() {
    return initial[Math.min(depth, initial.length) - 1];
  }

  @Override
  public Expr with(List<Expr> others) {
    return new Tap(others.getFirst(), others.getLast(), depth, initial);
  }

  /** The first stage stands for the line, whose cells depend on its deepest stage in use. */
  @Override
  public double description() {
    return depth > 1 ? 0 : 4 + (initial.length > 1 ? initial.length : initial[0] == 0 ? 0 : 2);
  }

  @Override
  public boolean holdsState() {
    return true;
  }

  @Override
  Column column(Recording recording) {
    Column source = recording.column(source());
    Bits events = recording.bits(event());
    return new Column() {
      @Override
      public long at(int cycle) {
        int rank = events.rank(cycle) - depth;
        int missing = events.rank(recording.start(cycle)) - rank;
        return missing > 0
            ? initial[Math.min(missing, initial.length) - 1]
            : source.at(depth == 1 ? events.previous(cycle) : events.select(rank));
      }

      @Override
      public long[] read(int first, int count) {
        int rank = events.rank(first) - depth;
        if (rank < events.rank(recording.start(first)) || recording.end(first) < first + count) {
          return Column.super.read(first, count);
        }
        long[] values = new long[count];
        int tapped = events.select(rank);
        values[0] = source.at(tapped);
        for (int index = 1; index < count; index++) {
          boolean moved = events.has(first + index - 1);
          tapped = moved ? events.next(tapped + 1, first + index) : tapped;
          values[index] = moved ? source.at(tapped) : values[index - 1];
        }
        return values;
      }

      @Override
      public int within(int cycle, long low, long high) {
        int rank = events.rank(cycle) - depth;
        boolean filled = rank >= events.rank(recording.start(cycle));
        int from = filled ? source.within(events.select(rank), low, high) : cycle;
        return events.next(Math.max(cycle, from), recording.end(cycle) - 1) + 1;
      }
    };
  }

  @Override
  public String toString() {
    return "tap" + depth + "(" + source() + " at " + event() + " from " + initial() + ")";
  }
}
