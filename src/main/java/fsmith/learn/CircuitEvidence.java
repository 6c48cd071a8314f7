package fsmith.learn;

import fsmith.model.Examples;
import fsmith.model.Trace;
import fsmith.check.HoldOut;

/**
 * What speaks for and against a learned circuit.
 *
 * @param score of its forerunner, which was learned without the held-out cycles
 * @param bits its description length
 * @param exampleBits the bits for the outputs without any register
 * @param mending the bits by which it is longer than that forerunner
 * @param singletons how many of its tests are needed on one occasion only
 * @param midRun whether it fits the examples only as captures that start in some other state
 */
public record CircuitEvidence(
    HoldOut.Score score, double bits, double exampleBits, double mending, int singletons, boolean midRun) {
  /** For a circuit from examples that are too few for a test. */
  public static final CircuitEvidence NONE = new CircuitEvidence(HoldOut.Score.NONE, 0, 0, 0, 0, false);

  /** The examples with the starts that it takes them to have. */
  public Examples startsOf(Examples examples) {
    return midRun && examples.isFromReset() ? examples.with(examples.traces().stream().map(Trace::fromUnknownState).toList()) : examples;
  }
}
