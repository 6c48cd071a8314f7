package fsmith.learn.choi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Listener;
import fsmith.Method;
import fsmith.Settings;
import fsmith.model.UnavailableException;
import fsmith.support.BruteForce;
import fsmith.support.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Section 3, and the places where the printed text is ambiguous or wrong. */
class CreatingTest {
  private final List<String> stages = new ArrayList<>();
  private final Settings settings =
      Settings.DEFAULT
          .withMethod(Method.CHOI)
          .withTimeLimit(Duration.ofMinutes(5))
          .withListener(
              new Listener() {
                @Override
                public void explain(Supplier<List<String>> lines) {
                  lines.get().forEach(line -> stages.add(line.strip()));
                }
              });

  private Inference create(String text) {
    return new Fsmith(settings).infer(new Fsmith().parse("a.trace", text));
  }

  @Test
  void theChainPairsEachInputWithItsOwnOutput() {
    create("x/L y/M");
    assertThat(stages).containsSequence("state 0: x -> 1/L", "state 1: y -> S/M");
  }

  @Test
  void theOutputsOfAllMembersCombineBitByBit() {
    assertThat(create("a/1? a/?0").machine().transitions())
        .singleElement()
        .satisfies(only -> assertThat(only.output().given()).hasToString("10"));
  }

  @Test
  void oneClassHoldsTheWholeSetOfSuccessors() {
    String text = "a/0 a/0 a/0 b/0 a/0 a/0 b/1";
    assertThat(create(text).machine().size())
        .isGreaterThanOrEqualTo(BruteForce.fewestStates(text, false));
    assertThat(stages).anyMatch(line -> line.matches("class .* requires \\{\\d, \\d, \\d.*"));
  }

  @Test
  void theNextClassHoldsAllSuccessors() {
    create("a/0 a/1 a/0 b/0");
    assertThat(stages)
        .contains("class 0 = {0, 2, 3} requires {1, 3} in class 1", "state 0: a -> 1/0; b -> S/0");
  }

  @Test
  void aRequirementThatIsAlreadyMetIsDropped() {
    assertThat(create("a/0 a/0 a/0").machine().size()).isEqualTo(1);
  }

  @Test
  void maximalCompatiblesCanMissTheMinimum() {
    Inference inference = create("a/0 a/0 b/0 a/0 b/1");
    assertThat(inference.machine().size()).isEqualTo(3);
    assertThat(inference.lowerBound()).isEqualTo(2);
  }

  @Test
  void maximalCompatiblesCanBeExponentiallyMany() {
    create(twice(6));
    assertThat(stages).anyMatch(line -> line.endsWith(": 64 in all."));
    assertThatThrownBy(() -> create(twice(20)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("default learner");
  }

  private static String twice(int inputs) {
    StringBuilder text = new StringBuilder();
    for (int step = 0; step < 2 * inputs; step++) {
      text.append("i").append(step % inputs).append('/').append(step / inputs).append(' ');
    }
    return text.toString();
  }

  @Test
  void itsBoundsEncloseTheMinimumOfBruteForce() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      Source source = Source.random(random, 4, List.of("a", "b"), List.of("0?", "?1", "10", "11"));
      String text = source.walks(random, 1 + random.nextInt(2), 7);
      Inference inference = create(text);
      assertThat(BruteForce.fewestStates(text, false))
          .isBetween(inference.lowerBound(), inference.machine().size());
    }
  }
}
