package fsmith;

import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.learn.Description;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.util.Arrays;

/** Judges whether a machine has explained its examples, or only stored them. */
final class Doubting {
  /** A machine this small can be read and judged by its user. */
  private static final int FEW_STATES = 8;

  /** With so many steps for each transition, nothing was memorised. */
  private static final int AMPLE = 50;

  /** Noise shows as states that are visited so seldom, among others visited so often on average. */
  private static final int SELDOM = 2;

  private static final int OFTEN = 20;
  private static final int MOST_STEPS = 200_000;
  private static final long WORK = 500_000;

  /** The bits that overruling must save, and the share of the states that may be left. */
  private static final double SAVING = 30;

  private static final double LEFT = 0.75;

  private Doubting() {}

  static Grounds.Doubt of(Machine machine, Examples examples, boolean tryNoise, Budget budget) {
    if (machine.size() <= FEW_STATES) {
      return Grounds.Doubt.NONE;
    }
    boolean memorised =
        examples.steps() < (long) AMPLE * machine.transitions().size()
            && Description.bits(machine) > Description.bits(examples);
    if (tryNoise
        && !budget.isSpent()
        && examples.steps() <= MOST_STEPS
        && (memorised || isSkewed(machine, examples))) {
      Denoising denoising = new Denoising(examples, budget);
      Machine near = denoising.near(machine, WORK);
      if (near.size() <= LEFT * machine.size()
          && denoising.bits(near)
              < Math.min(denoising.bits(machine), LEFT * Description.bits(examples)) - SAVING
          && !Replay.mismatches(near, examples).isEmpty()) {
        return Grounds.Doubt.NOISE;
      }
    }
    return memorised ? Grounds.Doubt.MEMORISED : Grounds.Doubt.NONE;
  }

  private static boolean isSkewed(Machine machine, Examples examples) {
    int[] visits = new int[machine.size()];
    for (Trace trace : examples.traces()) {
      int state = Replay.start(machine, trace);
      for (int cycle = 0; cycle < trace.length() && state != Transition.OPEN; cycle++) {
        visits[state]++;
        state = machine.next(state, trace.step(cycle).input().filled('0'));
      }
    }
    return examples.steps() >= (long) OFTEN * machine.size()
        && Arrays.stream(visits).skip(1).anyMatch(count -> count <= SELDOM);
  }
}
