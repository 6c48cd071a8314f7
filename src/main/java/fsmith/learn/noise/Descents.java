package fsmith.learn.noise;

import fsmith.model.Machine;
import java.util.Optional;

/** The local searches for a machine with exceptions, as the strategies that start them see them. */
public interface Descents {
  /** Starts one from a state for each position. */
  void startFrom(int[] states);

  /** The best machine, if it is clearly shorter than the outputs that it explains. */
  Optional<Machine> convincing();

  /** Whether the best machine has systematic errors, or was found only once. */
  boolean isSuspect();
}
