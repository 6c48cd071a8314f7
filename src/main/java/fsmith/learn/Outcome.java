package fsmith.learn;

import fsmith.model.Machine;
import fsmith.model.Objective;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a learner established.
 *
 * @param machine leaves open, or marks as guessed, whatever the examples do not show
 * @param lowerBound no machine with fewer states fits the examples
 * @param outOfTime whether the time limit ended the search
 */
public record Outcome(
    Machine machine, int lowerBound, boolean outOfTime, Rivals rivals, Objective objective) {
  /** The outcome of a search for the fewest states. */
  public Outcome(Machine machine, int lowerBound, boolean outOfTime, Rivals rivals) {
    this(machine, lowerBound, outOfTime, rivals, Objective.STATES);
  }

  /** This outcome for more examples, which its machine fits too, and only some of its rivals. */
  public Outcome within(Predicate<Machine> fits) {
    List<Machine> resets = rivals.resets().stream().filter(fits).toList();
    List<Machine> others = rivals.others().stream().filter(fits).toList();
    boolean exhaustive = rivals.exhaustive() && resets.size() == rivals.resets().size();
    return new Outcome(
        machine, lowerBound, outOfTime, new Rivals(resets, others, exhaustive), objective);
  }
}
