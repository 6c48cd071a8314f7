package fsmith.pattern;

import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Settings;
import fsmith.check.Replay;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Simulator;
import fsmith.model.Specification;
import fsmith.support.Regexes;
import fsmith.support.Run;
import fsmith.tools.Simulators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Detectors that are circuits, as a user makes and checks them. */
class LargeDetectorTest {
  private static final String PATTERNS =
      """
      # Requests and faults.
      request=GET /[a-z]+ HTTP

      request=POST /upload.{4}now
      fault=error: \\d{3}
      fault=[^\\n]{40,}!
      """;

  @TempDir Path folder;

  private Run generate(String options) {
    List<Object> words =
        new ArrayList<>(
            List.of("generate", "--name", "d", "--out", folder, "--alphabet", "data[8]"));
    words.addAll(
        List.of(
            options.replace("@", Run.file(folder, "rules.txt", PATTERNS).toString()).split(" ")));
    return fsmith(words.toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--simulate icarus,verilator",
        "--lanes 4 --ignore-case --simulate icarus",
        "--lanes 2 --clock-enable --registered --monitor --simulate icarus",
        "--lanes 3 --lane-mask --clock-enable --no-overlap --simulate icarus",
        "--errors 1 --moore --async-reset --simulate icarus",
        "--lanes 2 --clock-enable --language vhdl --simulate ghdl",
        "--no-reset --systemverilog --simulate icarus"
      })
  void passesItsTestbench(String options) {
    Run run = generate("--patterns @ " + options);
    assertThat(run.out())
        .as(run.err())
        .startsWith("circuit")
        .contains("PASS")
        .doesNotContain("FAIL");
  }

  @Test
  void testbenchNoticesEachWrongLetter() throws IOException {
    assertThat(generate("--pattern quick.{9}fox --lanes 2").status()).isZero();
    String module = Files.readString(folder.resolve("verilog-out/d.v"));
    String testbench = Files.readString(folder.resolve("testbenches/d_tb.v"));
    List<MatchResult> letters = Pattern.compile("== 8'h\\w\\w").matcher(module).results().toList();
    assertThat(letters).hasSizeGreaterThanOrEqualTo(16);
    for (MatchResult letter : letters) {
      String wrong =
          module.substring(0, letter.start()) + "== 8'h01" + module.substring(letter.end());
      assertThat(Simulators.run(Simulator.ICARUS, wrong, testbench).passed()).isFalse();
    }
  }

  @Test
  void buildsTheMachineOnlyWhereItIsSmallOrAskedFor() {
    assertThat(generate("--pattern hello").out()).startsWith("Mealy machine: 5 states");
    assertThat(generate("--pattern a{100}").out()).startsWith("circuit");
    assertThat(generate("--pattern a{100} --encoding gray").out())
        .startsWith("Mealy machine: 100 states");
    assertThat(fsmith("infer", "--pattern", "1{100}").out())
        .startsWith("Mealy machine: 100 states");
    assertThat(fsmith("infer", "--pattern", "1.{20}1", "-o", folder.resolve("gap.dot")).err())
        .contains("more than 100000 states", ".json");
  }

  @Test
  void isStoredPredictedReportedAndProven() {
    Path model = folder.resolve("gap.json");
    assertThat(fsmith("infer", "--pattern", "11.{4}1", "--lanes", "4", "-o", model).out())
        .startsWith("circuit");
    assertThat(fsmith("predict", model, "--input", "0110 1000 0000").out().strip())
        .isEqualTo("0000 1000 0000");
    Run made =
        fsmith(
            "generate",
            "--pattern",
            "11.{4}1",
            "--lanes",
            "4",
            "--name",
            "d",
            "--out",
            folder,
            "--report");
    assertThat(folder.resolve("d.html")).as(made.err()).exists();
    assertThat(fsmith("check", model, folder.resolve("verilog-out/d.v")).status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[^a]b", "Get\\x41", "[X-c]+!", "\\p{Lower}\\W", "[\\w&&[^q]]Z"})
  void ignoresCaseAsJavaDoes(String regex) {
    Fsmith fsmith = new Fsmith(Settings.DEFAULT.withIgnoreCase(true));
    Machine machine =
        fsmith.infer(Specification.ofPatterns(regex).withAlphabet("data[8]")).machine();
    String input = "AbaBcBgETa GetA x! d! `! Q. qz Qz rz Rz @!";
    assertThat(
            Replay.outputs(machine, input.chars().mapToObj(each -> Cube.of(8, each)).toList())
                .stream()
                .map(Cube::toString)
                .collect(Collectors.joining()))
        .contains("1")
        .isEqualTo(Regexes.ends("(?i)" + regex, input, true));
  }

  @Test
  void detectsListedWordsInLanesAndEitherCase() {
    Path model = folder.resolve("words.json");
    Run made =
        fsmith(
            "infer",
            "--accept",
            Run.file(folder, "words.txt", "ab\nxyz\n"),
            "--stream",
            "--alphabet",
            "data[8]",
            "--lanes",
            "2",
            "--ignore-case",
            "-o",
            model);
    assertThat(made.status()).as(made.err()).isZero();
    assertThat(
            fsmith(
                    "predict",
                    model,
                    "--input",
                    "0100000100000000 0101100001100010 0101101001111001")
                .out()
                .strip())
        .isEqualTo("00 01 10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "abc|x(y; ; list.txt:2:2: error: this ( is never closed",
        "abc |x; ; list.txt:1:1: error: the blanks around this pattern",
        "# nothing|; ; there are no patterns in this file",
        "abc; --lanes=0; choose 1 to 64",
        "a^n b^n; --lanes=2; need patterns to search for",
        "a(b?c?){500}d; --lanes=2; fewer optional parts in a row",
        "(.{5000}){5000}; --lanes=2; which is the limit"
      })
  void refusesWithTheCause(String lines, String option, String message) {
    Path list = Run.file(folder, "list.txt", lines.replace('|', '\n'));
    assertThat(
            fsmith(
                    "infer",
                    "--patterns",
                    list,
                    "--alphabet",
                    "data[8]",
                    option == null ? "--lanes=1" : option)
                .err())
        .contains(message);
  }
}
