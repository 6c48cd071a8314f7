package fsmith.learn.portfolio;

import fsmith.check.HoldOut;
import fsmith.check.ProductSearch;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.DescriptionLength;
import fsmith.learn.PrefixTree;
import fsmith.learn.Problem;
import fsmith.learn.QuotientMachine;
import fsmith.learn.homing.HomingMerging;
import fsmith.learn.mdl.MdlSearch;
import fsmith.model.Ambiguity;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import java.util.Optional;

/**
 * A machine that was learned without some of the examples, and its score on those. It is learned
 * from a part that grows while the machine fails on the rest, each time from the machine before.
 *
 * @param convincing whether it is far shorter than its examples, and so a good start for a search
 * @param hopeless whether it is not, and its time ran out
 */
public record Trial(Machine machine, HoldOut.Score score, boolean convincing, boolean hopeless) {
  /** Its share of the time. The rest must do for mending its machine on all the examples. */
  private static final double SHARE = 0.85;

  /** Fewer held-out observations than this tell nothing. */
  private static final int FEWEST_HELD_OUT = 30;

  /** How much the part grows after a machine that is nearly right, and after one that is not. */
  private static final int SMALL_GROWTH = 3;

  private static final int GROWTH = 4;

  /** The prefix tree of more steps would take gigabytes. */
  private static final int MOST_HOMED = 10_000_000;

  /** With fewer bits of output in a step, more steps are unlikely to help homing. */
  private static final double BUSY = 0.2;

  /** The bits of output that the first part of wide examples should have. */
  private static final double FIRST_BITS = 12_000;

  /** Noise leaves no counterexamples to go by, and so many steps outvote it. */
  private static final int AMPLE_NOISY_STEPS = 80_000;

  /** The held-out error up to which a machine is nearly right. */
  private static final double NEARLY_RIGHT = 0.01;

  /** The trial of a problem, without its prior, unless there are too few examples for one. */
  static Optional<Trial> run(Schedule schedule, Problem whole, Budget budget) {
    Examples examples = whole.examples();
    HoldOut split = new HoldOut(examples);
    if (split.size() < FEWEST_HELD_OUT || budget.isSpent()) {
      return Optional.empty();
    }
    boolean noise = whole.noise();
    boolean memorisable = budget.affordsMemorising(examples.steps());
    Subsample part = new Subsample(split.training(), firstSteps(whole));
    Optional<Machine> hint = Optional.empty();
    if (!noise && !part.isWhole() && Search.hasLongRuns(examples) && !Search.isWide(examples)) {
      Subsample larger = new Subsample(split.training(), firstSteps(whole));
      hint = homed(larger, whole, budget.part(SHARE));
      part = hint.isPresent() ? larger : part;
    }
    while (true) {
      Problem problem = new Problem(part.examples(), Optional.empty(), noise, whole.monitor());
      // Until some machine is convincing, the result may be one that memorises all the examples.
      budget.reserveFor(
          examples.steps(), hint.isEmpty() && memorisable && !noise ? 2 * examples.steps() : 0);
      Budget stage = budget.part(SHARE);
      Machine machine =
          noise
              ? NoisySearch.shortest(problem, hint, stage)
              : PortfolioLearner.draft(schedule, problem, hint, stage);
      boolean convincing = isConvincing(machine, problem);
      long steps = part.steps();
      if (part.isWhole()
          || stage.hasEnded()
          || (convincing
              && (noise ? steps >= AMPLE_NOISY_STEPS : !part.addCounterexamples(machine)))) {
        return Optional.of(
            new Trial(
                machine,
                split.score(Completion.predicted(machine)),
                convincing,
                !convincing && stage.hasEnded()));
      }
      hint = Optional.of(machine).filter(each -> convincing);
      part.growTo(steps * (convincing && !noise ? SMALL_GROWTH : GROWTH));
    }
  }

  /** Grows a part of long runs until homing succeeds, as that is far cheaper than an HMM. */
  private static Optional<Machine> homed(Subsample part, Problem whole, Budget budget) {
    while (true) {
      Examples examples = part.examples();
      Problem problem = new Problem(examples, Optional.empty(), false, whole.monitor());
      Search search =
          new Search(
              Schedule.HOMING_ALONE, problem, PrefixTree.of(examples), Optional.empty(), budget);
      search.run();
      if (search.isConvincing()) {
        return Optional.of(new QuotientMachine(search.tree, search.best()).machine());
      }
      boolean promising =
          HomingMerging.suits(search.tree) && search.tree.bits() > BUSY * part.steps();
      if (!promising || part.isWhole() || budget.hasEnded() || GROWTH * part.steps() > MOST_HOMED) {
        return Optional.empty();
      }
      part.growTo(GROWTH * part.steps());
    }
  }

  /**
   * The score of greedy merging, which applies to another learner's machine if the two are equal.
   */
  public static HoldOut.Score besides(Machine machine, Examples examples, Budget budget) {
    return run(Schedule.GREEDY, Problem.of(examples), budget)
        .map(trial ->
            trial.score.applyingIf(
                trial.machine.size() <= machine.size()
                    && trial.score.wrong() == 0
                    && ProductSearch.difference(
                            machine,
                            Completion.predicted(trial.machine),
                            Ambiguity.Cause.OTHER_MACHINE)
                        .isEmpty()))
        .orElse(HoldOut.Score.NONE);
  }

  /** The last search takes so many steps at first, or all if that is half of them. */
  static long lastSteps(Problem problem) {
    Examples examples = problem.examples();
    return Search.isWide(examples)
        ? 100_000 / Math.max(1, examples.ports().inputs().width() / 32)
        : problem.noise() ? AMPLE_NOISY_STEPS : 600_000;
  }

  /** The first part is as large as the search that it needs can take in about a second. */
  private static long firstSteps(Problem problem) {
    Examples examples = problem.examples();
    if (examples.kind() == Kind.ACCEPTOR) {
      // A labelled word says one bit, however long it is, and merging words takes linear time.
      return examples.steps();
    }
    if (Search.isWide(examples)) {
      // Where outputs seldom change, few steps show too little to go by.
      double steps = FIRST_BITS * examples.steps() / DescriptionLength.bits(examples);
      return Math.clamp((long) steps, 5_000, 25_000);
    }
    return problem.noise() ? 20_000 : 400_000;
  }

  private static boolean isConvincing(Machine machine, Problem problem) {
    Examples examples = problem.examples();
    double listed = DescriptionLength.bits(examples);
    return problem.noise()
        ? NoisySearch.bits(machine, examples) < MdlSearch.CONVINCING * listed
        : DescriptionLength.isConvincing(DescriptionLength.bits(machine), listed)
            || DescriptionLength.isAmple(machine, examples);
  }

  /** Its score, which does not apply if it failed and a later machine is clearly the better one. */
  HoldOut.Score scoreFor(Machine later) {
    boolean bettered =
        later.size() < machine.size()
            || DescriptionLength.bits(later) < 0.95 * DescriptionLength.bits(machine);
    return score.applyingIf(
        !bettered || (score.error() <= NEARLY_RIGHT && score.wrong() <= score.telling() / 10));
  }
}
