package fsmith.learn.registers;

import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Mismatch;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.rtl.Evaluator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the wrong observations among the outputs of a circuit, each of which lasts one cycle. */
final class Noise {
  /** The most wrong observations for each cycle. */
  static final double MOST = 0.03;

  /** A port is smoothed only at values that it mostly keeps for longer than a cycle. */
  private static final int LASTING = 4;

  /**
   * Wrong cycles come in a row by chance. More than so many times as often shows a wrong circuit.
   */
  private static final double BURSTS = 4;

  private Noise() {}

  /** The examples without the glitches of their steady outputs, which would upset the registers. */
  static Examples smoothed(Examples examples) {
    Bus bus = examples.ports().outputs();
    Map<Cube, List<Cube>> split = new HashMap<>();
    return examples.with(
        examples.traces().stream().map(trace -> smoothed(trace, bus, split)).toList());
  }

  private static Trace smoothed(Trace trace, Bus bus, Map<Cube, List<Cube>> split) {
    List<Step> steps = new ArrayList<>(trace.steps());
    for (int port = 0; port < bus.ports().size(); port++) {
      int own = port;
      List<Cube> values =
          steps.stream()
              .map(step -> split.computeIfAbsent(step.output(), bus::split).get(own))
              .toList();
      Function<Integer, Object> kind =
          cycle -> bus.ports().get(own).width() == 1 ? values.get(cycle) : "";
      Map<Object, List<Integer>> glitches =
          IntStream.range(1, values.size() - 1)
              .filter(at ->
                  values.get(at - 1).equals(values.get(at + 1))
                      && !values.get(at).equals(values.get(at - 1)))
              .boxed()
              .collect(Collectors.groupingBy(kind));
      Map<Object, Long> lasting =
          IntStream.range(1, values.size())
              .filter(at -> values.get(at).equals(values.get(at - 1)))
              .boxed()
              .collect(Collectors.groupingBy(kind, Collectors.counting()));
      glitches
          .entrySet()
          .removeIf(some ->
              (long) LASTING * some.getValue().size() > lasting.getOrDefault(some.getKey(), 0L));
      for (int cycle : glitches.values().stream().flatMap(List::stream).toList()) {
        List<Cube> parts = bus.split(steps.get(cycle).output());
        parts.set(port, values.get(cycle - 1));
        steps.set(cycle, new Step(steps.get(cycle).input(), Cube.join(parts)));
      }
    }
    return trace.with(steps);
  }

  /** The examples with a circuit's own outputs, if it departs from them as noise would. */
  static Optional<Examples> corrected(Examples examples, Circuit circuit) {
    Evaluator evaluator = new Evaluator(circuit);
    List<Trace> traces = new ArrayList<>();
    double wrong = 0;
    int inRow = 0;
    for (Trace trace : examples.traces()) {
      List<Step> steps = new ArrayList<>(trace.steps());
      int last = -2;
      for (Mismatch mismatch : evaluator.mismatches(trace)) {
        steps.set(mismatch.cycle(), new Step(mismatch.input(), mismatch.actual().orElseThrow()));
        inRow += mismatch.cycle() == last + 1 ? 1 : 0;
        last = mismatch.cycle();
        wrong++;
      }
      traces.add(trace.with(steps));
    }
    double rate = wrong / examples.steps();
    return rate <= MOST && inRow <= BURSTS * (1 + rate * wrong)
        ? Optional.of(examples.with(traces))
        : Optional.empty();
  }
}
