package fsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.support.Mutants;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Other people's files, which are not part of the project. FSMITH_DATA names their folder. */
@EnabledIfEnvironmentVariable(named = "FSMITH_DATA", matches = ".+")
class SharedDataTest {
  @TempDir Path folder;

  private static Path data(String name) {
    return Path.of(System.getenv("FSMITH_DATA"), name);
  }

  private static List<Path> files(String... folders) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : folders) {
      try (Stream<Path> found = Files.walk(data(name))) {
        found
            .filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".md"))
            .sorted()
            .forEach(files::add);
      }
    }
    return files;
  }

  static List<Path> waveforms() throws IOException {
    return files("vcd", "wavedrom");
  }

  static List<Path> machines() throws IOException {
    return Rounds.sample(files("dot", "kiss2"), 16);
  }

  static List<String> tables() {
    return Rounds.sample(
        List.of("bbara bbsse beecount cse dk16 dk512 ex1 ex2 keyb s386".split(" ")), 5);
  }

  private String generate(Path file, String options) {
    List<Object> command =
        new ArrayList<>(List.of("generate", file, "--name", "m", "--out", folder));
    command.addAll(List.of((options + " --time-limit 300 --simulate icarus").strip().split(" ")));
    Run run = Run.fsmith(command.toArray());
    assertThat(run.out()).as(run.err()).contains("proven minimal", "icarus: PASS");
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", "verilog-out/m.v").out())
        .isEmpty();
    command.set(command.size() - 1, "ghdl");
    command.add("--language=vhdl");
    Run vhdl = Run.fsmith(command.toArray());
    assertThat(vhdl.out()).as(vhdl.err()).contains("ghdl: PASS");
    return run.out();
  }

  @ParameterizedTest
  @MethodSource("waveforms")
  void everyWaveformListsItsSignals(Path file) {
    assertThat(Run.fsmith("signals", file).out().lines()).hasSizeGreaterThan(3);
  }

  @ParameterizedTest
  @MethodSource("machines")
  void everyMachinePassesIsProvenAndIsNoLargerThanMeMinsResult(Path file) throws IOException {
    int states = Integer.parseInt(generate(file, "").split(": | state")[1]);
    // The proof of a larger table takes up to half a minute.
    if (file.toString().contains(".kiss") && Files.size(file) < 3_000) {
      Run proof = Run.fsmith("check", file, folder.resolve("verilog-out/m.v"));
      assertThat(proof.out()).as(proof.err()).startsWith("proven");
    }
    String name = file.getFileName().toString().replaceFirst("\\.kiss2?$", "\t");
    for (String line : Files.readAllLines(data("memin-states.tsv"))) {
      if (line.startsWith(name)) {
        assertThat(states).isLessThanOrEqualTo(Integer.parseInt(line.substring(name.length())));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "vcd/amaranth_up_counter.vcd, '', clk rst en ovf",
    "vcd/fsm_ghdl_folge_101.vcd, folge_101_test., clk reset enable+i o",
    "vcd/fsm_ghdl_mealy.vcd, mealy_tb., clk reset enable+i o[1:0]",
    "vcd/fsm_icarus_mealy_001.vcd, '', clk reset inp det",
    "vcd/fsm_sequence_detector.vcd, '', clock reset serial_input Mealy_output",
    "vcd/icarus_counter_tb.vcd, counter_tb., clock reset enable out",
    "vcd/model-sim_clkdiv2n_tb.vcd, clkdiv2n_tb., clk reset - clk_out",
    "vcd/riviera-pro_dump.vcd, tic_tac_toe_controller., clock reset"
        + " play+pc+illegal_move+no_space+win computer_play+player_play",
    "waveform-tables/Prob098_circuit7.txt, '', clk - a q",
    "waveform-tables/Prob117_circuit9.txt, '', clk - a q"
  })
  void everyClockedWaveformPassesItsTestbench(String file, String scope, String signals) {
    StringBuilder options = new StringBuilder();
    List<String> roles = List.of("clock", "reset", "inputs", "outputs");
    for (int place = 0; place < roles.size(); place++) {
      String names = signals.split(" ")[place];
      if (!names.equals("-")) {
        options.append(" --" + roles.get(place) + " " + scope + names.replace("+", "," + scope));
      }
    }
    generate(data(file), options.toString());
  }

  @ParameterizedTest
  @MethodSource("tables")
  void noMutantOfATableSurvivesItsTestbench(String name) {
    assertThat(Mutants.survivors(new Fsmith().infer(List.of(data("kiss2/" + name + ".kiss2")))))
        .isEmpty();
  }
}
