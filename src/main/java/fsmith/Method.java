package fsmith;

/** How a machine is learned. */
public enum Method {
  /**
   * Merging and exact search together, until more search is unlikely to pay, or a circuit with
   * registers where that is clearly shorter.
   */
  AUTO,
  /** Merging and exact search, until the fewest states are proven or the time is up. */
  EXACT,
  /** Evidence-driven merging alone, with a quick lower bound. */
  MERGE,
  /** The method of Choi's paper, which can be followed by hand but does not scale. */
  CHOI,
  /** An unbiased automaton from labelled words, which may say that it is uncertain. */
  UFSA,
  /** The words whose windows of some length all occur in accepted words. */
  TESTABLE,
  /** An expression whose stars are tied by equations, from accepted words. */
  COUNTING,
  /** A machine that is extracted from a recurrent network. */
  NEURAL,
  /** A circuit with timers, counters and data registers. */
  REGISTERS
}
