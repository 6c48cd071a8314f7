package fsmith.model;

/**
 * How a machine becomes a module.
 *
 * @param flagUnseen whether an extra output is high in each cycle that takes a guessed transition
 */
public record Hardware(boolean flagUnseen) {
  public static final Hardware DEFAULT = new Hardware(false);
}
