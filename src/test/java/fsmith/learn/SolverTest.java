package fsmith.learn;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.SizeQuestion;
import fsmith.support.BruteForce;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exact search, the clauses for a SAT solver and brute force, each against the others. */
class SolverTest {
  private static final Settings PROVING =
      Settings.DEFAULT.withTimeLimit(Duration.ofMinutes(5)).withProve(true);
  private static final List<String> BITS = List.of("0", "1");

  @TempDir Path folder;

  private Optional<Inference> solve(Settings settings, Path examples, int states) {
    SizeQuestion question = new Fsmith(settings).question(List.of(examples), states);
    question.write(folder.resolve("question.cnf"));
    return question.answer(
        Run.file(folder, "answer", Run.program(folder, "cadical", "-q", "question.cnf").out()));
  }

  private int assertAgree(String name, String text, boolean moore) {
    Settings settings = PROVING.withMoore(moore);
    Path file = Run.file(folder, name, text);
    Inference proven = new Fsmith(settings).infer(List.of(file));
    int size = proven.machine().size();
    assertThat(proven.isProvenMinimal()).isTrue();
    assertThat(solve(settings, file, size).orElseThrow().machine().size()).as(text).isEqualTo(size);
    assertThat(size == 1 || solve(settings, file, size - 1).isEmpty()).as(text).isTrue();
    return size;
  }

  @ParameterizedTest
  @CsvSource({
    "0 1, 0 1, 7, 1, 90",
    "0 1, 0 1, 10, 12, 12",
    "a b c, 0? ?1 10 *, 6, 6, 16",
    "a b c d e f g h i j, x y, 4, 5, 25"
  })
  void noProofIsFalse(String inputs, String outputs, int states, int runs, int length) {
    Random random = new Random(length);
    for (int repeat = 0; repeat < Rounds.of(2); repeat++) {
      Source source =
          Source.random(random, states, List.of(inputs.split(" ")), List.of(outputs.split(" ")));
      assertAgree("a.trace", source.walks(random, runs, length), false);
    }
  }

  @Test
  void noProofForWordsIsFalse() {
    Random random = new Random(1);
    for (int repeat = 0; repeat < Rounds.of(3); repeat++) {
      assertAgree("a.abbadingo", Source.random(random, 8, BITS, BITS).words(random, 80, 7), false);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void allThreeAgreeOnTinyExamples(boolean moore) {
    Random random = new Random(2);
    for (int repeat = 0; repeat < Rounds.of(15); repeat++) {
      String text =
          random
              .ints(9, 0, 6)
              .mapToObj(step -> "01-".charAt(step / 2) + "/" + step % 2)
              .collect(Collectors.joining(" "));
      assertThat(assertAgree("a.trace", text, moore))
          .isEqualTo(BruteForce.fewestStates(text, moore));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "s UNKNOWN, neither a solution",
    "v 1 2 99999 0, is no variable of this question",
    "v -1 -2 0, this is no solution"
  })
  void anUnusableAnswerIsRefused(String answer, String message) {
    Run run =
        Run.fsmith(
            "sat",
            "examples/parity.trace",
            "--states",
            2,
            "--answer",
            Run.file(folder, "answer", answer));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void theQuestionIsTheSameOnStandardOutput() {
    Run.fsmith("sat", "examples/parity.trace", "--states", 2, "-o", folder.resolve("q.cnf"));
    assertThat(folder.resolve("q.cnf"))
        .hasContent(Run.fsmith("sat", "examples/parity.trace", "--states", 2).out());
  }
}
