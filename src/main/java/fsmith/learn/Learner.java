package fsmith.learn;

import fsmith.model.Examples;

/** Finds a small machine that does what some examples show. */
public interface Learner {
  /**
   * The best machine found within the budget.
   *
   * @throws fsmith.model.BadInputException if two examples contradict each other
   */
  Outcome learn(Examples examples, Budget budget);
}
