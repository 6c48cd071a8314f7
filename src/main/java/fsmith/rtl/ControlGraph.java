package fsmith.rtl;

import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Statement;
import fsmith.model.Term;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.List;

/**
 * A circuit's control as a flat machine, with an input bit for each condition that its states test.
 */
public final class ControlGraph {
  /** A state with more paths than this gets no transitions, as they could be exponentially many. */
  private static final int MOST_PATHS = 256;

  private record Path(Cube guard, Term next) {}

  private final Circuit.Control control;
  private final List<Term> conditions = new ArrayList<>();

  private ControlGraph(Circuit.Control control) {
    this.control = control;
  }

  /** The machine from which the codes of the states are chosen. */
  public static Machine of(Circuit.Control control) {
    ControlGraph graph = new ControlGraph(control);
    control.states().forEach(state -> graph.addConditions(state.body()));
    Ports ports =
        new Ports(
            Bus.of(Port.bits(Ports.INPUT, Math.max(1, graph.conditions.size()))),
            Bus.of(Port.bits(Ports.OUTPUT, 1)));
    List<Term> codes = control.states().stream().<Term>map(Circuit.ControlState::code).toList();
    List<State> states = new ArrayList<>();
    for (Circuit.ControlState state : control.states()) {
      List<Transition> transitions =
          graph.paths(state.body(), List.of(new Path(ports.inputs().free(), state.code()))).stream()
              .map(path -> Transition.of(path.guard, codes.indexOf(path.next), Cube.of(1, 0)))
              .toList();
      states.add(new State(state.code().name(), Output.of(Cube.free(1)), transitions));
    }
    return new Machine(Kind.MEALY, ports, states);
  }

  private void addConditions(List<Statement> body) {
    for (Statement statement : body) {
      for (Statement.Branch branch :
          statement instanceof Statement.Choice choice
              ? choice.branches()
              : List.<Statement.Branch>of()) {
        if (!conditions.contains(branch.condition())
            && !branch.condition().equals(Term.Literal.TRUE)) {
          conditions.add(branch.condition());
        }
        addConditions(branch.body());
      }
    }
  }

  private List<Path> paths(List<Statement> body, List<Path> before) {
    List<Path> paths = before;
    for (Statement statement : body) {
      if (statement instanceof Statement.Assignment set && set.target().equals(control.next())) {
        paths = paths.stream().map(path -> new Path(path.guard, set.value())).toList();
      } else if (statement instanceof Statement.Choice choice) {
        List<Path> taken = new ArrayList<>();
        for (Statement.Branch branch : choice.branches()) {
          int bit = conditions.indexOf(branch.condition());
          taken.addAll(paths(branch.body(), bit < 0 ? paths : assuming(paths, bit, '1')));
          paths = bit < 0 ? List.of() : assuming(paths, bit, '0');
        }
        taken.addAll(paths);
        paths = taken.size() > MOST_PATHS ? List.of() : taken;
      }
    }
    return paths;
  }

  private static List<Path> assuming(List<Path> paths, int bit, char value) {
    return paths.stream()
        .filter(path -> path.guard.at(bit) == value || path.guard.at(bit) == Cube.FREE)
        .map(path -> new Path(path.guard.with(bit, value), path.next))
        .toList();
  }
}
