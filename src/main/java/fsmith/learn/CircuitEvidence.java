package fsmith.learn;

import fsmith.check.HoldOut;

/**
 * What speaks for and against a learned circuit.
 *
 * @param score of its forerunner, which was learned without the held-out cycles
 * @param bits its description length
 * @param exampleBits the bits for the outputs without any register
 * @param mending the bits by which it is longer than that forerunner
 * @param singletons how many of its tests are needed on one occasion only
 */
public record CircuitEvidence(
    HoldOut.Score score, double bits, double exampleBits, double mending, int singletons) {}
