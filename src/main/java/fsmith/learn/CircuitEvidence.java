package fsmith.learn;

import fsmith.check.HoldOut;
import fsmith.model.Examples;
import java.util.Optional;

/**
 * What speaks for and against a learned circuit.
 *
 * @param score of its forerunner, which was learned without the held-out cycles
 * @param bits its description length
 * @param exampleBits the bits for the outputs without any register
 * @param mending the bits by which it is longer than that forerunner
 * @param singletons how many of its tests are needed on one occasion only
 * @param replayed the examples as it fits them, if that is with other starts or fewer observations
 * @param stale the share of the cycles in which an output keeps a value from before a reset
 */
public record CircuitEvidence(
    HoldOut.Score score,
    double bits,
    double exampleBits,
    double mending,
    int singletons,
    Optional<Examples> replayed,
    double stale) {
  /** For a circuit from examples that are too few for a test. */
  public static final CircuitEvidence NONE = new CircuitEvidence(HoldOut.Score.NONE, 0, 0, 0, 0);

  public CircuitEvidence(
      HoldOut.Score score, double bits, double exampleBits, double mending, int singletons) {
    this(score, bits, exampleBits, mending, singletons, Optional.empty(), 0);
  }

  public CircuitEvidence on(Examples others, double staleShare) {
    return new CircuitEvidence(
        score, bits, exampleBits, mending, singletons, Optional.of(others), staleShare);
  }
}
