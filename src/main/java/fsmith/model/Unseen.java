package fsmith.model;

/** How to fill a transition that no example shows. */
public enum Unseen {
  /** Do what the same input does in the states that are most alike. */
  PREDICT,
  /** Hold the state, and drive 0. */
  HOLD,
  /** Go to the reset state, and drive 0. */
  RESET,
  /** Leave the next state and the outputs to synthesis. */
  FREE
}
