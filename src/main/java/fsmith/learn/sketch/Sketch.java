package fsmith.learn.sketch;

import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Port;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A few short examples as a designer draws them, with what they show of each input: its idle value,
 * and the literals on it for which a state may wait.
 */
final class Sketch {
  /** A test of one input, which is asserted if it departs from the idle value. */
  record Literal(Cube cube, int input, boolean asserted) {}

  /**
   * Some cycles with one step. The state stays in all but the first two and the last of a long run.
   *
   * @param fresh the literals that have just become true, with a bit for each
   */
  record Stretch(Step step, int cycles, long fresh, boolean last) {}

  /** A run of more cycles has a middle in which the state stays. */
  private static final int SHORT_RUN = 4;

  final Examples examples;

  /** Whether a state may wait for a time, whose end is one more input after the others. */
  final boolean timed;

  final List<Stretch> stretches = new ArrayList<>();
  final List<Literal> literals = new ArrayList<>();
  int inputs;

  private Sketch(Examples examples, boolean timed) {
    this.examples = examples;
    this.timed = timed;
  }

  /** Unless it would have more than so many stretches, or too many literals. */
  static Optional<Sketch> of(Examples examples, boolean timed, int most) {
    Sketch sketch = new Sketch(examples, timed);
    List<Stretch> plain = new ArrayList<>();
    for (Trace trace : examples.traces().stream().sorted(Trace.BY_CONTENT).toList()) {
      for (int cycle = 0; cycle < trace.length() && plain.size() <= most; ) {
        int until = cycle;
        while (until < trace.length() && trace.step(until).equals(trace.step(cycle))) {
          until = trace.sameUntil(until);
        }
        int run = until - cycle;
        for (int cycles :
            timed && run > SHORT_RUN ? List.of(1, 1, run - 3, 1) : Collections.nCopies(run, 1)) {
          plain.add(new Stretch(trace.step(cycle), cycles, 0, cycle + cycles == trace.length()));
          cycle += cycles;
        }
      }
    }
    sketch.addInputs(plain);
    for (int index = 0; index < plain.size(); index++) {
      Stretch own = plain.get(index);
      Cube before =
          index == 0 || plain.get(index - 1).last ? null : plain.get(index - 1).step.input();
      sketch.stretches.add(
          new Stretch(own.step, own.cycles, sketch.fresh(before, own.step.input()), own.last));
    }
    return Optional.of(sketch)
        .filter(_ -> plain.size() <= most && sketch.literals.size() < Long.SIZE);
  }

  /** The inputs with whether the time is up, where there is a time. */
  Cube with(Cube input, char expired) {
    return timed ? Cube.parse(input.toString() + expired) : input;
  }

  Cube any() {
    return with(examples.ports().inputs().free(), Cube.FREE);
  }

  boolean isTimeout(Literal literal) {
    return timed && literal.input == inputs - 1;
  }

  /** Each bit of a binary port is an input, and so is each other port. */
  private void addInputs(List<Stretch> plain) {
    int position = 0;
    for (Port port : examples.ports().inputs().ports()) {
      int width = port.type() == Port.Type.BITS ? 1 : port.width();
      for (int end = position + port.width(); position < end; position += width) {
        addInput(plain, position, width);
      }
    }
    if (timed) {
      literals.add(new Literal(with(examples.ports().inputs().free(), '1'), inputs++, true));
    }
  }

  /** The idle value is the commonest at the ends of the traces, or else the commonest of all. */
  private void addInput(List<Stretch> plain, int position, int width) {
    Map<Cube, Integer> resting = new TreeMap<>();
    for (int index = 0; index < plain.size(); index++) {
      boolean end = index == 0 || plain.get(index - 1).last || plain.get(index).last;
      resting.merge(
          plain.get(index).step.input().slice(position, width),
          end ? plain.size() : 1,
          Integer::sum);
    }
    resting.keySet().removeIf(value -> !value.isConcrete());
    int most = resting.values().stream().reduce(0, Math::max);
    Cube idle =
        resting.entrySet().stream()
            .filter(entry -> entry.getValue() == most)
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(null);
    for (Cube value : resting.keySet()) {
      Cube cube =
          Cube.join(
              List.of(Cube.free(position), value, Cube.free(any().width() - position - width)));
      literals.add(new Literal(cube, inputs, !value.equals(idle)));
    }
    inputs++;
  }

  /** Before the first cycle, all is idle. */
  private long fresh(@Nullable Cube before, Cube now) {
    long fresh = 0;
    for (int index = 0; index < literals.size(); index++) {
      Literal literal = literals.get(index);
      boolean held = before == null ? !literal.asserted : literal.cube.contains(with(before, '0'));
      fresh |= !held && literal.cube.contains(with(now, '0')) ? 1L << index : 0;
    }
    return fresh;
  }

  /** The inputs that some literals assert, with a bit for each. */
  int asserted(long some) {
    return IntStream.range(0, literals.size())
        .filter(index -> ((some >> index) & 1) != 0 && literals.get(index).asserted)
        .map(index -> 1 << literals.get(index).input)
        .reduce(0, (one, other) -> one | other);
  }

  /** How often an input is asserted anew, for each input and cycle. */
  double activity() {
    double assertions =
        stretches.stream().mapToInt(each -> Integer.bitCount(asserted(each.fresh))).sum();
    return assertions / inputs / stretches.size();
  }
}
