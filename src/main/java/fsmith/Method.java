package fsmith;

/** How a machine is learned. */
public enum Method {
  /** Merging and exact search together, until more search is unlikely to pay. */
  AUTO,
  /** The same, until the fewest states are proven or the time is up. */
  EXACT,
  /** Evidence-driven merging alone, with a quick lower bound. */
  MERGE,
  /** The method of Choi's paper, which can be followed by hand but does not scale. */
  CHOI
}
