package fsmith.hardware;

import fsmith.hardware.Wiring.Wire;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides everything that the module's template arranges. */
final class ModuleView {
  private static final int GUARDS_PER_LINE = 8;

  private final Machine machine;
  private final Wiring wiring;
  private final Hardware options;
  private final List<String> stateNames = new ArrayList<>();
  private final String current;
  private final String next;
  private boolean readsInputs;

  private ModuleView(Machine machine, Wiring wiring, Hardware options) {
    this.options = options;
    this.machine = machine;
    this.wiring = wiring;
    this.current = wiring.names.claim("state_q");
    this.next = wiring.names.claim("state_d");
    machine.states().forEach(state -> stateNames.add(wiring.names.claim(state.name())));
  }

  static Map<String, Object> of(Machine machine, Wiring wiring, String fileName, Hardware options) {
    return new ModuleView(machine, wiring, options).variables(fileName);
  }

  private Map<String, Object> variables(String fileName) {
    int stateBits = Port.bitsFor(machine.size());
    List<Object> states = new ArrayList<>();
    for (int state = 0; state < machine.size(); state++) {
      states.add(state(state, stateBits + "'d" + state));
    }
    List<String> inputs = wiring.inputs.stream().map(Wire::name).toList();
    boolean wildcards = machine.transitions().stream().anyMatch(t -> !t.guard().isConcrete());
    Map<String, Object> view = new HashMap<>();
    view.put("name", wiring.module);
    view.put("file_named_otherwise", !fileName.equals(wiring.module));
    view.put("kind", machine.kind().name());
    view.put("table", TransitionTable.of(machine, stateNames));
    view.put("guessed", machine.transitions().stream().anyMatch(Transition::guessed));
    boolean free =
        machine.transitions().stream().anyMatch(t -> t.guessed() && t.next() == Transition.OPEN);
    view.put("partial", !free && machine.isPartial());
    view.put("free", free);
    view.put("unseen", options.flagUnseen() ? flag() : "");
    view.put("clock", wiring.clock);
    view.put("falling_edge", machine.ports().fallingEdge());
    view.put("reset", wiring.reset);
    view.put("reset_active_low", machine.ports().resetActiveLow());
    view.put("inputs", wiring.inputs.stream().map(ModuleView::port).toList());
    view.put("outputs", wiring.outputs.stream().map(ModuleView::port).toList());
    view.put("symbols", symbols());
    view.put("states", states);
    view.put("state_range", Literals.range(stateBits));
    view.put("state_q", current);
    view.put("state_d", next);
    view.put("input_case", wildcards ? "casez" : "case");
    view.put("input_bus", inputs.size() == 1 ? inputs.get(0) : braces(inputs));
    view.put("unused", readsInputs || inputs.isEmpty() ? "" : wiring.names.claim("unused_inputs"));
    return view;
  }

  private static Map<String, Object> port(Wire wire) {
    int width = wire.port().width();
    String zero = wire.literal(Cube.of(width, 0));
    return Map.of("name", wire.name(), "range", Literals.range(width), "zero", zero);
  }

  private List<Object> symbols() {
    List<Object> symbols = new ArrayList<>();
    for (List<Wire> side : List.of(wiring.inputs, wiring.outputs)) {
      for (Wire wire : side) {
        int width = wire.port().width();
        for (int code = 0; code < wire.constants().size(); code++) {
          symbols.add(
              Map.of(
                  "name", wire.constants().get(code),
                  "range", Literals.range(width),
                  "code", width + "'d" + code,
                  "text", Literals.comment(wire.port().symbols().get(code))));
        }
      }
    }
    return symbols;
  }

  /** What a transition does beyond the defaults, which hold the state and drive 0. */
  private record Action(List<String> statements, boolean guessed) {}

  private Map<String, Object> state(int number, String code) {
    State state = machine.state(number);
    boolean moore = machine.kind() != Kind.MEALY;
    Map<Action, List<Cube>> guards = new LinkedHashMap<>();
    for (Transition transition : state.transitions()) {
      List<String> statements = new ArrayList<>();
      if (transition.next() != Transition.OPEN
          && !(transition.guessed() && transition.next() == number)) {
        statements.add(next + " = " + stateNames.get(transition.next()) + ";");
      }
      boolean free = transition.guessed() && transition.next() == Transition.OPEN;
      if (free) {
        statements.add(next + " = " + Port.bitsFor(machine.size()) + "'bx;");
      }
      if (!moore) {
        statements.addAll(assignments(transition.output(), free));
      } else if (options.flagUnseen() && transition.guessed()) {
        statements.add(flag() + " = 1'b1;");
      }
      Action action = new Action(statements, transition.guessed());
      guards.computeIfAbsent(action, unseen -> new ArrayList<>()).add(transition.guard());
    }
    List<String> always = new ArrayList<>(moore ? assignments(state.output(), false) : List.of());
    boolean guessed = guards.remove(new Action(List.of(), true)) != null;
    Cube any = machine.ports().inputs().free();
    if (!guessed && guards.size() == 1 && machine.openInputs(number, any).isEmpty()) {
      Action only = guards.keySet().iterator().next();
      always.addAll(only.statements);
      guessed = only.guessed;
      guards.clear();
    }
    readsInputs |= !guards.isEmpty();
    return Map.of(
        "name",
        stateNames.get(number),
        "code",
        code,
        "statements",
        always,
        "output_guessed",
        moore && state.output().isFilled(),
        "branches",
        branches(guards),
        "rest_guessed",
        guessed);
  }

  private List<Object> branches(Map<Action, List<Cube>> guards) {
    List<Object> branches = new ArrayList<>();
    guards.forEach(
        (action, cubes) -> {
          String statement = String.join(" ", action.statements);
          if (action.statements.size() != 1) {
            statement = action.statements.isEmpty() ? ";" : "begin " + statement + " end";
          }
          for (int from = 0; from < cubes.size(); from += GUARDS_PER_LINE) {
            List<Cube> some = cubes.subList(from, Math.min(cubes.size(), from + GUARDS_PER_LINE));
            String labels = String.join(", ", some.stream().map(this::label).toList());
            branches.add(Map.of("guards", labels, "action", statement, "guessed", action.guessed));
          }
        });
    return branches;
  }

  private String label(Cube guard) {
    if (machine.ports().inputs().isBinary()) {
      return Literals.binary(guard);
    }
    List<String> parts = new ArrayList<>();
    for (Cube part : machine.ports().inputs().split(guard)) {
      parts.add(wiring.inputs.get(parts.size()).literal(part));
    }
    return parts.size() == 1 ? parts.get(0) : braces(parts);
  }

  private String flag() {
    return wiring.outputs.get(wiring.outputs.size() - 1).name();
  }

  /** The statements that drive an output, whose free bits are 0 or left to synthesis. */
  private List<String> assignments(Output output, boolean free) {
    List<Cube> values =
        machine.ports().outputs().split(free ? output.value() : output.value().filled('0'));
    List<String> statements = new ArrayList<>();
    for (int place = 0; place < values.size(); place++) {
      Wire wire = wiring.outputs.get(place);
      boolean named = !wire.constants().isEmpty() && !output.given().isFree();
      if (!values.get(place).isConcrete()) {
        statements.add(
            wire.name() + " = " + Literals.binary(values.get(place)).replace('?', 'x') + ";");
      } else if (named || values.get(place).value().signum() != 0) {
        statements.add(wire.name() + " = " + wire.literal(values.get(place)) + ";");
      }
    }
    return statements;
  }

  private static String braces(List<String> parts) {
    return "{" + String.join(", ", parts) + "}";
  }
}
