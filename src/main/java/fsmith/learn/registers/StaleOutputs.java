package fsmith.learn.registers;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Outputs that reset does not clear. After a reset, each keeps a value of the run before until it
 * is first written, which no circuit that starts afresh can give.
 */
final class StaleOutputs {
  /** An input of more bits is data, which seldom decides an output in the first cycle. */
  private static final int WIDEST_CONTROL = 3;

  private final Examples examples;
  private final Bus bus;
  private final List<Trace> traces;
  private final List<Integer> ports;

  StaleOutputs(Examples examples) {
    this.examples = examples;
    bus = examples.ports().outputs();
    traces =
        examples.traces().stream()
            .filter(trace -> trace.length() > 0 && trace.isFromReset())
            .toList();
    ports = IntStream.range(0, bus.ports().size()).filter(this::isStale).boxed().toList();
  }

  private Cube value(Trace trace, int cycle, int port) {
    return bus.split(trace.step(cycle).output()).get(port);
  }

  /**
   * It starts with several values under the same control inputs, or mostly with another run's last.
   */
  private boolean isStale(int port) {
    List<Trace> known =
        traces.stream().filter(trace -> value(trace, 0, port).isConcrete()).toList();
    Set<Cube> firsts =
        known.stream().map(trace -> value(trace, 0, port)).collect(Collectors.toSet());
    if (firsts.size() < 2) {
      return false;
    }
    Set<Cube> lasts =
        traces.stream()
            .map(trace -> value(trace, trace.length() - 1, port))
            .collect(Collectors.toSet());
    boolean contradicts =
        known.stream()
            .collect(
                Collectors.groupingBy(
                    this::controls,
                    Collectors.mapping(trace -> value(trace, 0, port), Collectors.toSet())))
            .values()
            .stream()
            .anyMatch(values -> values.size() > 1);
    return contradicts
        || (bus.ports().get(port).width() > WIDEST_CONTROL
            && 2 * firsts.stream().filter(lasts::contains).count() > firsts.size());
  }

  private List<Cube> controls(Trace trace) {
    return examples.ports().inputs().split(trace.step(0).input()).stream()
        .filter(input -> input.width() <= WIDEST_CONTROL)
        .toList();
  }

  /** The cycles of a trace before a port first changes. */
  private int staleFor(Trace trace, int port) {
    int cycle = 0;
    while (cycle < trace.length() && value(trace, cycle, port).equals(value(trace, 0, port))) {
      cycle = trace.sameUntil(cycle);
    }
    return cycle;
  }

  /** The cycles of a trace in which some output may be stale. */
  int opening(Trace trace) {
    return ports.stream().mapToInt(port -> staleFor(trace, port)).max().orElse(0);
  }

  List<String> names() {
    return ports.stream().map(port -> bus.ports().get(port).name()).toList();
  }

  /** The examples with the stale values free. */
  Examples masked() {
    return examples.with(examples.traces().stream().map(this::masked).toList());
  }

  private Trace masked(Trace trace) {
    List<Step> steps = new ArrayList<>(trace.steps());
    for (int port : ports) {
      for (int cycle = staleFor(trace, port) - 1; cycle >= 0; cycle--) {
        List<Cube> parts = bus.split(steps.get(cycle).output());
        parts.set(port, Cube.free(parts.get(port).width()));
        steps.set(cycle, new Step(steps.get(cycle).input(), Cube.join(parts)));
      }
    }
    return trace.with(steps);
  }
}
