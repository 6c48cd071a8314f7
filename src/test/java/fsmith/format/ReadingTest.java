package fsmith.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fsmith.Fsmith;
import fsmith.format.json.ModelJson;
import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Port;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private final Fsmith fsmith = new Fsmith();

  private static List<List<Step>> steps(Examples examples) {
    return examples.traces().stream().map(Trace::steps).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(0/11, n/01, 1/?1)",
        "0/11,n/01,1/?1,",
        "0/11;n/01;1/-1;;",
        "\r\n\r\n0 / 11\tn/ 01\u00a01 /?1 # three steps\r\n",
        "# a title\n\"0\"/11 \"n\"/01 (1/?1)"
      })
  void spellingsOfOneTraceReadAlike(String text) {
    assertThat(steps(fsmith.parse("a.trace", text)))
        .isEqualTo(steps(fsmith.parse("a.trace", "0/11 n/01 1/?1")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkGivesTheEncoding(String charset, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.trace"), "\ufeffé/1", Charset.forName(charset));
    assertThat(fsmith.infer(List.of(file)).machine().ports().inputs().ports())
        .containsExactly(Port.symbols("in", List.of("é")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1?/0 -0/0 */0 | in (2 bits)",
        "5/0 10/0 25/0 | in (a number of 5 bits)",
        "b/0 a/0 10/0 ?/0 | in (one of 10, a, b)",
        "ACK(1,0)/0 \"a b\"/0 | in (one of ACK(1,0), a b)",
        ".inputs n:number~10/0 1/0 | n (a number of 4 bits)",
        ".INPUTS d[7:0]~*/0 | d (8 bits)",
        ".inputs m{up, down}~down/0 | m (one of up, down)"
      })
  void valuesSettleThePort(String text, String port) {
    assertThat(fsmith.parse("a.trace", text.replace('~', '\n')).ports().inputs().ports())
        .singleElement()
        .hasToString(port);
  }

  @Test
  void portsAreMatchedByNameAcrossFiles(@TempDir Path folder) {
    Path first = Run.file(folder, "1.trace", ".inputs b a[2]\n1,00/1\n");
    Path second = Run.file(folder, "2.trace", ".inputs a b\n001/1\n");
    List<List<Step>> steps = steps(fsmith.infer(List.of(first, second)).examples());
    assertThat(steps.get(0)).isEqualTo(steps.get(1));
    assertThat(steps.getFirst().getFirst().input()).hasToString("001");
  }

  @Test
  void labelledWordsAreKnownByTheirHeader() {
    Examples examples = fsmith.parse("sample.txt", "2 11\n1 2 10 1\n0 0\n");
    assertThat(examples.kind()).isEqualTo(Kind.ACCEPTOR);
    assertThat(examples.traces().getFirst().step(0).input()).hasToString("1010");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a.trace | 1/0 0 1/1 | a.trace:1:5: error: step '0' has no '/'",
        "a.trace | 1/0~ 1/0/1 | a.trace:2:2: error: step '1/0/1' has more than one '/'",
        "a.trace | 1/0 1/ | a.trace:1:7: error: an output is missing",
        "a.trace | 1/0 \"a/1 | a.trace:1:5: error: this \" is never closed",
        "a.trace | 1/00 1/0 | a.trace:1:8: error: '0' has 1 bit, unlike earlier values",
        "a.trace | 1,0/1 | a.trace:1:1: error: '1,0' does not fit the inputs 'in'",
        "a.trace | .inputs m{a,b}~c/1 | a.trace:2:1: error: 'c' does not fit input 'm': one of a,"
            + " b",
        "a.trace | .inputs d[9999] | a.trace:1:9: error: port 'd' has 9999 bits",
        "a.trace | .inptus d | a.trace:1:1: error: unknown declaration '.inptus'",
        "a.trace | # nothing | a.trace:1:1: error: there are no examples in this file",
        "a.abbadingo | 1 2~1 3 0 1 | a.abbadingo:2:3: error: the word declares 3 symbols, but has"
            + " 2",
        "a.abbadingo | 2 2~1 1 0 | a.abbadingo:1:1: error: the header announces 2 words, but 1"
            + " follow",
        "a.abbadingo | 1 2~2 1 0 | a.abbadingo:2:1: error: the label is '2'",
        "a.json | {\"format\": 3} | a.json:1:1: error: this JSON is not an fsmith model"
      })
  void badInputGetsItsPlaceCauseAndRemedy(String name, String text, String firstLine) {
    assertThatThrownBy(() -> fsmith.parse(name, text.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(firstLine + "\n")
        .hasMessageContaining("\nhelp: ");
  }

  @Test
  void aContradictionShowsBothExamples() {
    Examples examples = fsmith.parse("bus.trace", ".outputs busy grant\n1/00 0/01\n\n1/00  -/?0");
    assertThatThrownBy(() -> fsmith.infer(examples))
        .hasMessage(
            """
            bus.trace:4:7: error: output 'grant' is 0, but was 1 after the same inputs
            bus.trace:2:6: note: the earlier observation is here
            help: no deterministic machine does both; add any missing input, or write * where the \
            output does not matter; if some observations are wrong, add --noise\
            """);
  }

  @Test
  void damagedFilesAreReadOrRefusedButNeverCrash(@TempDir Path folder) {
    String trace = ".inputs a m{x,y} n:number\n.outputs q[2]\n(1,x,5/0?, -,y,7/11)\n0,*,2/*\n";
    String json = ModelJson.write(fsmith.infer(fsmith.parse("a", trace)).machine(), false);
    Random random = new Random(5);
    int refused = 0;
    for (String clean : List.of(trace, "3 2\n1 2 0 1\n0 1 1\n0 0\n", json)) {
      for (int round = 0; round < Rounds.of(80); round++) {
        StringBuilder text = new StringBuilder(clean);
        for (int edit = random.nextInt(3); edit >= 0; edit--) {
          int at = random.nextInt(text.length());
          text.replace(
              at, at + random.nextInt(3), "" + clean.charAt(random.nextInt(clean.length())));
        }
        Run run = Run.fsmith("infer", Run.file(folder, "damaged", text.toString()));
        assertThat(run.status()).as("%s%n%s", text, run.err()).isIn(0, 2);
        refused += run.status() / 2;
      }
    }
    assertThat(refused).isBetween(Rounds.of(13), Rounds.of(238));
  }
}
