package fsmith.learn.registers;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Method;
import fsmith.Settings;
import fsmith.learn.registers.signal.Column;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.rtl.Evaluator;
import fsmith.support.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Circuits drawn from the learner's own grammar, and judged on fresh inputs. */
class RandomCircuitTest {
  private static final Bus INPUTS =
      Bus.of(Port.bits("a", 1), Port.bits("b", 1), Port.bits("c", 1), Port.bits("d", 8));
  private static final int CIRCUITS = 40;

  private static Expr event(List<Pin> bits, Random random) {
    List<Expr> literals = new ArrayList<>();
    for (Pin bit : bits) {
      literals.add(random.nextInt(3) == 0 ? Logic.not(bit) : bit);
    }
    Collections.shuffle(literals, random);
    return Logic.and(literals.subList(0, 1 + random.nextInt(2)));
  }

  /** One or two registers, of which the second may wait for the first. */
  private static Expr drawn(List<Pin> inputs, Random random) {
    List<Pin> bits = inputs.subList(1, 3);
    Pin rare = inputs.getFirst();
    Pin data = inputs.getLast();
    Register count =
        Register.count(
            Register.Rule.step(event(bits, random), 1),
            Register.Rule.load(rare, 0, Register.COUNT));
    Expr test =
        List.of(
                Logic.less(count, 3 + random.nextInt(12)),
                Logic.equal(count, 2 + random.nextInt(8)),
                new Register(
                    1,
                    0,
                    List.of(
                        Register.Rule.load(event(bits, random), 0, 1),
                        Register.Rule.load(rare, 1, 1))),
                new Tap(bits.getFirst(), bits.getLast(), 1 + random.nextInt(9), 0))
            .get(random.nextInt(4));
    Op fold = List.of(Op.ADD, Op.XOR, Op.MAXIMUM).get(random.nextInt(3));
    return List.of(
            test,
            Logic.and(test, event(bits, random)),
            new Tap(data, test, 1, 0),
            new Tap(data, event(bits, random), 1 + random.nextInt(5), 0),
            new Register(
                8,
                0,
                List.of(
                    new Register.Rule(event(bits, random), fold, data),
                    Register.Rule.load(rare, 0, 8))))
        .get(random.nextInt(5));
  }

  /** The outputs come from running the expression over the inputs, and not from any circuit. */
  private static Examples examples(long circuit, Random random) {
    Ports blind = new Ports(INPUTS, Bus.of(Port.bits("q", 1)));
    List<Trace> traces = new ArrayList<>();
    Ports ports = blind;
    for (int run = 0; run < 4; run++) {
      List<Step> steps = new ArrayList<>();
      for (int cycle = 0; cycle < 3_000; cycle++) {
        steps.add(
            new Step(
                Cube.of(11, (random.nextInt(25) == 0 ? 1024 : 0) + random.nextInt(1024)),
                Cube.free(1)));
      }
      Recording recording = new Recording(blind, List.of(Trace.of("drawn", run, steps)));
      Expr output = drawn(recording.inputs(), new Random(new SplittableRandom(circuit).nextLong()));
      Column values = recording.column(output);
      ports = blind.withOutputs(Bus.of(Port.bits("q", output.width)));
      traces.add(
          Trace.of(
              "drawn",
              run,
              IntStream.range(0, steps.size())
                  .mapToObj(
                      at -> new Step(steps.get(at).input(), Cube.of(output.width, values.at(at))))
                  .toList()));
    }
    return new Examples(Kind.MEALY, ports, traces);
  }

  static IntStream seeds() {
    return IntStream.range(0, CIRCUITS).filter(seed -> Rounds.includes(seed, 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomCircuitIsLearned(int seed) {
    Settings settings =
        Settings.DEFAULT.withMethod(Method.REGISTERS).withTimeLimit(Duration.ofSeconds(60));
    Circuit circuit = (Circuit) new Fsmith(settings).infer(examples(seed, new Random(1))).model();

    assertThat(examples(seed, new Random(2)).traces())
        .allSatisfy(trace -> assertThat(new Evaluator(circuit).mismatches(trace)).isEmpty());
  }
}
