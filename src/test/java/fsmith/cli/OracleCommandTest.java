package fsmith.cli;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs as oracles, well behaved and not. */
class OracleCommandTest {
  @TempDir Path folder;

  /** Asks a shell script that gives the parity of its ones, and does something else at line 40. */
  private Run refine(String trouble, Object... options) {
    String script =
        """
        sleep 300 >/dev/null &
        echo $$ $! > "$1"
        count=0
        while read -r line; do
          count=$((count + 1))
          if [ "$line" = reset ]; then odd=0; answer=ok; else odd=$((odd ^ line)); answer=$odd; fi
          if [ $count -ge 40 ]; then %s; fi
          echo $answer
        done
        """
            .formatted(trouble);
    String command =
        "sh '%s' '%s'".formatted(file(folder, "box.sh", script), folder.resolve("pids"));
    return fsmith(
        Stream.concat(
                Stream.of("refine", "--oracle-command", command, "-o", folder.resolve("m.dot")),
                Arrays.stream(options))
            .toArray());
  }

  @Test
  void theBundledExampleIsLearnedFromItsAlphabetAlone() {
    Path model = folder.resolve("m.json");
    Run run =
        fsmith(
            "refine",
            "--oracle-command",
            "sh examples/turnstile.sh",
            "--alphabet",
            "coin,push",
            "--budget",
            200,
            "-o",
            model);
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .contains("stopped: the budget is spent")
        .doesNotContain("proven:", "confidence: high");
    assertThat(fsmith("predict", model, "--input", "push coin push coin coin push push").out())
        .isEqualTo("blocked wait blocked unlock refund pass blocked\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          echo port lost >&2; exit 7       | 3 | ended with status 7 after answer 39, and said: port lost
          sleep 300                        | 3 | gave no answer for 1 s after answer 39
          answer='no carrier'              | 2 | with 'no carrier'
          [ $answer = ok ] && odd=1        | 2 | answers one question in two ways
          """)
  void aFaultyBoxIsNamedAndStoppedAndItsAnswersAreKept(String trouble, int status, String message)
      throws IOException {
    Run run = refine(trouble, "--alphabet", "0,1", "--answer-limit", 1);
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(status);
    assertThat(folder.resolve("m.dot")).doesNotExist();
    assertThat(fsmith("infer", folder.resolve("m.dot.answers.trace")).status()).isZero();
    for (String pid : Files.readString(folder.resolve("pids")).strip().split(" ")) {
      assertThat(ProcessHandle.of(Long.parseLong(pid)).flatMap(process -> process.info().command()))
          .isEmpty();
    }
  }

  @Test
  void aWordIsNoOutputWhereTheExamplesHaveBits() {
    Run run = refine("[ $answer = ok ] || answer=error", file(folder, "a.trace", "1/1 1/0"));
    assertThat(run.err()).contains("with 'error', which does not fit out (1 bit)");
  }

  @Test
  void onlyTheListedNumbersAreSent() {
    String box =
        "while read -r x; do case $x in reset) echo ok;; 10|20) echo $((x + 1));; *) exit 1;; esac;"
            + " done";
    Path examples = file(folder, "a.trace", "10/11");
    for (Object start : List.of(examples, "--answers=" + folder.resolve("b.trace"))) {
      assertThat(
              fsmith(
                      "refine",
                      start,
                      "--oracle-command",
                      box,
                      "--alphabet",
                      "10,20",
                      "--budget",
                      50)
                  .out())
          .contains("1 state");
    }
  }

  @Test
  void whatIsMissingOrTooMuchIsRefused() {
    assertThat(refine("true").err()).contains("nothing says what the inputs are");
    assertThat(refine("true", "--oracle", "a.v").err()).contains("there are two oracles");
    assertThat(fsmith("refine").err()).contains("there are no examples to ask about");
  }
}
