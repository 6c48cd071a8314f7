package fsmith.pipeline;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Method;
import fsmith.Settings;
import fsmith.check.Replay;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Transition;
import fsmith.model.UnavailableException;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfidenceTest {
  private static final List<String> BITS = List.of("0", "1");

  @TempDir Path folder;

  private Path trace(String text) {
    return file(folder, "in.trace", text);
  }

  private static String bits(long value, int width) {
    return Cube.of(width, value & ((1L << width) - 1)).toString();
  }

  /** Runs of a circuit, given as its step for each cycle of a run. */
  private static String runs(int count, int length, Supplier<IntFunction<String>> circuit) {
    StringBuilder text = new StringBuilder();
    for (int run = 0; run < count; run++) {
      text.append(
              IntStream.range(0, length).mapToObj(circuit.get()).collect(Collectors.joining(" ")))
          .append('\n');
    }
    return text.toString();
  }

  private static String coinFlips(int steps) {
    Random random = new Random(1);
    return runs(1, steps, () -> cycle -> random.nextInt(2) + "/" + random.nextInt(2));
  }

  /** Five states in a ring, each of which waits for another bit of a bus. */
  private static String ring(int width, int varied, int count, int length) {
    Random random = new Random(2);
    return ".inputs d["
        + width
        + "]\n.outputs y[3]\n"
        + runs(
            count,
            length,
            () -> {
              int[] state = {0};
              return cycle -> {
                int value = random.nextInt(1 << varied);
                String step = bits(value, width) + "/" + bits(state[0], 3);
                state[0] = (state[0] + (value >> state[0] & 1)) % 5;
                return step;
              };
            });
  }

  @Test
  void aMachineThatPredictsHeldOutStepsHasHighConfidence() {
    Path examples = trace(Source.DETECTOR.walks(new Random(1), 1, 3000));

    assertThat(fsmith("infer", examples).out())
        .contains("  confidence: high; it predicted all 300 held-out steps\n");
    assertThat(fsmith("infer", examples, "--json").out())
        .contains("\"confidence\": \"high\"", "\"doubt\": \"none\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "exact", "merge", "choi", "neural"})
  void fewExamplesAreUntestedWithEveryLearner(String learner) {
    Run run = fsmith("infer", trace("0/0 1/1 1/0 0/0 1/1 0/1 0/1 1/0"), "--learner", learner);

    assertThat(run.out()).contains("  confidence: untested; there are too few examples to tell\n");
  }

  @Test
  void copiesOfATraceAreNoTestOfIt() {
    String once = Source.DETECTOR.walks(new Random(1), 1, 12);

    assertThat(fsmith("infer", trace(once.repeat(200))).out()).contains("confidence: untested");
  }

  @Test
  void aPatternHasNoConfidence() {
    assertThat(fsmith("infer", "--pattern", "1011").out()).doesNotContain("confidence");
  }

  @Test
  void aMemorisedModuleIsWrittenOnlyByForceAndItsDoubtSurvivesSaving() {
    Path examples = trace(coinFlips(1500));
    Path module = folder.resolve("verilog-out/m.v");
    for (String ending : List.of("json", "dot", "kiss2")) {
      Path model = folder.resolve("m." + ending);
      assertThat(fsmith("infer", examples, "--learner", "merge", "-o", model).out())
          .contains("confidence: low");

      Run refused = fsmith("generate", model, "--name", "m", "--out", folder, "--time-limit", "1");

      assertThat(refused.status()).as(ending).isEqualTo(3);
      assertThat(refused.err())
          .contains("no module is written, with confidence: low; it has memorised its examples");
      assertThat(module).doesNotExist();
    }
    Inference inference =
        new Fsmith(Settings.DEFAULT.withMethod(Method.MERGE)).infer(List.of(examples));
    assertThatThrownBy(() -> inference.design("m").write(folder, false))
        .isInstanceOf(UnavailableException.class);
    assertThat(
            fsmith(
                    "generate",
                    examples,
                    "--learner",
                    "merge",
                    "--name",
                    "m",
                    "--out",
                    folder,
                    "--force")
                .status())
        .isZero();
    assertThat(module).exists();
  }

  @Test
  void aPlainSeriesIsNeverRefused() {
    Random random = new Random(1);
    Path series = trace(runs(1, 1100, () -> cycle -> random.nextBoolean() ? "H" : "T"));

    Run run = fsmith("generate", series, "--name", "m", "--out", folder);

    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("confidence: low");
  }

  @Test
  void aLookupTableOnAWideBusIsNotTakenForACircuit() {
    Random random = new Random(1);
    Path examples =
        trace(runs(1, 2000, () -> cycle -> bits(random.nextLong(), 60) + "/" + random.nextInt(2)));

    Run run = fsmith("infer", examples, "--learner", "merge", "--json");

    assertThat(run.out())
        .contains(
            "\"states\": 1,",
            "\"confidence\": \"low\"",
            "\"unique\": false",
            "each guard is widened");
  }

  @Test
  void aDataRegisterIsNamedAsTheCause() {
    Random random = new Random(1);
    String text =
        runs(
            4,
            1000,
            () -> {
              int[] held = {0};
              return cycle -> {
                String output = bits(held[0], 8);
                held[0] = random.nextInt(256);
                return bits(held[0], 8) + "/" + output;
              };
            });

    Run run = fsmith("infer", trace(".inputs d[8]\n.outputs q[8]\n" + text), "--learner", "merge");

    assertThat(run.out()).containsPattern("confidence: low; .* a data bus or a counter, 'q'");
  }

  @Test
  void aTimerIsNamedAsTheCause() {
    Random random = new Random(1);
    String text =
        runs(
            4,
            2000,
            () -> {
              int[] left = {0};
              return cycle -> {
                int start = random.nextInt(8) == 0 ? 1 : 0;
                String step = start + "/" + (left[0] > 0 ? 1 : 0);
                left[0] = left[0] > 0 ? left[0] - 1 : 200 * start;
                return step;
              };
            });

    Run run = fsmith("infer", trace(text), "--learner", "merge");

    assertThat(run.out()).containsPattern("confidence: low; .* a timer of about 200 cycles");
  }

  @Test
  void doubtSurvivesAStreamAPriorAndFreeGuesses() {
    Random random = new Random(3);
    Set<String> words = new TreeSet<>();
    while (words.size() < 90) {
      words.add(String.join(" ", bits(random.nextInt(), 8).split("")));
    }
    String text =
        words.stream()
            .map(word -> random.nextInt(2) + " 8 " + word + "\n")
            .collect(Collectors.joining("", "90 2\n", ""));
    Path examples = file(folder, "w.abbadingo", text);
    Path prior =
        file(
            folder,
            "p.dot",
            "digraph { __start0 -> a; a [style=dashed]; b [style=dashed]; a -> b [label=0] }");

    for (List<Object> more :
        List.<List<Object>>of(
            List.of("--stream"), List.of("--prior", prior), List.of("--unseen", "free"))) {
      Object[] command =
          Stream.concat(Stream.of("infer", examples, "--learner", "merge", "--json"), more.stream())
              .toArray();
      assertThat(fsmith(command).out())
          .as("%s", more)
          .contains("\"confidence\": \"low\"", "\"unique\": false", "\"proven_minimal\": false");
    }
  }

  @Test
  void inputsThatWereNeverSeenLeaveAFreeMachineAmbiguous() {
    assertThat(fsmith("infer", trace("01/0 10/1"), "--unseen", "free", "--json").out())
        .contains("\"unique\": false");
  }

  @Test
  void bitsThatNeverVaryAreNotSaidToMakeNoDifference() {
    Path model = folder.resolve("m.json");

    Run run = fsmith("infer", trace(ring(8, 6, 30, 100)), "-o", model);

    assertThat(run.out())
        .contains("  makes no difference: d[5]\n", "  never varied in the examples: d[7:6];");
    assertThat(fsmith("predict", model, "--input", "00000001 00000000").err()).isEmpty();
    assertThat(fsmith("predict", model, "--input", "10000001 00000000").err())
        .contains("rests on a guess");
    assertThat(fsmith("generate", model, "--name", "m", "--out", folder, "--flag-unseen").status())
        .isZero();
    file(
        folder,
        "tb.v",
        """
        module tb;
          reg clk = 0, rst = 1; reg [7:0] d = 0; wire unseen;
          m unit(.clk(clk), .rst(rst), .d(d), .y(), .unseen(unseen));
          initial begin
            #1 clk = 1; #1 rst = 0; d = 8'h21; #1 $write(unseen); d = 8'h41; #1 $write(unseen);
          end
        endmodule
        """);
    Run.program(folder, "iverilog", "-o", "tb", "tb.v", "verilog-out/m.v");
    assertThat(Run.program(folder, "vvp", "-n", "tb").out()).isEqualTo("01");
  }

  @ParameterizedTest
  @CsvSource({"2000, 100", "1, 200000"})
  void muchDataGivesTheMachineThatLittleGives(int count, int length) {
    Rounds.assumeMore();
    Inference inference =
        new Fsmith(Settings.DEFAULT.withTimeLimit(Duration.ofMinutes(2)))
            .infer(List.of(trace(ring(16, 16, count, length))));

    assertThat(inference.machine().size()).isEqualTo(5);
    assertThat(inference.machine().transitions()).hasSize(10).noneMatch(Transition::guessed);
    assertThat(inference.confidence().orElseThrow().level()).isEqualTo(Confidence.Level.HIGH);
  }

  @Test
  void aFewStepsOnThousandsOfBitsGiveAFewGuards() {
    String zeros = "0".repeat(2048);

    Inference inference =
        new Fsmith().infer(List.of(trace(zeros + "/0 " + "1".repeat(2048) + "/1 " + zeros + "/1")));

    assertThat(inference.machine().transitions()).hasSizeLessThan(5);
    assertThat(inference.unique()).isFalse();
  }

  @Test
  void eachStateWaitsOnlyOnThePortsThatItsExamplesNeed() {
    Path model = folder.resolve("m.json");
    String text =
        """
        .inputs start grant ack
        .outputs phase
        0,0,0/idle 1,0,0/idle 0,0,0/ask 0,1,0/ask 0,1,0/read 0,1,1/read 0,0,0/done 0,0,0/idle
        """;
    fsmith("infer", trace(text), "--moore", "-o", model);

    assertThat(fsmith("predict", model, "--input", "011 111 101 110 100 001 111 000").out())
        .isEqualTo("idle idle ask ask read read done idle\n");
  }

  @Test
  void anOutputThatNoQuestionChangesIsNotSignedOff() {
    Path watchdog =
        file(
            folder,
            "dog.v",
            """
            module dog(input clk, input rst, input kick, output bark);
              reg [15:0] count;
              always @(posedge clk) count <= rst || kick ? 0 : count + 1;
              assign bark = count == 50000;
            endmodule
            """);

    Run run =
        fsmith(
            "refine",
            trace(".inputs kick\n.outputs bark\n0/0 1/0\n"),
            "--oracle",
            watchdog,
            "--budget",
            5000);

    assertThat(run.out()).contains("confidence: low; no question or test changed 'bark'");
  }

  @Test
  void highConfidenceIsBorneOutAndAWrongMachineIsDoubted() {
    Set<Confidence.Level> seen = new HashSet<>();
    for (int seed = 0; seed < 24; seed++) {
      Random random = new Random(seed);
      Source source = Source.random(random, 10 + 4 * seed, BITS, BITS);
      Fsmith fsmith = new Fsmith(Settings.DEFAULT.withMethod(Method.MERGE));
      Inference inference = fsmith.infer(fsmith.parse("a.trace", source.walks(random, 100, 20)));
      Examples fresh = fsmith.parse("b.trace", source.walks(random, 500, 20));
      double error = (double) Replay.mismatches(inference.machine(), fresh).size() / fresh.steps();
      Confidence confidence = inference.confidence().orElseThrow();

      assertThat(confidence.isLow() || error < 0.01)
          .as("seed %s: %s, %s", seed, error, confidence)
          .isTrue();
      assertThat(confidence.isLow() && error == 0).as("seed %s: %s", seed, confidence).isFalse();
      seen.add(confidence.level());
    }
    assertThat(seen).contains(Confidence.Level.HIGH, Confidence.Level.LOW);
  }
}
