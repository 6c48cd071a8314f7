package fsmith.check;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.Regions;
import fsmith.model.State;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.List;

/** The input bits that examples never vary, and on which they therefore say nothing. */
public final class ConstantInputs {
  private ConstantInputs() {}

  /** A cube that fixes those bits to their values. The bits of symbols are left free. */
  public static Cube of(Examples examples) {
    Bus inputs = examples.ports().inputs();
    Cube constant = null;
    int unread = examples.kind() == Kind.ACCEPTOR ? 1 : 0;
    for (Trace trace : examples.traces()) {
      for (int cycle = 0; cycle < trace.length() - unread; cycle = trace.sameUntil(cycle)) {
        Cube input = trace.step(cycle).input();
        constant = constant == null ? withoutSymbols(inputs, input) : constant.supercube(input);
        if (constant.isFree()) {
          return constant;
        }
      }
    }
    return constant == null ? inputs.free() : constant;
  }

  private static Cube withoutSymbols(Bus inputs, Cube value) {
    List<Cube> parts = inputs.split(value);
    for (int place = 0; place < parts.size(); place++) {
      if (inputs.ports().get(place).type() == Port.Type.SYMBOLS) {
        parts.set(place, Cube.free(parts.get(place).width()));
      }
    }
    return Cube.join(parts);
  }

  /** The same behaviour, with a guessed transition wherever a constant bit has its other value. */
  public static Machine marked(Machine machine) {
    Cube constant = machine.caveats().constantInputs().orElse(null);
    if (constant == null) {
      return machine;
    }
    List<State> states = new ArrayList<>();
    for (State state : machine.states()) {
      List<Transition> transitions = new ArrayList<>();
      for (Transition old : state.transitions()) {
        for (Regions.Region part :
            Regions.cut(old.guard(), old.guessed() ? List.of() : List.of(constant))) {
          boolean guessed = old.guessed() || part.inside().isEmpty();
          Output output =
              part.inside().isEmpty() && !old.guessed() && machine.kind() == Kind.MEALY
                  ? new Output(old.output().value(), machine.ports().outputs().free())
                  : old.output();
          transitions.add(new Transition(part.cube(), old.next(), output, guessed));
        }
      }
      states.add(new State(state.name(), state.output(), transitions));
    }
    return new Machine(machine.kind(), machine.ports(), states);
  }
}
