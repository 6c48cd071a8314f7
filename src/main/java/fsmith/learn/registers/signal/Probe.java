package fsmith.learn.registers.signal;

import java.util.HashMap;
import java.util.Map;

/** The values of expressions in some ascending cycles. It is meant for one thread. */
public final class Probe {
  final Recording recording;
  final int[] cycles;

  /** How many more events its registers may be run through. */
  long moves;

  private final Map<Expr, long[]> registers = new HashMap<>();

  /** One that gives up on registers after so many events in all. */
  public Probe(Recording recording, int[] cycles, long moves) {
    this.recording = recording;
    this.cycles = cycles;
    this.moves = moves;
  }

  /** Whether it has given up, so that its values mean nothing. */
  public boolean isExhausted() {
    return moves < 0;
  }

  /** A new array. A register is run only as far as these cycles need. */
  public long[] values(Expr expr) {
    Column known = recording.cachedColumn(expr);
    if (known != null) {
      return values(known);
    }
    return expr instanceof Register
        ? registers.computeIfAbsent(expr, _ -> expr.sample(this)).clone()
        : expr.sample(this);
  }

  long[] values(Column column) {
    long[] values = new long[cycles.length];
    for (int row = 0; row < cycles.length; row++) {
      values[row] = column.at(cycles[row]);
    }
    return values;
  }
}
