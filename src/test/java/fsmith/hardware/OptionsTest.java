package fsmith.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.model.Encoding;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Simulator;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import fsmith.tools.Ice40;
import fsmith.tools.Simulators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded combinations of the hardware options, in the linters, the simulators and the prover. */
class OptionsTest {
  private static final List<String> SOURCES =
      List.of(
          "1/0 0/0 1/0 1/1 0/0 1/0 1/1 1/0 0/0 0/0\n0/0 0/0 1/0 1/0 0/0 1/0 1/1",
          ".inputs a m{x,y,z}\n"
              + ".outputs k:number s{p,q,r}\n"
              + "1,x/7,q 0,y/1,r 1,x/2,p 1,x/7,q 1,x/3,q 1,x/3,p",
          "5 2\n1 0\n0 1 1\n0 2 1 1\n1 3 1 1 1\n1 1 0\n",
          "1/1 0/0",
          ".i 2\n.o 2\n0- a b 1-\n11 a c 01\n-1 b c 00\n-0 b a 10\n1- c a 11\n00 c c -1\n");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(5));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyCombinationIsCleanPassesAndIsProven(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Set<Feature> features = new HashSet<>();
    for (Feature feature : Feature.values()) {
      if (!Set.of(Feature.FLAG_KNOWN, Feature.VHDL, Feature.NO_RESET, Feature.MONITOR)
              .contains(feature)
          && random.nextInt(feature == Feature.SMALL ? 4 : 2) == 0) {
        features.add(feature);
      }
    }
    Hardware options =
        new Hardware(
            Encoding.values()[(seed + seed / SOURCES.size()) % Encoding.values().length],
            features,
            Optional.of(random.nextBoolean()),
            Optional.empty());
    Fsmith fsmith = new Fsmith();
    Inference inference =
        fsmith.infer(List.of(Run.file(folder, "source", SOURCES.get(seed % SOURCES.size()))));
    Design design = inference.design("m", options);
    List<Path> files = design.write(folder, false);
    Run quiet = new Run(0, "", "");
    String language = options.has(Feature.SYSTEM_VERILOG) ? "-g2012" : "-g2005";
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", files.getFirst()))
        .as(design.module())
        .isEqualTo(quiet);
    Run icarus = Run.program(folder, "iverilog", language, "-Wall", files.get(1), files.get(0));
    assertThat(icarus.status()).isZero();
    // Icarus says that it makes always_comb sensitive to a whole bus, which is harmless.
    assertThat((icarus.out() + icarus.err()).lines())
        .as(design.module())
        .allMatch(line -> line.contains("constant selects in always_*"));
    for (Simulator simulator :
        Rounds.includes(seed, 8)
            ? List.of(Simulator.ICARUS, Simulator.VERILATOR)
            : List.of(Simulator.ICARUS)) {
      assertThat(design.simulate(simulator).report()).as(design.module()).startsWith("PASS");
    }
    assertThat(fsmith.disprove(inference.machine(), files.getFirst(), options))
        .as(design.module())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "binary, 2, ''",
    "gray, 2, ''",
    "one-hot, 3, ''",
    "searched, 2, ''",
    "one-hot, 3, --optimize=area"
  })
  void everyIllegalStateIsFlaggedAndLeadsToReset(String encoding, int bits, String goal) {
    Path examples = Run.file(folder, "a.trace", "1/0 1/0 1/1 1/0 1/0 1/1");
    Run.fsmith(
        "generate",
        examples,
        "--name",
        "m",
        "--out",
        folder,
        "--flag-illegal",
        "--keep-recovery",
        "--encoding",
        encoding,
        goal.isEmpty() ? "--force" : goal);
    Run.file(
        folder,
        "upset.v",
        """
        module upset;
          reg clk = 0, legal;
          integer code;
          m dut(.clk(clk), .rst(1'b0), .in(1'b1), .out(), .illegal());
          initial for (code = 0; code < %d; code = code + 1) begin
            #1 dut.state_q = code;
            #1 legal = !dut.illegal;
            clk = 1;
            #1 clk = 0;
            $write("%%s", legal ? "L" : dut.state_q == dut.START ? "r" : "x");
          end
        endmodule
        """
            .formatted(1 << bits));
    Run.program(folder, "iverilog", "upset.v", "verilog-out/m.v");
    assertThat(Run.program(folder, "vvp", "a.out").out()).hasSize(1 << bits).matches("r*(Lr*){3}");
  }

  @ParameterizedTest
  @CsvSource({"CLOCK_ENABLE, 'else if (en)', else", "ASYNC_RESET, ' or posedge rst', ''"})
  void theTestbenchNoticesALostOption(Feature feature, String text, String instead) {
    Design design =
        new Fsmith()
            .infer(List.of(Path.of("examples/detect_1011.trace")))
            .design("m", Hardware.DEFAULT.with(feature));
    assertThat(
            Simulators.run(
                    Simulator.ICARUS, design.module().replace(text, instead), design.testbench())
                .report())
        .startsWith("FAIL at");
  }

  @Test
  void aUsersTemplateReplacesTheBundledOne() throws IOException {
    Object[] command = {
      "generate", "examples/parity.trace", "--name", "m", "--out", folder, "--templates", folder
    };
    assertThat(Run.fsmith(command).err()).contains("there is no module.v.j2");
    Run.file(
        folder,
        "module.v.j2",
        "// {{ name }}:{% for state in states %} {{ state.code }}{% endfor %}");
    assertThat(Run.fsmith(command).status()).isZero();
    assertThat(Files.readString(folder.resolve("verilog-out/m.v"))).endsWith("// m: 1'd0 1'd1");
    Run.file(folder, "module.v.j2", "\n{{ nonsense }}");
    assertThat(Run.fsmith(command).err()).contains("module.v.j2:2", "nonsense");
  }

  @Test
  void areaSearchBeatsCaseCodeAndSaysWhatItGaveUp() {
    Rounds.assumeMore();
    Path file =
        Run.file(
            folder,
            "a.trace",
            Source.random(new Random(3), 9, List.of("0", "1"), List.of("00", "01", "1-"))
                .walks(new Random(4), 60, 30));
    Inference inference = new Fsmith().infer(List.of(file));
    Design small = inference.design("m", Hardware.DEFAULT.with(Feature.SMALL));
    Duration limit = Duration.ofMinutes(5);
    assertThat(Ice40.synthesise(small.module(), limit).luts())
        .isPositive()
        .isLessThan(
            Ice40.synthesise(
                    inference.design("m", Hardware.DEFAULT.with(Encoding.BINARY)).module(), limit)
                .luts());
    assertThat(small.module()).contains("need not recover from an illegal state");
  }
}
