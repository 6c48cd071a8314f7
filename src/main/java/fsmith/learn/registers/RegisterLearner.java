package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.Capability;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.Problem;
import fsmith.model.BadInputException;
import java.util.EnumSet;
import java.util.Set;

/**
 * Learns a circuit with registers. It searches on all but the held-out cycles, shortens what it
 * finds, and is tested on the rest. A list that fails there is searched for again on all cycles.
 */
public final class RegisterLearner implements Learner {
  @Override
  public String name() {
    return "--learner registers";
  }

  @Override
  public Set<Capability> capabilities() {
    return EnumSet.of(Capability.TRACES, Capability.UNKNOWN_START, Capability.NOISE);
  }

  @Override
  public Outcome learn(Problem problem, Budget budget) {
    CircuitTrial.obstacle(problem.examples())
        .ifPresent(cause -> {
          throw new BadInputException(name() + " " + cause, "leave out --learner registers");
        });
    CircuitTrial trial = new CircuitTrial(problem, budget);
    trial.searchWhile(() -> true);
    return trial.outcome().orElseThrow(trial::refusal);
  }
}
