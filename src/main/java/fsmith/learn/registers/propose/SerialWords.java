package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Words whose bits came in on one line at even distances. The lags at which the line agrees with
 * the first bit and with the last give the distance, and a count then gives the cycles of the
 * samples.
 */
final class SerialWords implements Proposer {
  private static final int ROWS = 256;
  private static final int FEWEST_ROWS = 24;
  private static final int LONGEST_LAG = 50_000;

  @Override
  public List<Proposal> propose(Residual residual) {
    Pin target = residual.target.pin();
    int[] rows = Sample.drawn(residual.tree.impure().getFirst().unexplained, ROWS);
    long[] wanted = residual.recording.sample(target, rows);
    List<Tap> lines = new ArrayList<>();
    for (Pin input : residual.recording.inputs()) {
      if (input.width == 1 && rows.length >= FEWEST_ROWS && !residual.events.counts().isEmpty()) {
        Bits line = residual.recording.bits(input);
        int first = lag(line, rows, wanted, 0);
        int last = first < 0 ? -1 : lag(line, rows, wanted, target.width - 1);
        long distance = Math.round(Math.abs(first - last) / (target.width - 1.0));
        for (Register count :
            last < 0 || distance < 2 ? List.<Register>of() : residual.events.counts()) {
          Expr phase = Logic.remainder(count, distance);
          long[] phases =
              residual.recording.sample(
                  phase,
                  Arrays.stream(rows).map(row -> row - first).filter(row -> row >= 0).toArray());
          if (count.isPlainCount() && Arrays.stream(phases).distinct().count() == 1) {
            lines.add(new Tap(input, Logic.equal(phase, phases[0]), 1, 0));
          }
        }
      }
    }
    return lines.isEmpty() ? List.of() : ParityMaps.on(residual, lines);
  }

  /** The middle of the first lags at which a line has a bit of the words in all rows, or -1. */
  private static int lag(Bits line, int[] rows, long[] wanted, int bit) {
    int first = -1;
    for (int lag = 0; lag < Math.min(LONGEST_LAG, rows[rows.length / 2]); lag++) {
      int row = rows.length - 1;
      while (row >= 0
          && (rows[row] < lag || line.at(rows[row] - lag) == ((wanted[row] >>> bit) & 1))) {
        row--;
      }
      if (row >= 0 && first >= 0) {
        return (first + lag - 1) / 2;
      }
      first = row < 0 && first < 0 ? lag : first;
    }
    return -1;
  }
}
