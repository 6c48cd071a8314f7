package fsmith.pattern;

import static fsmith.support.Regexes.ends;
import static fsmith.support.Regexes.regex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import fsmith.Fsmith;
import fsmith.Settings;
import fsmith.check.ProductSearch;
import fsmith.check.Replay;
import fsmith.hardware.Hdl;
import fsmith.model.Ambiguity;
import fsmith.model.BadInputException;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Simulator;
import fsmith.model.Specification;
import fsmith.model.UnavailableException;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Tables;
import fsmith.support.Words;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetectorTest {
  @TempDir Path folder;

  private static Machine detector(Settings settings, String letters, String... patterns) {
    Specification given =
        Specification.ofPatterns(patterns).withAlphabet(String.join(",", letters.split("")));
    return new Fsmith(settings).infer(given).machine();
  }

  private static String outputs(Machine machine, String input, int bit) {
    return Replay.outputs(machine, Words.symbols(machine.ports(), input)).stream()
        .map(output -> String.valueOf(output.at(bit)))
        .collect(Collectors.joining());
  }

  @Test
  void agreesWithJavaAndIsMinimal() {
    Random random = new Random(8);
    for (int round = 0; round < Rounds.of(300); round++) {
      String letters = round % 2 == 0 ? "01" : "abc";
      String first = (round % 11 == 0 ? "^" : "") + regex(random, letters, 4);
      String second = regex(random, letters, 2);
      Settings settings = Settings.DEFAULT.withMoore(round % 3 == 0).withOverlap(round % 5 > 1);
      Machine machine = detector(settings, letters, "p=" + first, "q=" + second);
      for (int trial = 0; trial < 4; trial++) {
        String input = Words.random(random, letters, 16);
        for (int bit = 0; bit < 2; bit++) {
          String regex = bit == 0 ? first : second;
          String ends = ends(regex, input, settings.overlap());
          assertThat(outputs(machine, input, bit))
              .as("%s on %s", regex, input)
              .isEqualTo(settings.moore() ? "0" + ends.substring(0, 15) : ends);
        }
      }
      for (int state = 0; state < machine.size() && machine.size() < 25; state++) {
        for (int other = 0; other < state; other++) {
          assertThat(
                  ProductSearch.difference(
                      machine.from(state), machine.from(other), Ambiguity.Cause.OTHER_MACHINE))
              .as(first)
              .isPresent();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, ICARUS", "2, ICARUS", "3, ICARUS", "4, ICARUS", "5, ICARUS", "6, VERILATOR"})
  void agreesWithJavaInSimulation(int seed, Simulator simulator) {
    Random random = new Random(100L * seed);
    String regex = "1" + regex(random, "01", 3) + "0";
    String input = Words.random(random, "01", 60);
    String ends = ends(regex, input, true);
    Machine machine = detector(Settings.DEFAULT, "01", regex);
    String trace =
        IntStream.range(0, input.length())
            .mapToObj(cycle -> input.charAt(cycle) + "/" + ends.charAt(cycle))
            .collect(Collectors.joining(" "));
    Hdl verilog = Tables.hdl(machine, new Fsmith().parse("a.trace", trace), "d", Hardware.DEFAULT);
    assertThat(ends).contains("0", "1");
    assertThat(Simulators.run(simulator, verilog.module(), verilog.testbench()).report())
        .startsWith("PASS");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"1011; 4", "1.{0,200}1; 202", "1.{200,}1; 202", "1.{9}; 512", "1{20000}; 20000"})
  void takesTheKnownNumberOfStates(String regex, int states) {
    assertThat(detector(Settings.DEFAULT, "01", regex).size()).isEqualTo(states);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "1 0 1 1; ; 1 0 1 1 0 1 1; 0 0 0 1 0 0 1",
        "1-1; ; 1 0 1 1 1; 0 0 1 0 1",
        "REQ (ACK|NAK)+ DONE; ; REQ NAK ACK DONE DONE; 0 0 0 1 0",
        "\"GO\"[ab]; ; GO a b; 0 1 0",
        "GET|PUT; GET,PUT,NOP; NOP PUT; 0 1",
        "0x7E [^0x7E]+ 0x7E; ; 01111110 00000000 01111110; 0 0 1",
        "\"A\" [0x30-0x39]; data[8]; 01000001 00111001 01000001 00111010; 0 1 0 0",
        "1- 00; pair[2]; 11 00 01 00; 0 1 0 0",
        "12 [3-5]; n[4]:number; 12 5 12 6; 0 1 0 0",
        "13; ; 1 3 2; 0 1 0",
        "14; ; 1 7 4 1 4; 0 0 0 0 1",
        "K+\\r\"\\x0A\"; rx[8]; 01001011 00001101 00001010; 0 0 1"
      })
  void readsSymbolsAsPeopleWriteThem(
      String pattern, String alphabet, String input, String outputs) {
    Specification given = Specification.ofPatterns(pattern);
    Fsmith fsmith = new Fsmith();
    Model model = fsmith.infer(alphabet == null ? given : given.withAlphabet(alphabet)).model();
    assertThat(String.join(" ", fsmith.predict(model, input).outputs())).isEqualTo(outputs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "1(01; 2; pattern:1:2: error: this ( is never closed",
        "10); 2; pattern:1:3: error: cannot read ')'",
        "1{3,2}; 2; pattern:1:2: error: the bounds are the wrong way round",
        "1*+; 2; pattern:1:3: error: this repeats a repeat",
        "(1)\\1; 2; pattern:1:4: error: cannot read '\\1'",
        "1[^01]; 2; pattern:1:2: error: no symbol is in '[^01]'",
        "00 01; 2; error: '00' in the pattern may be one symbol, or one for each character",
        "(ab)^n c^n; 2; error: 'ab' in the pattern may be one symbol, or one for each character",
        "1x1; 2; error: 'x' in the pattern may be a symbol, or any bit",
        "a^n b^(n*n); 2; pattern:1:9: error: this is not linear in the counts",
        "a^n b^(m+1); 2; pattern:1:5: error: no star has the exponent 'm'",
        "a^n b | b^n; 2; pattern:1:9: error: 'a^n' is counted in another alternative",
        "((10){2000}){2000}; 3; error: the patterns have more than 4000000 positions over all lanes"
            + " and errors, which is the limit"
      })
  void refusesWithTheCause(String pattern, int status, String message) {
    Run run = Run.fsmith("generate", "--pattern", pattern, "--name", "d", "--out", folder);
    assertThat(run.err().lines().findFirst()).contains(message);
    assertThat(run.status()).isEqualTo(status);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void noTextOfAPatternFailsOtherwiseThanWithAMessage() {
    Random random = new Random(3);
    List<String> parts =
        List.of("0 1 a n 2 ( ) [ ] { } | * + ? . ^ ^n - , \" \\ = >= / _ _where_ 0x".split(" "));
    int read = 0;
    for (int round = 0; round < Rounds.of(1_500); round++) {
      String text =
          random
              .ints(1 + random.nextInt(7), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining())
              .replace('_', ' ');
      Throwable thrown = catchThrowable(() -> new Fsmith().infer(Specification.ofPatterns(text)));
      read += thrown == null ? 1 : 0;
      if (thrown != null) {
        assertThat(thrown)
            .as(text)
            .isInstanceOfAny(BadInputException.class, UnavailableException.class);
      }
    }
    assertThat(read).isGreaterThan(300);
  }
}
