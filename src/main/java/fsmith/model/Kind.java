package fsmith.model;

/** What a machine's output depends on. */
public enum Kind {
  /** The state and the input of the same cycle. */
  MEALY("Mealy machine"),
  /** The state alone, so the first output is the one that holds after reset. */
  MOORE("Moore machine"),
  /** A Moore machine whose one output bit is the verdict on all inputs since reset. */
  ACCEPTOR("acceptor");

  private final String noun;

  Kind(String noun) {
    this.noun = noun;
  }

  public boolean hasStateOutputs() {
    return this != MEALY;
  }

  @Override
  public String toString() {
    return noun;
  }
}
