package fsmith.learn;

import fsmith.model.Machine;
import java.util.List;

/**
 * Other partial machines that fit the same examples.
 *
 * @param resets the same machine from each other reset state that fits
 * @param others machines with other transitions, and no more states than was asked
 * @param exhaustive whether these are proven to be all
 */
public record Rivals(List<Machine> resets, List<Machine> others, boolean exhaustive) {
  /** Nobody looked. */
  public static final Rivals UNKNOWN = new Rivals(List.of(), List.of(), false);
}
