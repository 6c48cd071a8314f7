package fsmith.pipeline;

import fsmith.check.Replay;
import fsmith.check.SystematicErrors;
import fsmith.learn.DescriptionLength;
import fsmith.learn.portfolio.NoisySearch;
import fsmith.learn.portfolio.Subsample;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import java.util.Arrays;
import java.util.List;

/** Whether examples that were learned without {@code --noise} seem to have some. */
final class NoiseSigns {
  /** The steps that are searched. More would find noise in larger machines, and take longer. */
  private static final int MOST_STEPS = 10_000;

  /** Noise shows as states that are visited so seldom, among others visited so often on average. */
  private static final int SELDOM = 2;

  private static final int OFTEN = 20;

  /** The bits that overruling must save, and the share of the states that may be left. */
  private static final double SAVING = 30;

  private static final double LEFT = 0.75;

  private NoiseSigns() {}

  /** Whether a short search finds a far shorter description that overrules scattered outputs. */
  static boolean isNoisy(Machine machine, Examples all) {
    Examples examples = new Subsample(all, MOST_STEPS).examples();
    Machine near = NoisySearch.near(machine, examples);
    List<Mismatch> wrong = Replay.mismatches(near, examples);
    double bits =
        Math.min(DescriptionLength.bits(machine), LEFT * DescriptionLength.bits(examples));
    return near.size() <= LEFT * machine.size()
        && !wrong.isEmpty()
        && NoisySearch.bits(near, examples) < bits - SAVING
        && SystematicErrors.inBursts(wrong, examples) == 0;
  }

  /** Whether a machine that is mostly right has states that only noise explains. */
  static boolean hasGlitchStates(Machine machine, Examples examples) {
    if (examples.steps() < (long) OFTEN * machine.size() || examples.steps() > 2 * MOST_STEPS) {
      return false;
    }
    return Arrays.stream(SystematicErrors.visits(machine, examples, where -> true))
            .skip(1)
            .anyMatch(count -> count <= SELDOM)
        && isNoisy(machine, examples);
  }
}
