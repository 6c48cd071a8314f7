package fsmith.model;

import java.util.List;

/**
 * A reason why the examples do not fix the machine.
 *
 * @param witness a shortest input on which the machine and the other one differ, which they do in
 *     its last cycle
 * @param ours the machine's output in that cycle
 * @param theirs the other one's
 */
public record Ambiguity(Cause cause, List<Cube> witness, Cube ours, Cube theirs) {
  /** How the other machine differs. */
  public enum Cause {
    /** It has other transitions. */
    OTHER_MACHINE,
    /** It is the same machine, started in another state. */
    RESET_STATE,
    /** It does something else in an entry that no example exercised. */
    UNEXERCISED_ENTRY,
    /** It has one state more. */
    LARGER_MACHINE
  }

  public Ambiguity {
    witness = List.copyOf(witness);
  }
}
