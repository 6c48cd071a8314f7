package fsmith.learn;

import fsmith.model.Machine;
import java.util.Arrays;
import java.util.List;

/**
 * A partial machine that fits some evidence.
 *
 * @param knownStates the state that each of the prior's is in it; reset need not reach them
 */
public record Extracted(Machine machine, List<Integer> knownStates) {
  public static Extracted of(Evidence evidence, Folding folding) {
    return new Extracted(
        new Explanation(evidence, folding).machine(),
        Arrays.stream(evidence.priorStates(folding)).boxed().toList());
  }
}
