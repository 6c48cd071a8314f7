package fsmith.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Method;
import fsmith.Settings;
import fsmith.model.Ambiguity;
import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.support.BruteForce;
import fsmith.support.Rounds;
import fsmith.support.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MinimalityTest {
  private static final Settings PATIENT = Settings.DEFAULT.withTimeLimit(Duration.ofMinutes(5));
  private static final List<String> BITS = List.of("0", "1");

  private static Inference infer(Settings settings, String text) {
    Fsmith fsmith = new Fsmith(settings);
    return fsmith.infer(fsmith.parse("examples", text));
  }

  @ParameterizedTest
  @CsvSource({
    "0 1, 0 1, false",
    "a, 0 1, false",
    "a, 0 1 1, true",
    "a b c, 0 1 ?, false",
    "0 1, 0? ?1 1? 10 ?? 00, false",
    "0 1 0 1 -, 0 1 ?, false",
    "00 01 1- -1 10 11, 0 1 ? ?, false",
    "a b c d e f g h i j k l, 0 1, false",
    "0 1, 0 1 ?, true",
    "0 1 0 1 -, 0? 11 ?? ?0, true"
  })
  void theSizeIsThatOfBruteForce(String inputs, String outputs, boolean moore) {
    Random random = new Random(inputs.hashCode() + outputs.hashCode());
    List<String> values = List.of(inputs.split(" "));
    List<String> results = List.of(outputs.split(" "));
    int longest = values.size() > 8 ? 14 : inputs.contains("1-") ? 6 : 8;
    int solved = 0;
    while (solved < Rounds.of(100)) {
      StringBuilder text = new StringBuilder();
      for (int trace = random.nextInt(3); trace >= 0; trace--) {
        for (int step = random.nextInt(longest); step >= 0; step--) {
          text.append(values.get(random.nextInt(values.size()))).append('/');
          text.append(results.get(random.nextInt(results.size()))).append(step > 0 ? ' ' : '\n');
        }
      }
      int fewest = BruteForce.fewestStates(text.toString(), moore);
      if (fewest == BruteForce.NONE) {
        assertThatThrownBy(() -> infer(PATIENT.withMoore(moore), text.toString()))
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("after the same inputs");
      } else {
        Inference inference = infer(PATIENT.withMoore(moore), text.toString());
        assertThat(inference.machine().size()).as("%s", text).isEqualTo(fewest);
        assertThat(inference.isProvenMinimal()).as("%s", text).isTrue();
        solved++;
      }
    }
  }

  @Test
  void aProofSharedAmongLanesNeverExceedsTheSource() {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      String words = Source.random(random, 11, BITS, BITS).words(random, 350, 10);
      Inference inference = infer(PATIENT.withProve(true), words);
      assertThat(inference.isProvenMinimal()).isTrue();
      assertThat(inference.machine().size()).isLessThanOrEqualTo(11);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "EXACT", "MERGE"})
  void theOrderOfTheExamplesChangesNothing(Method method) {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      Source source = Source.random(random, 9, List.of("a", "b"), List.of("0?", "11", "?0"));
      List<String> lines = new ArrayList<>(source.walks(random, 10, 12).lines().toList());
      Inference first = infer(PATIENT.withMethod(method), String.join("\n", lines));
      Collections.shuffle(lines, random);
      Inference second = infer(PATIENT.withMethod(method), String.join("\n", lines));
      assertThat(second.machine()).isEqualTo(first.machine());
      assertThat(second.design("m").module()).isEqualTo(first.design("m").module());
    }
  }

  @Test
  void thereIsAnAnswerWithHonestBoundsWhenTheTimeIsUp() {
    Random random = new Random(1);
    String text = Source.random(random, 60, BITS, BITS).walks(random, 1, 20_000);
    Inference inference = infer(PATIENT.withTimeLimit(Duration.ZERO), text);
    assertThat(inference.outOfTime()).isTrue();
    assertThat(inference.isProvenMinimal()).isFalse();
    assertThat(inference.lowerBound()).isBetween(1, 60);
  }

  @Test
  void freeInputsThatStandForCountlessRunsAreNotSpelledOut() {
    String text = "1-/0 --/0 --/1 ".repeat(40) + "\n" + "00/0 01/0 10/0 11/0 00/1\n";
    Inference inference = infer(PATIENT, text);
    assertThat(inference.machine().size()).isEqualTo(3);
    assertThat(inference.isProvenMinimal()).isTrue();
  }

  @Test
  void aLongPeriodIsProven() {
    Inference inference = infer(PATIENT, "2 " + ("0 ".repeat(4999) + "1 ").repeat(3));
    assertThat(inference.machine().size()).isEqualTo(5001);
    assertThat(inference.isProvenMinimal()).isTrue();
  }

  @Test
  void aWideBusIsNotEnumerated() {
    String zeros = "0".repeat(40);
    String text = "1%s/1 0%s/0 1%s/0\n".formatted("-".repeat(40), zeros, zeros);
    assertThat(infer(PATIENT, text).machine().transitions()).hasSizeLessThan(200);
  }

  @Test
  void amongResetStatesThatFitTheRestingOneIsTaken() {
    Random random = new Random(3);
    Fsmith fsmith = new Fsmith(PATIENT);
    // This run starts with 1 1, after which the detector is in one state wherever it began.
    int[] inputs = random.ints(300, 0, 2).toArray();
    inputs[0] = 1;
    inputs[1] = 1;
    Examples examples = fsmith.parse("run", Source.DETECTOR.run(inputs));
    Inference inference = fsmith.infer(examples);
    assertThat(inference.ambiguities())
        .extracting(Ambiguity::cause)
        .contains(Ambiguity.Cause.RESET_STATE);
    assertThat(fsmith.predict(inference.machine(), "0 1 1 1 0 1 1").outputs())
        .containsExactly("0", "0", "0", "0", "0", "0", "1");
    assertThat(inference.machine().state(0).transitions().getFirst().next()).isZero();
  }

  @Test
  void aSymmetricMachineHasNoOtherResetState() {
    assertThat(infer(PATIENT, "1/1 0/1 1/0 0/0 1/1 1/0 1/1 0/1 0/1").unique()).isTrue();
  }
}
