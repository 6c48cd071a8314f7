package fsmith.learn.registers.signal;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Registers and delay lines, which skip cycles, against a simulation of every cycle. */
class RegisterTest {
  private static final Ports PORTS =
      new Ports(
          Bus.of(Port.bits("a", 1), Port.bits("b", 1), Port.bits("d", 4)),
          Bus.of(Port.bits("y", 1)));

  private static Recording recording(Random random) {
    List<Trace> traces = new ArrayList<>();
    for (int number = 0; number < 3; number++) {
      int patience = 1 << random.nextInt(9);
      List<Step> steps = new ArrayList<>();
      int input = 0;
      for (int cycle = 1 + random.nextInt(5_000); cycle > 0; cycle--) {
        input ^= random.nextInt(patience) == 0 ? random.nextInt(64) : 0;
        steps.add(new Step(Cube.of(6, input), Cube.of(1, 0)));
      }
      traces.add(Trace.of("", number, steps));
    }
    return new Recording(PORTS, traces);
  }

  private static Register count(Random random, List<Pin> inputs) {
    Self self = new Self(Register.COUNT);
    List<Expr> tests =
        List.of(
            inputs.get(0),
            inputs.get(1),
            Logic.equal(self, random.nextInt(40)),
            Logic.less(self, random.nextInt(300)));
    Supplier<Expr> literal =
        () ->
            random.nextBoolean()
                ? tests.get(random.nextInt(4))
                : Logic.not(tests.get(random.nextInt(4)));
    List<Register.Rule> rules = new ArrayList<>();
    for (int rule = 1 + random.nextInt(4); rule > 0; rule--) {
      Expr guard = random.nextBoolean() ? literal.get() : Logic.and(literal.get(), literal.get());
      rules.add(
          switch (random.nextInt(5)) {
            case 0 -> Register.Rule.load(guard, random.nextInt(3), Register.COUNT);
            case 1 -> new Register.Rule(guard, Op.LOAD, inputs.get(2));
            case 2 -> Register.Rule.step(guard, random.nextInt(7) - 3);
            default -> Register.Rule.step(guard, 1);
          });
    }
    return new Register(Register.COUNT, random.nextInt(3), rules);
  }

  private static long value(Expr expr, long self, Map<Expr, Column> inputs, int cycle) {
    return switch (expr) {
      case Self _ -> self;
      case Constant constant -> constant.value;
      case Apply apply ->
          apply.op.apply(
              value(apply.left(), self, inputs, cycle),
              value(apply.right(), self, inputs, cycle),
              apply.width);
      default -> inputs.get(expr).at(cycle);
    };
  }

  private static void assertValues(Recording recording, Expr expr, long[] expected, Random random) {
    int[] cycles = random.ints(50, 0, expected.length).sorted().toArray();
    long limit = expected[cycles[25]];
    Bits equal = recording.bits(Logic.equal(expr, limit));
    Bits less = recording.bits(Logic.less(expr, limit));

    assertThat(recording.column(expr).read(0, expected.length)).as("%s", expr).isEqualTo(expected);
    assertThat(
            IntStream.range(0, expected.length)
                .filter(at ->
                    equal.has(at) != (expected[at] == limit)
                        || less.has(at) != (expected[at] < limit)))
        .isEmpty();
  }

  @Test
  void aCountHasTheValuesOfItsRules() {
    Random random = new Random(1);
    for (int round = 0; round < 150; round++) {
      Recording recording = recording(random);
      Map<Expr, Column> inputs =
          recording.inputs().stream().collect(Collectors.toMap(pin -> pin, recording::column));
      Register count = count(random, recording.inputs());
      long[] expected = new long[recording.length()];
      for (int cycle = 0; cycle < expected.length; cycle++) {
        long before = cycle == 0 ? 0 : expected[cycle - 1];
        long value = before;
        for (Register.Rule rule : cycle == 0 ? List.<Register.Rule>of() : count.rules) {
          if (value(rule.guard(), before, inputs, cycle - 1) != 0) {
            value =
                rule.op().apply(value, value(rule.operand(), before, inputs, cycle - 1), Long.SIZE);
          }
        }
        expected[cycle] = cycle == recording.start(cycle) ? count.initial : value;
      }
      int[] cycles = random.ints(50, 0, expected.length).sorted().toArray();

      assertThat(recording.sample(count, cycles))
          .as("%s", count)
          .isEqualTo(Arrays.stream(cycles).mapToLong(at -> expected[at]).toArray());
      assertValues(recording, count, expected, random);
      assertValues(
          recording,
          Logic.remainder(count, 150),
          Arrays.stream(expected).map(each -> Math.floorMod(each, 150)).toArray(),
          random);
      assertValues(
          recording,
          Logic.resized(count, 9),
          Arrays.stream(expected).map(each -> each & 511).toArray(),
          random);
    }
  }

  @Test
  void aTapHasAnEarlierValueOfItsSource() {
    Random random = new Random(2);
    for (int round = 0; round < 60; round++) {
      Recording recording = recording(random);
      Expr event = round % 3 == 0 ? Constant.TRUE : recording.inputs().getFirst();
      Column source = recording.column(recording.inputs().getLast());
      Tap tap = new Tap(recording.inputs().getLast(), event, 1 + random.nextInt(4), 5, 6, 7, 8);
      List<Long> line = new ArrayList<>();
      long[] expected = new long[recording.length()];
      for (int cycle = 0; cycle < expected.length; cycle++) {
        if (cycle == recording.start(cycle)) {
          line.addAll(List.of(8L, 7L, 6L, 5L));
        }
        expected[cycle] = line.get(line.size() - tap.depth);
        if (recording.bits(event).has(cycle)) {
          line.add(source.at(cycle));
        }
      }

      assertValues(recording, tap, expected, random);
    }
  }
}
