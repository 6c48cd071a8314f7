package fsmith.model;

import java.util.List;

/**
 * A counting expression as a control machine and one counter for each constraint, which holds that
 * constraint's weighted sum so far.
 *
 * @param control a Mealy machine whose output is the number of an action
 * @param actions the first rejects for good, and is what an input without a meaning does too
 * @param verdicts the tests under which the inputs so far are accepted; the first never holds
 * @param firstVerdict the one that applies after reset
 */
public record CounterMachine(
    Machine control,
    List<Constraint> counters,
    List<Action> actions,
    List<List<Test>> verdicts,
    int firstVerdict) {
  /** The number of the action, and of the verdict, that rejects. */
  public static final int REJECT = 0;

  /** That a counter's constraint allows its value plus an offset. */
  public record Test(int counter, long offset) {}

  /** Adds a step to a counter, after clearing it or not. */
  public record Update(boolean clear, long step) {}

  /**
   * What happens in one cycle.
   *
   * @param required tests of the old values, without which the word is rejected for good
   * @param updates one for each counter
   * @param verdict the one that applies from then on
   */
  public record Action(List<Test> required, List<Update> updates, int verdict) {}
}
