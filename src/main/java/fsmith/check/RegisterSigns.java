package fsmith.check;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Port;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the outputs of some examples show of registers, for which a flat machine needs a state for
 * each value. Both signs take one pass, and are no proof.
 *
 * @param bus an output that carries data or a count
 * @param timer a delay in cycles
 */
public record RegisterSigns(Optional<Port> bus, Optional<Integer> timer) {
  /** A shorter wait is a few states, which a flat machine learns. */
  private static final int SHORTEST_TIMER = 8;

  /** A timer's delay occurs so often, and so many times as often as its two neighbours together. */
  private static final int FEWEST_DELAYS = 5;

  private static final int SPIKE = 4;

  /** An output that takes so many values carries data or a count. */
  private static final int MANY_VALUES = 16;

  /** So many values of all outputs together tell how each port varies. */
  private static final int MOST_VALUES = 10_000;

  public static RegisterSigns of(Examples examples) {
    return examples.kind() == Kind.ACCEPTOR
        ? new RegisterSigns(Optional.empty(), Optional.empty())
        : new RegisterSigns(dataBus(examples), timer(examples));
  }

  public boolean isPresent() {
    return bus.isPresent() || timer.isPresent();
  }

  /** A clause that names them, if there are any. */
  public Optional<String> cause() {
    String both =
        Stream.of(
                bus.map(port -> "a data bus or a counter, " + quote(port.name())),
                timer.map(cycles -> "a timer of about " + cycles + " cycles"))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(" and "));
    return Optional.of("the likely cause is " + both + ", which a flat machine cannot hold")
        .filter(text -> isPresent());
  }

  /**
   * An output of which nearly every bit pattern occurs, or too many to be those of a controller.
   */
  private static Optional<Port> dataBus(Examples examples) {
    return outputs(
            examples,
            (port, values) ->
                port.type() != Port.Type.SYMBOLS
                    && values >= Math.max(MANY_VALUES, 1 << Math.min(port.width() - 1, 7)))
        .findFirst();
  }

  /** The names of the outputs that have one value in all the examples. */
  public static List<String> constantOutputs(Examples examples) {
    return outputs(examples, (port, values) -> values < 2).map(port -> quote(port.name())).toList();
  }

  /** The output ports that pass a test, given how many values each takes. */
  private static Stream<Port> outputs(Examples examples, BiPredicate<Port, Long> test) {
    Bus bus = examples.ports().outputs();
    Set<Cube> seen = new HashSet<>();
    Cube last = null;
    for (Trace trace : examples.traces()) {
      for (int cycle = 0; cycle < trace.length() && seen.size() < MOST_VALUES; cycle++) {
        Cube output = trace.step(cycle).output();
        if (!output.equals(last)) {
          seen.add(output);
        }
        last = output;
      }
    }
    List<List<Cube>> values = seen.stream().map(bus::split).toList();
    return IntStream.range(0, bus.ports().size())
        .filter(place ->
            test.test(
                bus.ports().get(place),
                values.stream()
                    .map(each -> each.get(place))
                    .filter(Cube::isConcrete)
                    .distinct()
                    .count()))
        .mapToObj(bus.ports()::get);
  }

  /** The longest delay that recurs far more often than chance has it, up to a change of output. */
  private static Optional<Integer> timer(Examples examples) {
    Map<Integer, Integer> delays = new TreeMap<>();
    for (Trace trace : examples.traces()) {
      int inputChange = 0;
      int outputChange = 0;
      Step now = trace.length() == 0 ? null : trace.step(0);
      for (int cycle = 1; now != null && cycle < trace.length(); cycle++) {
        Step before = now;
        now = trace.step(cycle);
        if (!now.output().overlaps(before.output())) {
          delays.merge(cycle - outputChange, 1, Integer::sum);
          delays.merge(cycle - inputChange, inputChange == outputChange ? 0 : 1, Integer::sum);
          outputChange = cycle;
        }
        inputChange = now.input().equals(before.input()) ? inputChange : cycle;
      }
    }
    return delays.keySet().stream()
        .filter(delay -> delay >= SHORTEST_TIMER && isSpike(delays, delay))
        .max(Comparator.comparingLong(delay -> (long) delay * delays.getOrDefault(delay, 0)));
  }

  private static boolean isSpike(Map<Integer, Integer> counts, int value) {
    int beside = counts.getOrDefault(value - 1, 0) + counts.getOrDefault(value + 1, 0);
    return counts.getOrDefault(value, 0) >= FEWEST_DELAYS + SPIKE * beside;
  }
}
