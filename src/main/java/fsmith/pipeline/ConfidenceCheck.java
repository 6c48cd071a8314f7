package fsmith.pipeline;

import fsmith.check.HoldOut;
import fsmith.check.LeaveOneOut;
import fsmith.check.OutlierMask;
import fsmith.check.RegisterSigns;
import fsmith.check.SystematicErrors;
import fsmith.learn.Budget;
import fsmith.learn.DescriptionLength;
import fsmith.learn.Outcome;
import fsmith.learn.WordSample;
import fsmith.learn.portfolio.Trial;
import fsmith.model.Confidence;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Trace;
import fsmith.semantics.Semantics;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Decides how far a learned machine can be trusted, from three measures: whether it is shorter than
 * its examples, how a {@link Trial} did on held-out examples, and a {@link LeaveOneOut} estimate.
 * Only held-out examples can make confidence high. Any of the three can make it low.
 */
final class ConfidenceCheck {
  /**
   * The estimated error above which confidence is low. One wrong cycle in a thousand already spoils
   * a module, and the estimate for a right machine is often twice its true error. A word is wrong
   * or right as a whole, and 1% is the bar of the Abbadingo competition.
   */
  private static final double TOLERATED_STEPS = 0.0025;

  private static final double TOLERATED_WORDS = 0.008;

  /** The same where a timer or a bus shows, as a flat machine then misses every rare corner. */
  private static final double TOLERATED_WITH_REGISTERS = 0.0002;

  /** The held-out error above which confidence is not high. The trial had fewer examples. */
  private static final double TOLERATED_HELD_OUT = 0.01;

  /** So many held-out outputs must differ from the commonest, or a constant would do as well. */
  private static final int FEWEST_TELLING = 5;

  /** Fewer observations are written by hand, each to show something new, and predict no others. */
  private static final int FEWEST_FOR_ESTIMATE = 200;

  /** So many held-out steps or words measure the error well, and an estimate would cost seconds. */
  private static final int AMPLE_STEPS = 50_000;

  private static final int AMPLE_WORDS = 1_900;

  /** A machine this small can be read and judged by its user. */
  private static final int FEW_STATES = 8;

  private static final int FEW_TRANSITIONS = 64;

  private final Outcome outcome;
  private final Machine machine;
  private final Examples examples;
  private final List<Mismatch> overruled;
  private final Budget budget;
  private final String unit;

  /** For an outcome whose machine is complete. */
  ConfidenceCheck(Outcome outcome, OutlierMask kept, Budget budget) {
    this.outcome = outcome;
    this.machine = outcome.machine();
    this.examples = kept.examples();
    this.overruled = kept.overruled();
    this.budget = budget;
    this.unit = examples.kind() == Kind.ACCEPTOR ? "words" : "steps";
  }

  Confidence verdict() {
    if (examples.traces().isEmpty()
        || outcome.model().flatMap(model -> Semantics.of(model).unbounded()).isPresent()) {
      return untested("it was fitted to all its examples; 'fsmith check' tries it on others");
    }
    if (WordSample.isPositive(examples)) {
      return untested("no word is rejected, so nothing shows where the language ends");
    }
    if (DescriptionLength.bits(examples) == 0 && machine.size() == 1) {
      return !overruled.isEmpty()
          ? low("every change of its outputs is overruled")
          : untested("the outputs never change, so nothing shows what would change them");
    }
    HoldOut.Score score = outcome.score().orElseGet(() -> Trial.besides(machine, examples, budget));
    if (isMemorised()) {
      String error =
          score.tested() > 0
              ? measured(score)
              : estimated(LeaveOneOut.of(machine, examples).error());
      return low("it has memorised its examples, and is no shorter than they are; " + error);
    }
    boolean estimable = examples.observations() >= FEWEST_FOR_ESTIMATE;
    if (estimable && score.applies() && isFailure(score)) {
      return low(measured(score));
    }
    boolean high = score.applies() && isSuccess(score);
    boolean words = examples.kind() == Kind.ACCEPTOR;
    boolean ample = high && score.tested() > (words ? AMPLE_WORDS : AMPLE_STEPS);
    double error = ample ? (words ? score.error() : 0) : estimable ? estimate() : 0;
    if (error > (words ? TOLERATED_WORDS : TOLERATED_STEPS)
        || (error > TOLERATED_WITH_REGISTERS && RegisterSigns.of(examples).isPresent())) {
      return low(estimated(error));
    }
    if (machine.size() > FEW_STATES
        && overruled.isEmpty()
        && NoiseSigns.hasGlitchStates(machine, examples)) {
      return low("many of its states serve a few odd observations; " + estimated(error));
    }
    if (high) {
      return high(score);
    }
    return untested(
        estimable
            ? "too few " + unit + " can be spared for a test; " + estimated(error)
            : "there are too few examples to tell");
  }

  /** The runs of a circuit with no inputs repeat each other, so only the longest counts. */
  private boolean isMemorised() {
    long shown = machine.transitions().stream().filter(each -> !each.guessed()).count();
    Examples distinct =
        examples.ports().inputs().width() > 0
            ? examples
            : examples.with(
                List.of(
                    Collections.max(examples.traces(), Comparator.comparingInt(Trace::length))));
    return (machine.size() > FEW_STATES || shown > FEW_TRANSITIONS)
        && !DescriptionLength.isAmple(machine, distinct)
        && DescriptionLength.bits(machine) >= DescriptionLength.bits(distinct);
  }

  /** In few steps, one or two rare transitions say little of the rest. */
  private double estimate() {
    LeaveOneOut.Estimate estimate = LeaveOneOut.of(machine, examples);
    boolean few = examples.steps() < Confidence.REFUSED_FROM_STEPS && estimate.transitions() < 3;
    // With noise, the examples that would break a tie between next states may have been overruled.
    double error = estimate.error() + (overruled.isEmpty() ? 0 : estimate.tied());

    return (few ? 0 : error) + SystematicErrors.of(machine, new OutlierMask(examples, overruled));
  }

  /** The held-out errors that noise does not explain, with a margin for chance. */
  private double excess(HoldOut.Score score) {
    double noise = (double) overruled.size() / examples.observations() * score.tested();
    return Math.max(0, score.wrong() - noise - 3 * Math.sqrt(noise));
  }

  /** One wrong transition can spoil the rest of a trace, so one trace counts only if it is long. */
  private boolean isFailure(HoldOut.Score score) {
    return excess(score) > Math.min(2 * TOLERATED_HELD_OUT * score.tested(), score.telling() / 2.0)
        && (score.failures() > 2 || score.wrong() > 100);
  }

  private boolean isSuccess(HoldOut.Score score) {
    return excess(score) <= Math.min(TOLERATED_HELD_OUT * score.tested(), score.telling() / 10.0)
        && score.telling() >= FEWEST_TELLING + score.wrong();
  }

  private String measured(HoldOut.Score score) {
    return "it got "
        + Confidence.percent(score.error())
        + " of "
        + score.tested()
        + " held-out "
        + unit
        + " wrong";
  }

  private String estimated(double error) {
    return "an estimated " + Confidence.percent(error) + " of new " + unit + " would be wrong";
  }

  private Confidence high(HoldOut.Score score) {
    String right = score.wrong() == 0 ? "all " : (score.tested() - score.wrong()) + " of ";
    return new Confidence(
        Confidence.Level.HIGH,
        Confidence.Cause.NONE,
        "it predicted "
            + right
            + score.tested()
            + " held-out "
            + unit
            + (overruled.isEmpty() ? "" : ", which have noise too"),
        examples.steps());
  }

  private Confidence low(String measure) {
    RegisterSigns signs = RegisterSigns.of(examples);
    boolean noisy =
        !signs.isPresent() && overruled.isEmpty() && NoiseSigns.isNoisy(machine, examples);
    Confidence.Cause cause =
        signs.bus().isPresent()
            ? Confidence.Cause.DATA_BUS
            : signs.timer().isPresent()
                ? Confidence.Cause.TIMER
                : noisy ? Confidence.Cause.NOISE : Confidence.Cause.FEW_EXAMPLES;
    String otherwise =
        noisy
            ? "it looks like noise: try --noise"
            : "the likely cause is too few examples"
                + (budget.wasCutOff() ? " or too short a --time-limit" : "")
                + (examples.kind() == Kind.ACCEPTOR
                    ? ""
                    : ", or else a hidden counter or a missing input");
    return new Confidence(
        Confidence.Level.LOW,
        cause,
        measure + "; " + outcome.shortfall().or(signs::cause).orElse(otherwise),
        examples.steps());
  }

  private Confidence untested(String reason) {
    return new Confidence(
        Confidence.Level.UNTESTED, Confidence.Cause.NONE, reason, examples.steps());
  }
}
