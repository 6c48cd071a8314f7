package fsmith.rtl;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.format.json.ModelJson;
import fsmith.model.Circuit;
import fsmith.support.Circuits;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Stored circuits: the evaluator against real simulators, and what a file may not say. */
class CircuitTest {
  private static final Path TIMER = Path.of("examples/timer.json");

  @TempDir Path folder;

  static IntStream provenSeeds() {
    return IntStream.rangeClosed(1, Rounds.of(1));
  }

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomCircuitIsStoredWholeAndSimulatesAsItIsEvaluated(int seed) {
    Random random = new Random(seed * 7919L);
    Circuit circuit = Circuits.random(random);
    Path file = Run.file(folder, "c.json", ModelJson.write(circuit, false));
    String language = List.of("vhdl", "verilog", "vhdl", "systemverilog").get(seed % 4);
    String simulator = language.equals("vhdl") ? "ghdl" : "icarus";
    List<Object> command =
        new ArrayList<>(
            List.of(
                "generate",
                file,
                "--name=m",
                "--out",
                folder,
                "--language",
                language,
                "--simulate",
                simulator));
    for (String option :
        List.of(
            "--clock-enable",
            "--registered",
            "--encoding=one-hot",
            any(random, "--no-reset", "--async-reset"))) {
      if (random.nextInt(3) == 0) {
        command.add(option);
      }
    }

    Run run = Run.fsmith(command.toArray());

    assertThat(new Fsmith().load(file)).isEqualTo(circuit);
    assertThat(run.out() + run.err()).as("%s", command).contains(simulator + ": PASS");
  }

  @ParameterizedTest
  @MethodSource("provenSeeds")
  void aRandomCircuitsModuleIsProven(int seed) {
    Circuit circuit = Circuits.random(new Random(seed * 104_729L));
    Path file = Run.file(folder, "c.json", ModelJson.write(circuit, false));
    Run.fsmith(
        "generate",
        file,
        "--name=m",
        "--out",
        folder,
        seed % 2 == 0 ? "--encoding=gray" : "--encoding=searched");

    Run run = Run.fsmith("check", file, folder.resolve("verilog-out/m.v"));

    assertThat(run.out() + run.err()).startsWith("proven");
  }

  @Test
  void lowConfidenceIsStoredWithACircuitAndRefusesItsModule() throws IOException {
    String doubt =
        "{\"low_confidence\": {\"cause\": \"few_examples\", \"steps\": 5000, \"reason\": \"why\"},";
    Path copy = folder.resolve("copy.json");
    Run.fsmith(
        "infer",
        Run.file(folder, "c.json", Files.readString(TIMER).replaceFirst("\\{", doubt)),
        "-o",
        copy);

    Run run = Run.fsmith("generate", copy, "--name=m", "--out", folder);

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).contains("confidence: low; why");
  }

  private static String any(Random random, String one, String other) {
    return random.nextBoolean() ? one : other;
  }

  @Test
  void aStoredTimerIsPredictedCheckedAndBuilt() {
    Path right = Run.file(folder, "right.trace", "1/0 0/1 0/1 1/1 0/1 0/0");
    Path wrong = Run.file(folder, "wrong.trace", "1/0 0/1 0/1 1/1 0/1 0/1");

    assertThat(Run.fsmith("predict", TIMER, "--input", "0 1 0 0 0 0 0").out())
        .isEqualTo("0 0 1 1 1 1 0\n");
    assertThat(Run.fsmith("check", TIMER, right).status()).isZero();
    assertThat(Run.fsmith("check", TIMER, wrong).out()).contains("step 6, input 0: expected 1");
    assertThat(
            Run.fsmith("generate", TIMER, right, "--name=m", "--out", folder, "--simulate=icarus")
                .out())
        .contains("circuit: 2 control states, 1 register and 0 memories", "PASS");
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", "verilog-out/m.v").out())
        .isEmpty();
    assertThat(Run.fsmith("infer", TIMER, "-o", folder.resolve("t.dot")).err())
        .contains("a circuit is no flat machine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"next\": \"count_d\" | \"next\": \"count\" | there is no signal 'count'",
        "\"next\": \"count_d\" | \"next\": \"start\" | expected a term of width 8 for 'count_q'",
        "\"add\", \"count_q\" | \"add\", \"start\" | the wrong number, widths or signs",
        "\"add\", \"count_q\" | \"add\", \"count_d\" | depends on itself within a cycle",
        "\"name\": \"count_q\", \"reset\" | \"name\": \"count_d\", \"reset\" | 'count_d' has two"
            + " drivers",
        "\"if\": \"start\" | \"if\": \"state_q\" | a state is used other than in a test",
        "[\"state\", \"WAIT\"] | [\"state\", \"RUN\"] | there is no state 'RUN'",
        "8, \"3\" | 8, \"300\" | 300 does not fit",
        "8, \"3\" | 8, \"x\" | no digits of that radix"
      })
  void aFaultInAStoredCircuitIsNamed(String right, String wrong, String cause) throws IOException {
    String text = Files.readString(TIMER);
    assertThat(text).contains(right);

    Run run = Run.fsmith("infer", Run.file(folder, "c.json", text.replace(right, wrong)));

    assertThat(run.err()).contains(cause);
    assertThat(run.status()).isEqualTo(2);
  }
}
