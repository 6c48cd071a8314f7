package fsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every option is obeyed or refused, by every command and beside every kind of source. */
class PreconditionTest {
  /** Command lines that work, each named COMMAND-SOURCE. @ stands for the test's folder. */
  private static final String USES =
      """
      infer-traces      infer @/a.trace
      infer-declared    infer @/declared.trace
      infer-waveform    infer @/a.csv
      infer-words       infer --accept @/a.accept
      infer-pattern     infer --pattern 11
      infer-expression  infer @/a.are
      infer-table       infer @/a.kiss2
      infer-model       infer @/model.json
      infer-library     infer @/library.json
      infer-written     infer @/declared.trace -o @/out.json
      generate-traces   generate @/a.trace --name m --out @
      generate-waveform generate @/a.csv --name m --out @
      generate-pattern  generate --pattern 11 --name m --out @
      generate-table    generate @/a.kiss2 --name m --out @
      check-traces      check @/model.json @/a.trace
      check-waveform    check @/model.json @/a.csv
      check-words       check @/a.are --accept @/a.accept
      check-module      check @/a.kiss2 @/absent.v
      predict-model     predict @/model.json --input 1
      predict-library   predict @/library.json --input 1
      predict-series    predict @/series.trace --next 2
      learn-traces      learn @/library.json @/a.trace
      learn-waveform    learn @/library.json @/a.csv
      learn-nothing     learn @/library.json --relearn
      refine-traces     refine @/a.trace
      refine-waveform   refine @/a.csv
      sat-traces        sat @/a.trace --states 2
      sat-waveform      sat @/a.csv --states 2
      sat-written       sat @/declared.trace --states 2 -o @/out.cnf
      signals-waveform  signals @/a.csv
      """;

  /** An option, with a value, and then the uses to which it applies. The others refuse it. */
  private static final String CONDITIONAL =
      """
      --learner=auto          (infer|generate|learn|refine)-.*|predict-series
      --prove                 (infer|generate|learn|refine)-.*|predict-series
      --moore                 (infer|generate|refine|sat)-.*|predict-series
      --unseen=hold           (infer|generate|refine)-.*|predict-series
      --noise                 (infer|generate)-.*|predict-series
      --statistics            (infer|generate|learn|refine)-.*|predict-series
      --explain               none
      --budget=100            none
      --answer-limit=1        none
      --order=second          none
      --activation=log        none
      --units=12              none
      --epochs=500            none
      --restarts=100          none
      --cycles=1              none
      --save-network=@/n.json none
      --force                 generate-.*|.*-written
      --json                  (?!sat-).*|sat-written
      --clock-enable          generate-.*|check-module
      --registered            generate-.*|check-module
      --top=m                 check-module
      --parameter=N=1         check-module
      --tie=a=1               check-module
      --accept=@/a.accept     (?!check-module).*
      --reject=@/a.reject     (?!check-module).*
      --alphabet=in[1]        .*-(traces|words|pattern)
      --start=reset           .*-(traces|declared|written|waveform|series)
      --inputs=in             .*-waveform
      --outputs=out           .*-waveform
      --enable=in             .*-waveform|check-module
      --sample-inputs=before  .*-waveform
      --period=10             .*-waveform
      --id=in                 .*-waveform
      --radix=bin             .*-waveform
      --clock=clk             (?!check|predict).*|check-(waveform|module)
      --clock-edge=rising     (?!check|predict).*|check-(waveform|module)
      --reset=rst             (?!check|predict).*|check-(waveform|module)
      --reset-active=high     (?!check|predict).*|check-(waveform|module)
      """;

  /** They say what to do, or are harmless by their own definition. */
  private static final String UNCONDITIONAL =
      """
      --help --time-limit --seed --output --pattern --name --out --simulate --synthesize --report
      --fusesoc --templates --input --steps --next --relearn --oracle --max-questions --states
      --answer --oracle-command --answers
      """;

  /** The library obeys or refuses these, for programs too. */
  private static final String LEFT_TO_THE_LIBRARY =
      """
      --stream --no-overlap --window --prior --encoding --optimize --keep-recovery --async-reset
      --reset-polarity --flag-unseen --flag-known --flag-illegal --counter-width --state-names
      --systemverilog --language --monitor --no-reset --state-name --patterns --lanes --lane-mask
      --errors --ignore-case
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeSources() {
    Run.file(folder, "a.trace", "1/0 1/1 0/1 0/0 1/0 0/1 1/0 1/1 1/1");
    Run.file(folder, "declared.trace", ".inputs in\n1/0 1/1 0/1 0/0");
    Run.file(folder, "series.trace", "H T T H T T H");
    Run.file(folder, "a.csv", "rst,in,out\n1,0,0\n0,1,0\n0,1,1\n0,0,1\n0,0,0\n0,1,0\n0,0,1\n");
    Run.file(folder, "a.accept", "01\n0011\n");
    Run.file(folder, "a.reject", "10\n");
    Run.file(folder, "a.are", "0^n 1^n\n");
    Run.file(folder, "a.kiss2", ".i 1\n.o 1\n0 a a 0\n1 a b 0\n0 b a 1\n1 b b 1\n");
    run("infer @/a.trace -o @/model.json");
    run("learn @/library.json @/a.trace");
  }

  private Run run(String line) {
    return Run.fsmith(
        Stream.of(line.split(" ")).map(word -> word.replace("@", folder.toString())).toArray());
  }

  private static Map<String, String> rows(String table) {
    Map<String, String> rows = new LinkedHashMap<>();
    table.lines().map(row -> row.split(" +", 2)).forEach(row -> rows.put(row[0], row[1]));
    return rows;
  }

  private static Set<String> optionsIn(String text) {
    return new TreeSet<>(
        Pattern.compile("--[a-z][a-z-]*").matcher(text).results().map(MatchResult::group).toList());
  }

  static Stream<String> uses() {
    return rows(USES).keySet().stream();
  }

  @Test
  void everyOptionHasADecision() {
    assertThat(optionsIn(Run.fsmith("completion").out()))
        .filteredOn(option -> !option.equals("--version"))
        .as("a new option needs a row here and, unless it always applies, a Precondition")
        .containsExactlyInAnyOrderElementsOf(
            optionsIn(CONDITIONAL + UNCONDITIONAL + LEFT_TO_THE_LIBRARY));
  }

  @ParameterizedTest
  @MethodSource("uses")
  void anOptionIsRefusedByNameJustWhereItDoesNotApply(String use) {
    String line = rows(USES).get(use);
    if (!use.equals("check-module")) {
      assertThat(run(line)).extracting(Run::status).isEqualTo(0);
    }
    List<String> wrong = new ArrayList<>();
    rows(CONDITIONAL)
        .forEach((argument, applies) -> {
          String option = argument.replaceFirst("=.*", "");
          Run run = run(line + " " + argument);
          boolean refused = run.err().contains("error: " + option + " does not apply: ");
          if (!run.err().contains("Unknown option")
              && (refused == use.matches(applies) || (refused && run.status() != 2))) {
            wrong.add(option + ": " + run);
          }
        });
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "check, --learner --prove --moore --noise --unseen --explain --statistics --seed",
    "learn, --moore --noise --unseen --seed",
    "refine, --noise"
  })
  void helpLeavesOutWhatACommandCanNeverUse(String command, String options) {
    assertThat(optionsIn(run(command + " --help").out()))
        .contains("--time-limit")
        .doesNotContain(options.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "check @/model.json @/a.trace",
    "predict @/model.json --input 1",
    "learn @/library.json @/a.trace",
    "infer @/a.kiss2 --prove --learner exact",
    "generate --pattern 11 --name m --out @ --force"
  })
  void whatScriptsPassToEveryRunIsAccepted(String line) {
    assertThat(run(line + " --time-limit 20 --seed 3 --json").status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "infer @/a.trace --moore --moore, --moore",
    "infer @/a.trace -o @/a.json --output @/b.json, --output",
    "infer @/a.csv --reset rst --reset=in, --reset",
    "generate @/a.trace --name m --out @ --report @/a.html --report @/b.html, --report",
    "predict @/model.json --input 1 --steps 0, --steps"
  })
  void neitherOfTwoValuesIsDropped(String line, String option) {
    Run run = run(line);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(option);
  }

  @Test
  void aRefusalGivesItsCauseAndWritesNothing() throws IOException {
    String library = Files.readString(folder.resolve("library.json"));
    assertThat(run("learn @/library.json @/a.trace --period 10ns"))
        .isEqualTo(
            new Run(
                2,
                "",
                "error: --period does not apply: no waveform is read\n"
                    + "help: leave it out, or give one, such as VCD or CSV\n"));
    assertThat(folder.resolve("library.json")).hasContent(library);
  }

  @Test
  void oneWaveformAmongTheFilesIsEnough() {
    assertThat(run("infer @/a.trace @/a.csv --radix bin").status()).isZero();
    Run.file(folder, "a.csv.answers.trace", "1/0 1/1\n");
    assertThat(run("refine @/a.csv --radix bin").status()).isZero();
  }

  @Test
  void stagesStayOutOfTheJsonObject() {
    Run run = run("infer @/declared.trace --learner choi --explain --json");
    assertThat(run.out()).startsWith("{");
    assertThat(run("infer @/declared.trace --learner choi --explain").out()).startsWith(run.err());
    assertThat(run.err()).isNotEmpty();
  }
}
