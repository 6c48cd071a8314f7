package fsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import fsmith.support.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One contract for all learners: a result that fits and can be built, or else a message. */
class EveryLearnerTest {
  private static final int ROUNDS = Rounds.of(20);

  @TempDir Path folder;

  private Path examples(Random random, int round) {
    String letters = List.of("01", "a", "abc", "059", "abcdefghijk").get(random.nextInt(5));
    Map<String, Integer> words = new TreeMap<>();
    for (int count = 1 + random.nextInt(8); count > 0; count--) {
      words.put(
          Words.random(random, letters, random.nextInt(7)), round % 3 == 0 ? 2 : random.nextInt(3));
    }
    if (round % 5 == 4) {
      List<String> inputs = List.of(letters.split(""));
      return Run.file(
          folder,
          "a.trace",
          Source.random(random, 3, inputs, List.of("x", "y", "*")).walks(random, 3, 5));
    }
    StringBuilder text = new StringBuilder();
    words.forEach((word, label) ->
        text.append("?-+".charAt(label)).append(word.replace("", " ")).append('\n'));
    return Run.file(folder, "a.stamina", text.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "auto",
        "ufsa",
        "testable",
        "counting",
        "neural --restarts 2 --epochs 20 --cycles 2"
      })
  void smallAndOddExamples(String learner) {
    Random random = new Random(learner.length());
    Path model = folder.resolve("m.json");
    int learned = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Path examples = examples(random, round);
      Run run =
          Run.fsmith(
              Stream.concat(
                      Stream.of("infer", examples, "-o", model, "--learner"),
                      Stream.of(learner.split(" ")))
                  .toArray());
      assertThat(run.status()).as("round %d: %s", round, run.err()).isNotEqualTo(1);
      if (run.status() == 0) {
        learned++;
        Run check = Run.fsmith("check", model, examples);
        assertThat(check.out() + check.err())
            .as("round " + round)
            .matches("(?s)(consistent|error: nothing was compared).*");
        Run built =
            Run.fsmith(
                "generate",
                model,
                "--name",
                "d",
                "--out",
                folder,
                round % 10 == 0 ? "--report" : "--force");
        assertThat(built.err()).as("round " + round).matches("|(?s)error: counters cannot.*");
      } else if (round % 3 == 0 && round % 5 != 4) {
        throw new AssertionError("accepted words alone were refused: " + run.err());
      }
    }
    assertThat(learned).isGreaterThan(ROUNDS / 3);
  }
}
