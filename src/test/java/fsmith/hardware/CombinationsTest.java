package fsmith.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.model.Hardware;
import fsmith.model.Ports;
import fsmith.model.Simulator;
import fsmith.model.Specification;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Tables;
import fsmith.tools.Simulators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of module, under seeded combinations of the options of learning and of hardware. */
class CombinationsTest {
  /** What a module is made from, and the options that suit it beside those that suit all. */
  private record Source(String text, String arguments, String options) {}

  private static final String LEARNED = "--flag-unseen --unseen=free|--unseen=free|--unseen=reset";
  private static final String DETECTOR = "--moore --no-overlap";
  private static final String ALL =
      "--registered --clock-enable --flag-illegal --async-reset|--reset-polarity=low|--no-reset"
          + " --state-names --systemverilog|--language=vhdl|--language=vhdl --monitor"
          + " --encoding=one-hot|--encoding=one-hot|--encoding=gray|--encoding=binary";
  private static final List<Source> SOURCES =
      List.of(
          new Source("1/0 1/1 1/0", "FILE", LEARNED),
          new Source("1/0 0/0 1/1 0/0 0/0 1/0\n0/0 1/0 1/0", "FILE", LEARNED),
          new Source(
              ".inputs en m{x,y,z}\n.outputs k:number s{p,q,r}\n1,x/7,q 0,*/1,r 1,x/2,p 1,z/*,*",
              "FILE",
              LEARNED),
          new Source("a/R b/G b/Y c/Y a/R", "FILE --moore", LEARNED),
          new Source(
              "5 3\n1 0\n0 1 1\n0 2 1 2\n1 3 1 1 1\n1 1 0\n", "FILE", LEARNED + " --flag-known"),
          new Source("1 0 0 1 0 0 1", "FILE", LEARNED),
          new Source(
              "clk,go,q\n0,1,0\n1,1,0\n0,1,1\n1,1,1\n0,0,0\n1,0,0\n", "FILE --outputs=q", LEARNED),
          new Source(
              ".i 2\n.o 2\n0- a b 1-\n11 a c 01\n-1 b c 00\n00 c * -1\n", "FILE", "--flag-unseen"),
          new Source("", "--pattern=p=ab+c --pattern=q=^.*a.", DETECTOR + " --flag-unseen"),
          new Source("", "--pattern=OK\\d --alphabet=data[8]", DETECTOR),
          new Source("abc\ncc\n", "--accept FILE --stream", DETECTOR),
          new Source("", "--pattern=a^n(b|c)^n", "--counter-width=2"));

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(SOURCES.size()));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aModuleIsCleanAndPassesItsOwnTestbench(int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Source source = SOURCES.get(seed % SOURCES.size());
    List<Object> command = new ArrayList<>(List.of("generate", "--name=m", "--out", folder));
    for (String argument : source.arguments.split(" ")) {
      command.add(argument.equals("FILE") ? Run.file(folder, "source", source.text) : argument);
    }
    for (String option : (source.options + " " + ALL).split(" ")) {
      String[] choices = option.split("\\|");
      if (random.nextBoolean()) {
        command.add(choices[random.nextInt(choices.length)]);
      }
    }
    if (random.nextInt(6) == 0) {
      command.add("--optimize=area");
      command.add(random.nextBoolean() ? "--keep-recovery" : "--force");
    }
    boolean vhdl = command.contains("--language=vhdl");
    command.add(vhdl ? "--simulate=ghdl" : "--simulate=icarus");

    Run run = Run.fsmith(command.toArray());

    assertThat(run.out() + run.err()).as("%s", command).contains(": PASS");
    try (Stream<Path> modules = Files.list(folder.resolve("verilog-out"))) {
      for (Path module : modules.toList()) {
        Run lint =
            vhdl
                ? Run.program(folder, "ghdl", "-a", "--std=08", module)
                : Run.program(folder, "verilator", "--lint-only", "-Wall", module);
        assertThat(lint.out()).as("%s", command).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1/0 1/1 1/0, --registered", "1/0 1/1 0/- 0/-, --force"})
  void aStateThatIsLeftToSynthesisMayBeIllegal(String trace, String option) {
    Run run =
        Run.fsmith(
            "generate",
            Run.file(folder, "a.trace", trace),
            "--name=m",
            "--out",
            folder,
            "--unseen=free",
            "--flag-illegal",
            option,
            "--simulate=icarus");
    assertThat(run.out()).contains("icarus: PASS");
  }

  @ParameterizedTest
  @CsvSource({"my clk, wire", "en, in", "m, m", "1st*/, sys.rst[0]", "state_q, START"})
  void anyNamesOfClockAndResetGiveLegalVerilog(String clock, String reset) {
    Inference detector = new Fsmith().infer(Specification.ofPatterns("101"));
    Ports ports = detector.machine().ports().withClock(clock, false).withReset(reset, true);
    Hardware options = Hardware.DEFAULT.with(Hardware.Feature.CLOCK_ENABLE);
    Hdl verilog = Tables.hdl(detector.machine().on(ports), detector.examples(), "m", options);
    assertThat(Simulators.run(Simulator.ICARUS, verilog.module(), verilog.testbench()).report())
        .startsWith("PASS");
  }

  @ParameterizedTest
  @CsvSource({
    "--counter-width=16, this module has no counter",
    "--flag-known, only an acceptor has a verdict to be known",
    "--templates=FOLDER, testbench.v.j2 or verilog.syntax in this folder",
    "--simulate=ghdl, ghdl does not simulate Verilog",
    "--state-name=IDLE=A, there is no state 'IDLE' to rename",
    "--state-name=START=wire, a state cannot be called 'wire' in Verilog"
  })
  void anOptionThatCannotApplyIsRefused(String option, String cause) {
    Run.file(folder, "counters.v.j2", "");
    Run run =
        Run.fsmith(
            "generate",
            "--pattern=101",
            "--name=m",
            "--out",
            folder,
            option.replace("FOLDER", folder.toString()));
    assertThat(run.err()).contains(cause);
    assertThat(run.status()).isEqualTo(2);
    assertThat(folder.resolve("verilog-out")).doesNotExist();
  }
}
