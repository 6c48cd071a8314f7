package fsmith.rtl;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Method;
import fsmith.Settings;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.support.Device;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A replay that jumps over long stays, against one that takes each cycle. */
class CounterJumpsTest {
  @ParameterizedTest
  @EnumSource(names = {"LAMP", "WASHER", "COUNTDOWN", "CAR_PARK"})
  void jumpsChangeNoVerdict(Device device) {
    Fsmith fsmith =
        new Fsmith(
            Settings.DEFAULT.withMethod(Method.REGISTERS).withTimeLimit(Duration.ofMinutes(1)));
    Circuit circuit =
        (Circuit)
            fsmith.infer(fsmith.parse("a.trace", device.runs(new Random(1), 6, 2_500))).model();
    Random random = new Random(2);
    Evaluator plain = new Evaluator(circuit);
    List<Step> steps = new ArrayList<>();
    for (int stay = 0; stay < 300; stay++) {
      Cube input =
          Cube.of(
              circuit.ports().inputs().width(),
              new BigInteger(circuit.ports().inputs().width(), random));
      for (int cycle = random.nextInt(200); cycle >= 0; cycle--) {
        Step step = new Step(input, plain.step(input));
        steps.add(!steps.isEmpty() && steps.getLast().equals(step) ? steps.getLast() : step);
      }
    }
    assertThat(new Evaluator(circuit).mismatches(Trace.of("a", 1, steps))).isEmpty();

    // A change that comes too late must not be jumped over.
    int change =
        IntStream.range(1, steps.size())
            .filter(at ->
                !steps.get(at).output().equals(steps.get(at - 1).output())
                    && steps.get(at).input().equals(steps.get(at - 1).input()))
            .max()
            .orElseThrow();
    List<Step> late = new ArrayList<>(steps.subList(0, change));
    late.addAll(Collections.nCopies(100, steps.get(change - 1)));
    assertThat(new Evaluator(circuit).mismatches(Trace.of("a", 1, late)).getFirst().cycle())
        .isEqualTo(change);
  }
}
