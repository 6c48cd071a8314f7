package fsmith.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.check.Replay;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Simulation;
import fsmith.model.Simulator;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import fsmith.support.Tables;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerilogTest {
  private final Fsmith fsmith = new Fsmith();
  @TempDir Path folder;

  private Inference infer(String text) {
    return fsmith.infer(fsmith.parse("examples", text));
  }

  private void assertCleanAndPassing(Design design) {
    List<Path> files = design.write(folder, false);
    Path module = files.getFirst();
    Run quiet = new Run(0, "", "");
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", module)).isEqualTo(quiet);
    assertThat(Run.program(folder, "iverilog", "-g2005", "-Wall", files.get(1), module))
        .isEqualTo(quiet);
    assertThat(Run.program(folder, "vvp", "-n", "a.out").out()).startsWith("PASS");
    String noLatch = "proc; check -assert; select -assert-none t:$*latch* t:$sr";
    assertThat(Run.program(folder, "yosys", "-q", "-p", noLatch, module)).isEqualTo(quiet);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 8, 9, 70})
  void everySizeIsClean(int states) {
    for (boolean moore : new boolean[] {false, true}) {
      String text = ("1/0 ".repeat(states - 1) + "1/1 ").repeat(2);
      Inference inference =
          new Fsmith(Settings.DEFAULT.withMoore(moore)).infer(fsmith.parse("a", text));
      assertThat(inference.machine().size()).isEqualTo(states);
      assertCleanAndPassing(inference.design("counter"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-/0",
        "a/*",
        "--/1 --/0",
        "5/x 25/y 5/y 10/z",
        "1--0----/1? 0-------/00 11111111/?0",
        ".inputs a m{x,y,z} n:number\n"
            + ".outputs k:number s{p,q,r}\n"
            + ".reset r low\n"
            + "1,x,5/7,q -,*,9/1,r",
        "2 3\n1 1 2\n0 2 0 2\n"
      })
  void everyKindOfPortIsClean(String text) {
    assertCleanAndPassing(infer(text).design("ports"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "module | wire | reg",
        "my-fsm | state_q | state_d",
        "9 lives | clk | START",
        "parity | data | parity",
        "top | switch | delete",
        "verilator | logic | TOP",
        "../up | a-b | a_b",
        "{{7*7}} | größe | {%x%}",
        "same | same | same_tb"
      })
  void anyNameGivesAModuleThatCompiles(String name, String input, String output) {
    String text = ".inputs \"%s\"\n.outputs \"%s\"\n1/0 1/1 0/0".formatted(input, output);
    Design design = infer(text).design(name);
    assertCleanAndPassing(design);
    assertThat(design.write(folder, false)).allMatch(file -> file.normalize().startsWith(folder));
    if (name.equals("verilator") || Rounds.of(1) > 1) {
      assertThat(design.simulate(Simulator.VERILATOR).passed()).isTrue();
    }
  }

  @Test
  void symbolsStayText() {
    String text =
        "\"{{ 7*7 }}\"/\"*/ endmodule\" \"{# x\"/\"`define \\\" \"verilator lint_off\"/\"%s\"";
    Design design = infer(text).design("symbols");
    assertCleanAndPassing(design);
    assertThat(design.module()).contains("\"{{ 7*7 }}\"", "\"{# x\"");
  }

  @ParameterizedTest
  @EnumSource(names = {"ICARUS", "VERILATOR"})
  void aLearnedDetectorIsRightOnFreshInput(Simulator simulator) {
    Random random = new Random(simulator.ordinal());
    StringBuilder text = new StringBuilder(Source.DETECTOR.walks(random, 1, 600));
    for (int word = 32; word < 64; word++) {
      text.append(
          Source.DETECTOR.run(
              Integer.toBinaryString(word).chars().skip(1).map(c -> c - '0').toArray()));
    }
    Inference inference = infer(text.toString());
    assertThat(inference.machine().size()).isEqualTo(4);
    Examples fresh = fsmith.parse("fresh", Source.DETECTOR.walks(random, 50, 101));
    assertThat(Replay.mismatches(inference.machine(), fresh)).isEmpty();
    Hdl verilog = Tables.hdl(inference.machine(), fresh, "detector", Hardware.DEFAULT);
    assertThat(Simulators.run(simulator, verilog.module(), verilog.testbench()).report())
        .matches("PASS: 5\\d{3} cycles \\(50 examples, 8 transitions\\)");
  }

  @ParameterizedTest
  @EnumSource(names = {"ICARUS", "VERILATOR"})
  void aBrokenModuleFailsItsTestbench(Simulator simulator) {
    Design design = infer("1/0 1/1 1/0 1/1\n").design("toggle");
    String wrongOutput = design.module().replace("out = 1'b1;", "out = 1'b0;");
    assertThat(Simulators.run(simulator, wrongOutput, design.testbench()))
        .isEqualTo(
            new Simulation(
                simulator,
                false,
                "FAIL at cycle 2 (run 1, an example, step 2): in=1 out=0, expected 1 (care 1)"));
    String wrongGuess = design.module().replace("state_d = START;  // guessed", "out = 1'b1;");
    assertThat(Simulators.run(simulator, wrongGuess, design.testbench()).report())
        .contains("FAIL", "the tour", "in=0 out=1, expected 0");
  }

  @Test
  void expectedValuesComeFromTheExamples() {
    String text = "1/0 ".repeat(2500) + "1/1";
    Hdl verilog =
        Tables.hdl(infer("1/0").machine(), fsmith.parse("other", text), "m", Hardware.DEFAULT);
    assertThat(Simulators.run(Simulator.ICARUS, verilog.module(), verilog.testbench()).report())
        .startsWith("FAIL at cycle 2501 ");
  }

  @Test
  void anIllegalStateLeadsToReset() {
    infer("1/0 1/0 1/1 1/0 1/0 1/1").design("m").write(folder, false);
    Run.file(
        folder,
        "upset.v",
        """
        module upset;
          reg clk = 0;
          m dut(.clk(clk), .rst(1'b0), .in(1'b1), .out());
          initial begin #1 dut.state_q = 3; #1 clk = 1; #1 $display("%0d", dut.state_q); end
        endmodule
        """);
    Run.program(folder, "iverilog", "upset.v", "verilog-out/m.v");
    assertThat(Run.program(folder, "vvp", "a.out").out()).isEqualTo("0\n");
  }
}
