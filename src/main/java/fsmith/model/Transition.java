package fsmith.model;

/**
 * What a state does on the inputs that match a guard.
 *
 * @param next a state's number, or {@link #OPEN}
 * @param output for a machine with state outputs, that of the state which is left
 * @param guessed whether no example showed where this transition leads
 */
public record Transition(Cube guard, int next, Output output, boolean guessed) {
  /** The next state of a transition that may lead anywhere. */
  public static final int OPEN = -1;

  /** A transition that is exactly what its source gave. */
  public static Transition of(Cube guard, int next, Cube output) {
    return new Transition(guard, next, Output.of(output), false);
  }
}
