package fsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Learns ordinary controllers from a dump, and puts the generated modules in their place. */
class ControllersTest {
  private static final Path SOURCES = Path.of("examples/controllers").toAbsolutePath();
  private static final List<String> NAMES =
      List.of("framer", "arbiter", "debouncer", "hdlc", "parser");

  @TempDir static Path folder;
  private static String fresh;

  @BeforeAll
  static void record() throws IOException {
    fresh = simulate("", "+seed=2");
    simulate("", "+seed=1");
    Files.move(folder.resolve("dump.vcd"), folder.resolve("taught.vcd"));
  }

  private static String simulate(String replaced, String seed) {
    List<Object> command = new ArrayList<>(List.of("iverilog", SOURCES.resolve("record.v")));
    NAMES.forEach(name ->
        command.add(
            (name.equals(replaced) ? folder.resolve("verilog-out") : SOURCES)
                .resolve(name + ".v")));
    assertThat(Run.program(folder, command.toArray()).status()).isZero();
    return Run.program(folder, "vvp", "-n", "a.out", seed, "+print").out();
  }

  @ParameterizedTest
  @CsvSource({
    "framer, rx, 'shift,done,error', 20 states",
    "arbiter, req, grant, 8 states",
    "debouncer, button, 'level,pressed', 10 states",
    "hdlc, line, 'flag,abort,stuffed', 8 states",
    "parser, data, complete, 'makes no difference: data[7:4], data[2:0]'"
  })
  void theModuleMatchesTheOriginalOnFreshStimuli(
      String name, String inputs, String outputs, String summary) {
    Rounds.assume(name.equals("framer") || name.equals("hdlc") ? 0 : 1, 2);
    Run run =
        Run.fsmith(
            "generate",
            folder.resolve("taught.vcd"),
            "--name",
            name,
            "--out",
            folder,
            "--reset",
            "record.rst",
            "--inputs",
            inputs,
            "--outputs",
            outputs,
            "--time-limit",
            60);
    assertThat(run.out()).as(run.err()).contains(summary, "confidence: high");
    assertThat(fresh.lines().distinct().count()).isGreaterThan(50);
    assertThat(simulate(name, "+seed=2").equals(fresh)).isTrue();
  }
}
