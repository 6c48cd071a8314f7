package fsmith.cli;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Question;
import fsmith.Refinement;
import fsmith.Teacher;
import fsmith.model.Ambiguity;
import fsmith.support.BruteForce;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AmbiguityTest {
  private static final List<String> BITS = List.of("0", "1");

  @TempDir Path folder;

  /** The distinct behaviours among all complete tables of a size that give the examples. */
  private static int behaviours(String text, int states) {
    Set<String> behaviours = new HashSet<>();
    for (int code = 0; code < Math.pow(2 * states, 2 * states); code++) {
      Source table = new Source(new int[states][2], new String[states][2], BITS);
      for (int entry = 0, rest = code; entry < 2 * states; entry++, rest /= 2 * states) {
        table.next()[entry / 2][entry % 2] = rest % (2 * states) / 2;
        table.output()[entry / 2][entry % 2] = BITS.get(rest % 2);
      }
      if (text.lines().allMatch(line -> table.run(inputs(line)).strip().equals(line))) {
        behaviours.add(table.walks(new Random(0), 200, 6));
      }
    }
    return behaviours.size();
  }

  private static int[] inputs(String line) {
    return IntStream.range(0, (line.length() + 1) / 4)
        .map(at -> line.charAt(4 * at) - '0')
        .toArray();
  }

  @Test
  void uniquenessAndWitnessesAgreeWithBruteForce() {
    Random random = new Random(1);
    Fsmith fsmith = new Fsmith();
    int unique = 0;
    for (int round = 0; round < Rounds.of(30); round++) {
      String text = Source.random(random, 3, BITS, BITS).walks(random, 1 + random.nextInt(2), 9);
      Inference inference = fsmith.infer(fsmith.parse("a", text));
      int states = inference.machine().size();
      assertThat(inference.unique()).as(text).isEqualTo(behaviours(text, states) == 1);
      assertThat(inference.ambiguities().isEmpty()).as(text).isEqualTo(inference.unique());
      for (Ambiguity ambiguity : inference.ambiguities()) {
        String witness =
            String.join("/? ", new Question(1, inference.machine(), ambiguity).inputs());
        assertThat(BruteForce.fewestStates(text + witness + "/" + ambiguity.theirs(), false))
            .isEqualTo(states);
      }
      unique += inference.unique() ? 1 : 0;
    }
    assertThat(unique).isBetween(Rounds.of(2), Rounds.of(28));
  }

  @Test
  void refineReachesTheDetectorFromOneExample() {
    Path examples = file(folder, "a.trace", "1/0 0/0 1/0 1/1");
    Path model = folder.resolve("model.json");
    assertThat(
            fsmith("refine", examples, "--oracle", "examples/detect_1011_oracle.v", "-o", model)
                .out())
        .contains("4 states, proven minimal", "settled", "passes the conformance test");
    Path fresh = file(folder, "fresh.trace", Source.DETECTOR.walks(new Random(1), 100, 30));
    assertThat(fsmith("check", model, fresh, examples).status()).isZero();
  }

  @Test
  void theConformanceTestFindsWhatOneMoreStateCannot() {
    Path oracle =
        file(
            folder,
            "run.v",
            """
            module run(input clk, input rst_n, input d, output y);
              reg [2:0] n;
              always @(posedge clk) n <= !rst_n || !d ? 0 : n + (n != 6);
              assign y = n == 6 && d;
            endmodule
            """);
    assertThat(fsmith("refine", file(folder, "a.trace", "1/0 0/0"), "--oracle", oracle).out())
        .contains("7 states, proven minimal", "passes");
  }

  @Test
  void aTeacherWhoGivesAllOutputsSettlesTheDetectorInTwelveQuestions() {
    Teacher teacher =
        question -> {
          int[] inputs = question.inputs().stream().mapToInt(Integer::parseInt).toArray();
          return Optional.of(
              Arrays.stream(Source.DETECTOR.run(inputs).strip().split(" "))
                  .map(step -> step.substring(2))
                  .toList());
        };
    Refinement result =
        new Fsmith().refine(List.of(file(folder, "a.trace", "1/0 0/0 1/0 1/1")), teacher, 12);
    assertThat(result.ending()).isEqualTo(Refinement.Ending.SETTLED);
    assertThat(result.inference().machine().size()).isEqualTo(4);
  }

  @Test
  void typedAnswersAreAppendedAndBadOnesAskedAgain() {
    Path examples = file(folder, "a.trace", "# mine\r\n1/1");
    Run run = Run.typing("banana\n0\n", "refine", examples);
    assertThat(run.err()).contains("'banana' does not fit");
    assertThat(run.out()).contains("stopped", "1 question");
    assertThat(examples).content().isEqualTo("# mine\r\n1/1\r\n0/0\r\n");
  }

  @Test
  void answersAboutWordsGoIntoAFileBesideThem() {
    Path words = file(folder, "a.abbadingo", "2 2\n1 0\n0 1 1\n");
    Run.typing("1\n", "refine", words);
    assertThat(words).hasContent("2 2\n1 0\n0 1 1\n");
    assertThat(fsmith("infer", words, words + ".answers.trace").out())
        .contains("acceptor", "3 words");
  }

  @Test
  void aSeriesIsContinuedAndGenerated() {
    Path series = file(folder, "coin.trace", "H T T H T T H");
    assertThat(fsmith("predict", series, "--next", 4).out()).isEqualTo("T T H T\n");
    assertThat(
            fsmith(
                    "generate",
                    series,
                    "--name",
                    "coin",
                    "--out",
                    folder,
                    "--simulate",
                    "icarus,verilator")
                .status())
        .isZero();
    assertThat(fsmith("infer", file(folder, "t.trace", "My title\n1/0")).err())
        .contains("1:1: error: step 'My' has no '/'");
  }
}
