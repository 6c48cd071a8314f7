package fsmith.rtl;

import fsmith.model.Mismatch;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings a circuit into step with a capture that starts in an unknown state. The circuit is reset
 * at some cycle of the capture's opening. It may then be put into another control state, and have a
 * grace period in which its output registers are given the captured values.
 *
 * @param settled the first cycle that is compared
 */
public record Homing(int start, int state, int settled) {
  public static final Homing NONE = new Homing(0, 0, 0);

  /** The start lies in the first of so many parts of a capture, and no grace period is longer. */
  private static final int PARTS = 8;

  /** The starts that are tried with a grace period. Without one, each cycle is tried. */
  private static final int FEW_STARTS = 30;

  /** Each grace period is so many times the one before. */
  private static final int GROWTH = 8;

  /** The search ends after about so many cycles, and so many times the capture's. */
  private static final long WORK = 5_000_000;

  private static final int PASSES = 8;

  /** The way after which the circuit stays right for longest. */
  public static Homing of(Evaluator circuit, Trace trace) {
    Homing best = NONE;
    int furthest = -1;
    long work = WORK + (long) PASSES * trace.length();
    Iterator<Homing> ways =
        trace.isFromReset() ? Collections.emptyIterator() : ways(circuit, trace);
    while (furthest < trace.length() && work > 0 && ways.hasNext()) {
      Homing way = ways.next();
      way.settle(circuit, trace);
      int wrong =
          circuit.mismatches(trace, way.settled, 1).stream()
              .mapToInt(Mismatch::cycle)
              .findFirst()
              .orElse(trace.length());
      work -= 1L + wrong - way.start;
      best = wrong > furthest ? way : best;
      furthest = Math.max(furthest, wrong);
    }
    return best;
  }

  /** Whether the capture goes on as a run from reset would. */
  public boolean isReset() {
    return state == 0 && settled == start;
  }

  /** Those that leave the least uncompared come first. */
  private static Iterator<Homing> ways(Evaluator circuit, Trace trace) {
    int opening = trace.length() / PARTS;
    List<Integer> changes =
        IntStream.concat(
                IntStream.of(0),
                IntStream.range(1, opening)
                    .filter(at -> !trace.step(at).output().equals(trace.step(at - 1).output())))
            .limit(FEW_STARTS)
            .boxed()
            .toList();
    List<Homing> ways = new ArrayList<>();
    for (long grace = 0; grace < (long) GROWTH * opening + 1; grace = GROWTH * grace + 1) {
      for (int state = 0; state < circuit.controlStates(); state++) {
        for (int start : changes) {
          ways.add(new Homing(start, state, start + (int) Math.min(grace, opening)));
        }
      }
    }
    return Stream.concat(
            ways.stream(),
            IntStream.range(1, opening).mapToObj(start -> new Homing(start, 0, start)))
        .iterator();
  }

  /** Leaves the circuit in the state that it has in the first cycle that is compared. */
  public void settle(Evaluator circuit, Trace trace) {
    circuit.reset();
    circuit.enter(state);
    for (int cycle = start; cycle < settled; cycle++) {
      circuit.force(trace.step(cycle).output());
      circuit.apply(trace.step(cycle).input());
      circuit.clock();
    }
  }
}
