package fsmith.learn;

import fsmith.model.Machine;

/**
 * What a learner established.
 *
 * @param machine leaves open, or marks as guessed, whatever the examples do not show
 * @param lowerBound no machine with fewer states fits the examples
 * @param outOfTime whether the time limit ended the search
 */
public record Outcome(Machine machine, int lowerBound, boolean outOfTime, Rivals rivals) {}
