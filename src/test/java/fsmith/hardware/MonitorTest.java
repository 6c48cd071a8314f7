package fsmith.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Language;
import fsmith.model.Machine;
import fsmith.model.Specification;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Tables;
import fsmith.tools.Ghdl;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Monitors beside a module while its testbench runs. */
class MonitorTest {
  private static final Hardware MONITORED = Hardware.DEFAULT.with(Feature.MONITOR);

  @TempDir Path folder;

  /** What is printed, with ALARM wherever the monitor's output is not low before a clock edge. */
  private String watched(String module, String testbench, String monitor) {
    String ports =
        Pattern.compile("(?m)^      \\.(\\w+)\\(")
            .matcher(testbench)
            .results()
            .map(port -> ".%1$s(dut.%1$s), ".formatted(port.group(1)))
            .collect(Collectors.joining());
    String alarm = "if (error !== 1'b0) $display(\"ALARM\");";
    String bench =
        testbench.replace(
            "  task fail;\n    begin",
            "wire error; m_monitor watch(%s.error(error)); always #1 if ($time %% 10 == 9) #0 %s task fail; begin %2$s"
                .formatted(ports, alarm));
    Run.file(folder, "all.sv", String.join("\n", bench, module, "`default_nettype wire", monitor));
    Run compiled = Run.program(folder, "iverilog", "-g2012", "-s", "m_tb", "all.sv");
    assertThat(compiled.status()).as(compiled.out()).isZero();
    return Run.program(folder, "vvp", "-n", "a.out").out();
  }

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itIsSilentOnItsOwnModuleAndCatchesEachMutantThatTheTestbenchDoes(int seed) {
    Random random = new Random(seed * 7919L);
    Machine machine = Tables.random(random, seed % 2 == 0);
    Hardware options = MONITORED;
    for (Feature feature :
        List.of(
            Feature.REGISTERED, Feature.CLOCK_ENABLE, Feature.ASYNC_RESET, Feature.FLAG_ILLEGAL)) {
      options = options.with(feature, random.nextBoolean());
    }
    Hdl right = Tables.hdl(machine, options);
    Hdl other = Tables.hdl(machine, options.with(Language.values()[seed % 3]));
    String text = other.monitor().orElseThrow();
    String monitor = other.language() == Language.VHDL ? Ghdl.synthesised(text, "m_monitor") : text;

    assertThat(watched(right.module(), right.testbench(), monitor))
        .startsWith("PASS")
        .doesNotContain("ALARM");
    for (int round = 0; round < 6; round++) {
      String printed =
          watched(
              Tables.hdl(mutant(machine, random), options).module(), right.testbench(), monitor);

      assertThat(printed.contains("ALARM")).as(printed).isEqualTo(printed.contains("FAIL"));
    }
  }

  private static Machine mutant(Machine machine, Random random) {
    List<State> states = new ArrayList<>(machine.states());
    int state = random.nextInt(states.size());
    List<Transition> own = states.get(state).transitions();
    Transition chosen = own.isEmpty() ? null : own.get(random.nextInt(own.size()));
    int next = random.nextInt(states.size());
    states.set(
        state,
        states
            .get(state)
            .with(old ->
                old.equals(chosen) ? new Transition(old.guard(), next, old.output(), false) : old));
    return new Machine(machine.kind(), machine.ports(), states);
  }

  @Test
  void itMakesNoClaimOnAGuessOrAfterOne() {
    Fsmith fsmith = new Fsmith();
    Design learned = fsmith.infer(fsmith.parse("a", "1/0 1/1 1/0 1/1")).design("m", MONITORED);
    Design other =
        fsmith
            .infer(fsmith.parse("b", "1/0 1/1 1/0 1/1\n0/1 1/1 1/1 0/1 1/1\n1/0 0/1 1/1"))
            .design("m");
    Design wrong = fsmith.infer(fsmith.parse("c", "1/0 1/1 1/1 1/1")).design("m");

    assertThat(watched(other.module(), other.testbench(), learned.monitor().orElseThrow()))
        .startsWith("PASS");
    assertThat(watched(wrong.module(), wrong.testbench(), learned.monitor().orElseThrow()))
        .contains("ALARM", "PASS");
  }

  @ParameterizedTest
  @CsvSource({"a^n b^n, count == 0, count == 1", "101, out = en;, out = 1;"})
  void countersAndPulsesAreWatchedToo(String pattern, String right, String wrong) {
    Design design =
        new Fsmith()
            .infer(Specification.ofPatterns(pattern))
            .design("m", MONITORED.with(Feature.CLOCK_ENABLE));
    String monitor = design.monitor().orElseThrow();

    assertThat(watched(design.module(), design.testbench(), monitor)).startsWith("PASS");
    assertThat(watched(design.module().replace(right, wrong), design.testbench(), monitor))
        .contains("ALARM");
  }

  @Test
  void itsBindLineAttachesItsAssertions() {
    Design design =
        new Fsmith()
            .infer(Specification.ofPatterns("101"))
            .design("m", MONITORED.with(Language.SYSTEMVERILOG));
    design.write(folder, false);

    Run bound =
        Run.program(
            folder,
            "verilator",
            "--xml-only",
            "--assert",
            "-DBIND_M_MONITOR",
            "--top-module",
            "m",
            "verilog-out/m.sv",
            "verilog-out/m_monitor.sv");

    assertThat(bound.out()).isEmpty();
    assertThat(folder.resolve("obj_dir/Vm.xml"))
        .content()
        .contains("m.m_monitor_bound", "out departs from the model");
  }
}
