package fsmith.active;

import fsmith.check.RegisterSigns;
import fsmith.model.Confidence;
import fsmith.model.Examples;
import java.util.List;
import java.util.Optional;

/**
 * How far the result of questions can be trusted. Steps that a learner chose itself never make it
 * high.
 */
final class ExperimentConfidence {
  private ExperimentConfidence() {}

  /** Low confidence, if an output has never changed. */
  static Optional<Confidence> constant(Examples examples) {
    List<String> constant = RegisterSigns.constantOutputs(examples);
    String reason =
        "no question or test changed "
            + String.join(" or ", constant)
            + "; the likely cause is a long timer or a rare input, so add a trace that does";
    return Optional.of(
            new Confidence(
                Confidence.Level.LOW, Confidence.Cause.CONSTANT_OUTPUT, reason, examples.steps()))
        .filter(_ -> !constant.isEmpty());
  }

  /** For a model that has passed a whole test of so many steps. */
  static Confidence passed(Examples examples, long tested) {
    return of(
        Confidence.Level.HIGH, "it predicted all " + tested + " steps of a random test", examples);
  }

  /** For a model whose questions were cut off so many steps after it was last wrong. */
  static Confidence cutOff(Examples examples, long predicted) {
    String streak =
        "it predicted the last " + predicted + " steps, and the questions ended before ";
    return 3 * predicted >= examples.steps()
        ? of(Confidence.Level.UNTESTED, streak + "its test did", examples)
        : of(Confidence.Level.LOW, streak + "the surprises did; run it again to go on", examples);
  }

  /** For a model that a proof has refuted in a way that no question can show. */
  static Confidence outside(Examples examples) {
    return of(Confidence.Level.LOW, "it passes its tests, but " + SourceCheck.OUTSIDE, examples);
  }

  /** For a model that later answers have refuted. */
  static Confidence refuted(Examples examples) {
    return of(
        Confidence.Level.LOW,
        "later answers refute it, and no better model was found in time; run it again to go on",
        examples);
  }

  private static Confidence of(Confidence.Level level, String reason, Examples examples) {
    return new Confidence(
        level,
        level == Confidence.Level.LOW ? Confidence.Cause.FEW_EXAMPLES : Confidence.Cause.NONE,
        reason,
        examples.steps());
  }
}
