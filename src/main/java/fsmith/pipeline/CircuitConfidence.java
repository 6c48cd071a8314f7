package fsmith.pipeline;

import fsmith.check.HoldOut;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.DescriptionLength;
import fsmith.model.Confidence;

/**
 * Decides how far a learned circuit can be trusted. As for a flat machine, only held-out cycles can
 * make confidence high. It is low if the circuit has patches: parts that serve a single occasion,
 * or that had to be added for the held-out cycles.
 */
final class CircuitConfidence {
  /** An output must change so often in the held-out cycles, or holding it would do as well. */
  private static final int FEWEST_CHANGES = 4;

  /** One rare corner takes about so many bits to mend, and more is a patch. */
  private static final double CORNER_BITS = 40;

  /** A right circuit may have a corner or two that the examples show once. */
  private static final int MOST_SINGLETONS = 2;

  private static final double MOST_STALE = 0.001;

  private CircuitConfidence() {}

  static Confidence of(CircuitEvidence evidence, long steps, boolean overruled) {
    HoldOut.Score score = evidence.score();
    String failed =
        "before it was mended, it got "
            + score.wrong()
            + " of "
            + score.tested()
            + " held-out steps wrong";
    if (!score.applies()) {
      return new Confidence(
          Confidence.Level.UNTESTED,
          Confidence.Cause.NONE,
          "there are too few examples to tell",
          steps);
    } else if (!DescriptionLength.isConvincing(evidence.bits(), evidence.exampleBits())) {
      return low("it is not much shorter than its examples", steps);
    } else if (evidence.stale() > MOST_STALE) {
      String reason =
          "in "
              + Confidence.percent(evidence.stale())
              + " of the steps, an output keeps a value from before a reset, which this circuit"
              + " clears";
      return new Confidence(Confidence.Level.LOW, Confidence.Cause.FEW_EXAMPLES, reason, steps);
    } else if (evidence.singletons() > MOST_SINGLETONS) {
      return low(evidence.singletons() + " of its tests each serve a single occasion", steps);
    } else if (score.wrong() > 0
        && (evidence.mending() > CORNER_BITS || score.failures() > MOST_SINGLETONS)) {
      return low(failed, steps);
    } else if (score.wrong() > 0 || score.telling() < FEWEST_CHANGES) {
      String reason =
          score.wrong() > 0
              ? failed
              : "the outputs change too seldom in the held-out steps for a test";
      return new Confidence(Confidence.Level.UNTESTED, Confidence.Cause.NONE, reason, steps);
    }
    return new Confidence(
        Confidence.Level.HIGH,
        Confidence.Cause.NONE,
        "it predicted all "
            + score.tested()
            + " held-out steps"
            + (overruled ? ", but for those that are overruled" : ""),
        steps);
  }

  private static Confidence low(String measure, long steps) {
    return new Confidence(
        Confidence.Level.LOW,
        Confidence.Cause.FEW_EXAMPLES,
        measure
            + "; the likely cause is too few examples, a missing input, or a register of a kind"
            + " that is not searched for",
        steps);
  }
}
