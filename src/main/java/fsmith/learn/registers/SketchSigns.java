package fsmith.learn.registers;

import fsmith.learn.registers.signal.Recording;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Port;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What shows in a few examples by hand that they mean a circuit with registers. */
final class SketchSigns {
  /** A shorter wait is a few states, unless a word of data stands beside it. */
  private static final int SHORTEST_TIMER = 12;

  private SketchSigns() {}

  static boolean areIn(Examples examples) {
    boolean data = hasData(examples);
    return examples.traces().stream()
            .anyMatch(trace -> trace.hasRepeats() && (data || waits(trace)))
        || (data && flows(examples));
  }

  static boolean hasData(Examples examples) {
    return examples.ports().inputs().ports().stream().anyMatch(SketchSigns::isWord);
  }

  private static boolean isWord(Port port) {
    return port.type() != Port.Type.SYMBOLS && port.width() >= Recording.NARROWEST_DATA;
  }

  private static boolean waits(Trace trace) {
    return trace.length() - trace.written().size() >= SHORTEST_TIMER - 1;
  }

  /** Whether all values of some output, 0 aside, are values of the inputs. */
  private static boolean flows(Examples examples) {
    Set<Cube> sent =
        values(examples, examples.ports().inputs(), Step::input).stream()
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    return values(examples, examples.ports().outputs(), Step::output).stream()
        .anyMatch(own -> !own.isEmpty() && sent.containsAll(own));
  }

  private static List<Set<Cube>> values(Examples examples, Bus bus, Function<Step, Cube> side) {
    return IntStream.range(0, bus.ports().size())
        .filter(port -> isWord(bus.ports().get(port)))
        .mapToObj(port ->
            examples.traces().stream()
                .flatMap(trace -> trace.written().stream())
                .map(step -> bus.split(side.apply(step)).get(port))
                .filter(value -> value.isConcrete() && value.value().signum() != 0)
                .collect(Collectors.toSet()))
        .toList();
  }
}
