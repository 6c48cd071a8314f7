package fsmith.cli;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.hardware.Harness;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.VerilogModule;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.tools.LiveSimulation;
import fsmith.tools.UserModule;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code refine} describes its oracle with the options of a proof. */
class OracleOptionsTest {
  @TempDir Path folder;
  private Path oracle;
  private Path examples;

  @BeforeEach
  void writeFiles() {
    examples = file(folder, "a.trace", "0/0\n");
    oracle =
        file(
            folder,
            "two.v",
            """
            module other(input clk, input rst, input in, output out);
              assign out = 0;
            endmodule
            // High from the Nth 1 in a row on, or with zeros high from the Nth 0.
            module run #(parameter N = 2) (input clk, input rst, input in, input zeros, output out);
              reg [2:0] n;
              wire hit = in != zeros;
              always @(posedge clk) n <= rst || !hit ? 0 : n + (n != N - 1);
              assign out = hit && n == N - 1;
            endmodule
            """);
  }

  @ParameterizedTest
  @CsvSource({"3, 0, 0 0 1 1 0 0 0 0", "4, 0, 0 0 0 1 0 0 0 0", "3, 1, 0 0 0 0 0 0 1 1"})
  void theResultIsTheChosenModuleWithItsParameterAndTie(int length, int zeros, String outputs) {
    Path model = folder.resolve("model.json");
    Run run = refine("--top=run", "--parameter=N=" + length, "--tie=zeros=" + zeros, "-o=" + model);
    assertThat(run.out()).contains(length + " states, proven minimal", "passes");
    assertThat(fsmith("predict", model, "--input", "1 1 1 1 0 0 0 0").out())
        .isEqualTo(outputs + "\n");
  }

  @Test
  void whatIsLeftUnsaidIsRefusedWithTheOptionThatSaysIt() {
    assertThat(refine().err()).contains("2 top modules", "--top");
    assertThat(refine("--top=run").err()).contains("--tie zeros=VALUE");
    assertThat(refine("--top=run", "--parameter=M=1").err()).contains("no parameter 'M'");
    assertThat(examples).hasContent("0/0");
  }

  @Test
  void aModuleInTwoFilesIsLearnedFromNothingAndItsKeyFromTheProof() {
    Rounds.assumeMore();
    Path top =
        file(
            folder,
            "top.v",
            """
            module top(input clk, input rst_n, input [3:0] key, output open);
              wire [11:0] past;
              history h(clk, !rst_n, key, past);
              reg seen;
              always @(posedge clk) seen <= rst_n && (seen || {past, key} == 16'h5A3C);
              assign open = seen;
            endmodule
            """);
    Path history =
        file(
            folder,
            "history.v",
            """
            module history(input clk, input rst, input [3:0] in, output reg [11:0] past);
              always @(posedge clk) past <= rst ? 0 : {past, in};
            endmodule
            """);
    Path model = folder.resolve("lock.json");
    Run run = fsmith("refine", "--oracle", top, history, "-o", model, "--time-limit", 400);
    assertThat(run.out()).contains("proven: " + top + ", " + history + " implements it");
    assertThat(fsmith("predict", model, "--input", "0101 0101 1010 0011 1100 0000").out())
        .isEqualTo("0 0 0 0 0 1\n");
  }

  @Test
  void aRegisterThatResetLeavesAloneIsLearnedFromPowerUp() {
    Path stage =
        file(
            folder,
            "stage.v",
            """
            module stage(input clk, input rst, input load, input [7:0] in, output reg valid, output reg [7:0] out);
              always @(posedge clk) begin
                valid <= !rst && load;
                if (load) out <= in;
              end
            endmodule
            """);
    Path model = folder.resolve("stage.json");
    assertThat(fsmith("refine", "--oracle", stage, "-o", model).err())
        .contains("each run starts from power-up");
    assertThat(fsmith("predict", model, "--input", "100000101 011111111 000000000").out())
        .endsWith(" 100000101 000000101\n");
  }

  @Test
  void verilatorGivesTheAnswersOfIcarus() {
    VerilogModule module = VerilogModule.of(oracle).withTop("run").withParameter("N", "3");
    Random random = new Random(0);
    List<UserModule.Cycle> cycles =
        IntStream.range(0, 5_000)
            .mapToObj(cycle ->
                new UserModule.Cycle(cycle % 100 == 0, true, Cube.of(2, random.nextInt(4))))
            .toList();
    try (UserModule circuit = new UserModule(module, Instant.MAX)) {
      Harness.attach(circuit, Harness.ports(circuit), Hardware.DEFAULT);
      try (LiveSimulation verilator = circuit.inVerilator(Duration.ofMinutes(1)).orElseThrow()) {
        verilator.play(cycles.subList(0, 1));
        assertThat(verilator.play(cycles.subList(1, 5_000)))
            .isEqualTo(circuit.play(cycles).subList(1, 5_000))
            .contains(Cube.of(1, 1));
      }
    }
  }

  @Test
  void aRefutationThatNoQuestionShowsLowersConfidence() {
    String text =
        "module m(input clk, input rst, input d, output reg q); always @(posedge clk) q <= d;"
            + " endmodule";
    assertThat(
            fsmith("refine", "--oracle", file(folder, "m.v", text), "-o", folder.resolve("m.json"))
                .out())
        .contains("confidence: low", "inputs are not 0 during reset")
        .doesNotContain("proven: ");
  }

  @Test
  void answersOfAModuleThatHasChangedAreRefused() {
    assertThat(refine("--top=run", "--tie=zeros=0", "--budget=200").status()).isZero();
    assertThat(refine("--top=run", "--tie=zeros=1", "--budget=200").err())
        .contains("answers one question in two ways", "--answers");
  }

  @Test
  void theOptionsNeedAnOracle() {
    Run run = fsmith("refine", examples, "--top", "run");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("error: --top does not apply");
  }

  private Run refine(String... options) {
    return fsmith(
        Stream.concat(Stream.of("refine", examples, "--oracle", oracle), Stream.of(options))
            .toArray());
  }
}
