package fsmith.rtl;

import java.util.LinkedHashSet;
import java.util.List;
import fsmith.model.Mismatch;
import java.util.Set;
import fsmith.model.Trace;
/**
 * Brings a circuit into step with a capture that starts in an unknown state. The circuit is reset
 * at some cycle of the capture's opening, and may then have a grace period, in which its output
 * registers are given the captured values.
 *
 * @param start the cycle in which it has its reset state
 * @param settled the first cycle that is compared
 */
public record Homing(int start, int settled) {
  /** At most one in so many cycles of a capture is left uncompared. */
  private static final int OPENING = 4;

  private static final int MOST_STARTS = 200;

  /** Each grace period is so many times the one before. */
  private static final int GROWTH = 8;

  /** The search ends after about so many cycles, and so many times the capture's. */
  private static final long WORK = 5_000_000;

  private static final int PASSES = 8;

  /** The way after which the circuit stays right for longest. */
  public static Homing of(Evaluator circuit, Trace trace) {
    int opening = trace.length() / OPENING / 2;
    List<Integer> starts = starts(trace, opening);
    Homing best = new Homing(0, 0);
    int furthest = -1;
    long work = WORK + (long) PASSES * trace.length();
    for (int grace = 0; furthest < trace.length() && work > 0; grace = Math.min(opening, GROWTH * grace + 1)) {
      for (int index = 0; index < starts.size() && furthest < trace.length() && work > 0; index++) {
        Homing way = new Homing(starts.get(index), starts.get(index) + grace);
        way.settle(circuit, trace);
        int wrong = circuit.mismatches(trace, way.settled, 1).stream().mapToInt(Mismatch::cycle).findFirst().orElse(trace.length());
        work -= wrong - way.start;
        best = wrong > furthest ? way : best;
        furthest = Math.max(furthest, wrong);
      }
      work = grace == opening ? 0 : work;
    }
    return best;
  }

  /** The first cycle, and those around the first changes of the outputs. */
  private static List<Integer> starts(Trace trace, int opening) {
    Set<Integer> starts = new LinkedHashSet<>(List.of(0));
    for (int cycle = 1; cycle < opening && starts.size() < MOST_STARTS; cycle = trace.sameUntil(cycle)) {
      if (!trace.step(cycle).output().equals(trace.step(cycle - 1).output())) {
        starts.addAll(List.of(cycle - 1, cycle, cycle + 1));
      }
    }
    return List.copyOf(starts);
  }

  /** Leaves the circuit in the state that it has in the first cycle that is compared. */
  void settle(Evaluator circuit, Trace trace) {
    circuit.reset();
    for (int cycle = start; cycle < settled; cycle++) {
      circuit.force(trace.step(cycle).output());
      circuit.apply(trace.step(cycle).input());
      circuit.clock();
    }
  }
}
