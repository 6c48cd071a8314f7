package fsmith.learn;

import fsmith.model.Machine;

/**
 * What a learner established.
 *
 * @param machine has only the transitions and output bits that the examples show
 * @param lowerBound no machine with fewer states fits the examples
 * @param otherResets how many other states of the machine would also fit as the reset state
 * @param outOfTime whether the time limit ended the search
 */
public record Outcome(Machine machine, int lowerBound, int otherResets, boolean outOfTime) {}
