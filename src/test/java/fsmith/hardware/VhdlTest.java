package fsmith.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.model.Encoding;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Language;
import fsmith.model.Machine;
import fsmith.model.Simulator;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Tables;
import fsmith.tools.Ghdl;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class VhdlTest {
  private static final Hardware VHDL = Hardware.DEFAULT.with(Language.VHDL);

  private final Fsmith fsmith = new Fsmith();

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anEntityPassesItsTestbenchAndIsProvenAfterSynthesis(int seed) {
    Random random = new Random(seed * 7919L);
    Machine machine = Tables.random(random, seed % 2 == 0);
    Hardware options = VHDL.with(Encoding.values()[seed % 4]);
    for (Feature feature :
        List.of(
            Feature.REGISTERED, Feature.CLOCK_ENABLE, Feature.ASYNC_RESET, Feature.STATE_NAMES)) {
      options = options.with(feature, random.nextBoolean());
    }
    Hdl hdl = Tables.hdl(machine, options);

    assertThat(Simulators.run(Simulator.GHDL, hdl.module(), hdl.testbench()).report())
        .as(hdl.module())
        .startsWith("PASS");
    Path gates = Run.file(folder, "gates.v", Ghdl.synthesised(hdl.module(), "m"));
    assertThat(fsmith.disprove(machine, gates, options.with(Language.VERILOG)))
        .as(hdl.module())
        .isEmpty();
  }

  @Test
  void aBrokenEntityFailsItsTestbench() {
    Design design = fsmith.infer(fsmith.parse("a", "1/0 1/1 1/0 1/1")).design("toggle", VHDL);
    String wrong = design.module().replace("out_o <= '0';", "out_o <= '1';");

    assertThat(Simulators.run(Simulator.GHDL, wrong, design.testbench()).report())
        .isEqualTo(
            "FAIL at cycle 1 (run 1, an example, step 1): in_i=1 out_o=1, expected 0 (care 1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "entity | signal | buffer",
        "_a__b_ | data | DATA",
        "9 lives | Clk | start",
        "work | unsigned | std_logic",
        "{{7*7}} | größe | -- x",
        "dut | state_Q | line"
      })
  void anyNameGivesAnEntityThatRuns(String name, String input, String output) {
    String text = ".inputs \"%s\"\n.outputs \"%s\"\n1/0 1/1 0/0".formatted(input, output);
    Design design = fsmith.infer(fsmith.parse("a", text)).design(name, VHDL);

    assertThat(design.simulate(Simulator.GHDL).report()).as(design.module()).startsWith("PASS");
  }

  @Test
  void itIsWrittenWhereTheManualSaysAndSynthesised() {
    Object[] command = {
      "generate", "--pattern=1011", "--name=d", "--out", folder, "--language=vhdl", "--synthesize"
    };

    assertThat(Run.fsmith(command).out()).contains("2 flip-flops");
    assertThat(Run.fsmith(command).status()).as("its own files are replaced").isZero();
    assertThat(folder.resolve("verilog-out/d.vhd")).exists();
    assertThat(folder.resolve("testbenches/d_tb.vhd")).exists();
  }
}
