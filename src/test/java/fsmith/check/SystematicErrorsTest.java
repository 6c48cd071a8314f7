package fsmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.support.Source;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SystematicErrorsTest {
  private static final int RUNS = 100;
  private static final int LENGTH = 100;

  /** Gives y in the first five cycles, and then x for ever. */
  private final Machine machine =
      new Fsmith()
          .infer(new Fsmith().parse("a.trace", "a/y ".repeat(5) + "a/x ".repeat(30)))
          .machine();

  private double errors(double earlyFlips, double laterFlips) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int step = 0; step < RUNS * LENGTH; step++) {
      boolean early = step % LENGTH < 5;
      boolean flipped = random.nextDouble() < (early ? earlyFlips : laterFlips);
      text.append(early != flipped ? "a/y" : "a/x")
          .append(step % LENGTH == LENGTH - 1 ? "\n" : " ");
    }
    OutlierMask kept = OutlierMask.by(machine, new Fsmith().parse("b.trace", text.toString()));
    return SystematicErrors.inRareStates(machine, kept.overruled(), kept.examples());
  }

  @Test
  void evenNoiseIsNoErrorOfTheMachine() {
    assertThat(errors(0.1, 0.1)).isZero();
  }

  @Test
  void whatRareStatesOverruleBeyondTheNoiseIsTheirError() {
    // A further 20% of the 5% of steps that are early.
    assertThat(errors(0.3, 0.1)).isBetween(0.007, 0.013);
  }

  @Test
  void errorsThatTheLastStepsPredictAreThoseOfAMissingState() {
    Fsmith fsmith = new Fsmith();
    Machine silent = fsmith.infer(fsmith.parse("a.trace", "0/0 1/0 1/0 0/0")).machine();
    Examples runs = fsmith.parse("b.trace", Source.DETECTOR.walks(new Random(1), 20, 500));

    // The detector fires after one input in 16.
    assertThat(SystematicErrors.of(silent, OutlierMask.by(silent, runs))).isBetween(0.05, 0.07);
  }
}
