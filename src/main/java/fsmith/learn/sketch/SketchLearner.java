package fsmith.learn.sketch;

import fsmith.learn.Budget;
import fsmith.learn.Capability;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.Problem;
import fsmith.learn.Rivals;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Objective;
import fsmith.model.Output;
import fsmith.model.Regions;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * From a few short examples on several signals, prefers what a designer means to the fewest states:
 * each state waits on few signals, holds otherwise, and has outputs that depend on it alone.
 */
public final class SketchLearner implements Learner {
  private static final int MOST_STEPS = 199;
  private static final int MOST_INPUT_BITS = 8;

  private final Learner fewest;

  public SketchLearner(Learner fewest) {
    this.fewest = fewest;
  }

  @Override
  public String name() {
    return fewest.name();
  }

  @Override
  public Set<Capability> capabilities() {
    return fewest.capabilities();
  }

  @Override
  public Outcome learn(Problem problem, Budget budget) {
    Outcome least = fewest.learn(problem, budget);
    Examples examples = problem.examples();
    Bus inputs = examples.ports().inputs();
    if (examples.kind() == Kind.ACCEPTOR
        || !examples.isFromReset()
        || examples.steps() > MOST_STEPS
        || inputs.width() == 0
        || inputs.width() > MOST_INPUT_BITS
        || inputs.ports().size() + examples.ports().outputs().ports().size() < 3) {
      return least;
    }
    return Sketch.of(examples, false, MOST_STEPS)
        .flatMap(sketch -> new BeamSearch(sketch).best(budget))
        .map(states -> outcome(machine(states, examples), least))
        .orElse(least);
  }

  /** The same for examples with long waits, as a control machine and one timer. */
  public static Optional<Circuit> timed(Examples examples, Budget budget) {
    return Optional.of(examples)
        .filter(_ -> examples.isFromReset() && examples.ports().inputs().width() <= MOST_INPUT_BITS)
        .flatMap(_ -> Sketch.of(examples, true, 2 * MOST_STEPS))
        .flatMap(sketch ->
            new BeamSearch(sketch)
                .best(budget)
                .map(states -> new TimedCircuit(sketch, states).circuit()));
  }

  private static Outcome outcome(Machine meant, Outcome least) {
    int needed = least.lowerBound().orElse(0);
    if (meant.size() > least.machine().size()) {
      return Outcome.searched(meant, needed, Rivals.UNKNOWN, Objective.DESCRIPTION)
          .withRemarks(
              List.of(
                  "a machine of "
                      + least.machine().size()
                      + " states fits too, but has more conditions or more outputs that follow the"
                      + " inputs"));
    }
    Rivals rivals = least.rivals();
    List<Machine> others =
        rivals.others().isEmpty()
            ? List.of()
            : Stream.concat(rivals.others().stream(), Stream.of(least.machine())).toList();
    return least
        .withMachine(meant)
        .withRivals(new Rivals(rivals.resets(), others, rivals.exhaustive()));
  }

  private static Machine machine(List<BeamSearch.Node> nodes, Examples examples) {
    Bus bus = examples.ports().inputs();
    Cube free = examples.ports().outputs().free();
    boolean moore = examples.kind() == Kind.MOORE;
    List<State> states = new ArrayList<>();
    for (BeamSearch.Node node : nodes) {
      List<Cube> shown = node.rows().stream().map(StateRules.Row::input).toList();
      List<Cube> taken = new ArrayList<>();
      List<Transition> transitions = new ArrayList<>();
      for (StateRules.Rule rule : node.rules().rules()) {
        for (Cube guard :
            Regions.outside(rule.guard(), taken).stream()
                .flatMap(part -> bus.legal(part).stream())
                .toList()) {
          for (Regions.Region part : Regions.cut(guard, shown)) {
            List<StateRules.Row> rows =
                node.rows().stream().filter(row -> row.input().contains(part.cube())).toList();
            Cube given =
                moore
                    ? rule.output()
                    : rows.stream().map(StateRules.Row::output).reduce(free, Cube::intersect);
            boolean guessed =
                rows.stream().allMatch(row -> row.move().equals(StateRules.Move.OPEN));
            Cube value = rule.output().intersect(given);
            transitions.add(
                new Transition(part.cube(), rule.move().next(), new Output(value, given), guessed));
          }
        }
        taken.add(rule.guard());
      }
      states.add(
          new State(
              "", Output.of(moore ? node.rules().rules().getLast().output() : free), transitions));
    }
    return new Machine(examples.kind(), examples.ports(), states);
  }
}
