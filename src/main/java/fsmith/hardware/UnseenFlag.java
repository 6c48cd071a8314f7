package fsmith.hardware;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One more output, which is high in each cycle that takes a guessed transition. */
final class UnseenFlag {
  private static final Cube LOW = Cube.of(1, 0);
  private static final Cube HIGH = Cube.of(1, 1);

  private UnseenFlag() {}

  /** The flag depends on the input, even where the other outputs belong to states. */
  static Machine added(Machine machine) {
    Ports old = machine.ports();
    List<Port> outputs = new ArrayList<>(old.outputs().ports());
    outputs.add(Port.bits("unseen", 1));
    Ports ports =
        new Ports(
            old.inputs(),
            new Bus(outputs),
            old.clock(),
            old.fallingEdge(),
            old.reset(),
            old.resetActiveLow());
    List<State> states = new ArrayList<>();
    for (State state : machine.states()) {
      State flagged =
          state.with(
              each ->
                  new Transition(
                      each.guard(),
                      each.next(),
                      with(each.output(), each.guessed() ? HIGH : LOW),
                      each.guessed()));
      states.add(
          new State(state.name(), with(state.output(), Cube.free(1)), flagged.transitions()));
    }
    return new Machine(machine.kind(), ports, states);
  }

  /** The examples on the ports with the flag, of which they say nothing. */
  static Examples ignored(Examples examples, Ports ports) {
    Map<Step, Step> wider = new HashMap<>();
    List<Trace> traces = new ArrayList<>();
    for (Trace trace : examples.traces()) {
      traces.add(
          trace.with(
              trace.steps().stream()
                  .map(
                      step ->
                          wider.computeIfAbsent(
                              step,
                              old ->
                                  new Step(
                                      old.input(), Cube.join(List.of(old.output(), Cube.free(1))))))
                  .toList()));
    }
    return new Examples(examples.kind(), ports, traces);
  }

  private static Output with(Output output, Cube flag) {
    return new Output(
        Cube.join(List.of(output.value(), flag)), Cube.join(List.of(output.given(), flag)));
  }
}
