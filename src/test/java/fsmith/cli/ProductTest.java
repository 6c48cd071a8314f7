package fsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProductTest {
  private static final Path LAUNCHER = Path.of("target/fsmith/bin/fsmith").toAbsolutePath();
  private static final Path PARITY = Path.of("examples/parity.trace").toAbsolutePath();

  @TempDir Path folder;

  private Run shell(String script) {
    return Run.program(
        folder, "bash", "-c", script, "bash", LAUNCHER, PARITY, Path.of("").toAbsolutePath());
  }

  @Test
  void anInstalledCopyAndAReleaseRunFromAnywhere() {
    Rounds.assumeMore();
    Run run =
        shell(
            """
            set -e; unset MAKEFLAGS; export XDG_CACHE_HOME=/dev/null
            make -s -C "$3" -o target/fsmith/bin/fsmith install release PREFIX="$PWD/one place" >/dev/null
            mv "one place" "another place"; tar -xzf "$3"/target/fsmith-*.tar.gz -C "another place"
            chmod -R a-w "another place"; trap 'chmod -R u+w .' EXIT
            for launcher in "another place"/bin/fsmith "another place"/fsmith-*/bin/fsmith; do
              ln -sf "$launcher" link; ./link generate "$2" --name p --report | tail -1
            done
            """);
    assertThat(run.out()).isEqualTo("wrote p.html\nwrote p.html\n");
  }

  @Test
  void theShellCompletesCommandsOptionsAndValues() {
    Run run =
        shell(
            """
            source <("$1" completion)
            try() { COMP_WORDS=(fsmith "$@"); COMP_CWORD=$#; COMP_LINE="fsmith $*"; _complete_fsmith 2>/dev/null; echo "${COMPREPLY[@]}"; }
            try gen; try infer --pat; try generate --learner ne; try generate --encoding on
            """);
    assertThat(run.out()).isEqualTo("generate\n--pattern --patterns\nneural\none-hot\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "generate",
        "infer",
        "check",
        "predict",
        "learn",
        "refine",
        "sat",
        "signals",
        "completion"
      })
  void eachCommandsHelpHasAnExample(String command) {
    assertThat(Run.fsmith(command, "--help").out()).containsPattern("Example: .*fsmith " + command);
  }

  @Test
  void everyJsonFieldIsDocumented() throws IOException {
    Path model = folder.resolve("m.json");
    List<List<Object>> commands =
        List.of(
            List.of("infer", Run.file(folder, "a.trace", "1/0 1/1"), "-o", model),
            List.of(
                "generate",
                "--pattern",
                "a^n b^n",
                "--name",
                "d",
                "--out",
                folder,
                "--simulate",
                "icarus"),
            List.of("check", model, PARITY),
            List.of("predict", model, "--input", "1"),
            List.of("learn", folder.resolve("l.json"), PARITY),
            List.of("learn", folder.resolve("u.json"), "examples/even.accept", "--learner", "ufsa"),
            List.of("refine", folder.resolve("a.trace")),
            List.of("signals", "examples/handshake.csv"));
    String page = Files.readString(Path.of("docs/scripts.md"));
    for (List<Object> command : commands) {
      String json =
          Run.fsmith(Stream.concat(command.stream(), Stream.of("--json")).toArray()).out();
      assertThat(
              Pattern.compile("\"(\\w+)\": ").matcher(json).results().map(field -> field.group(1)))
          .isNotEmpty()
          .allMatch(field -> field.equals("icarus") || page.contains("`" + field + "`"));
    }
  }

  @Test
  void theLibraryPagesProgramsRun() throws IOException {
    StringBuilder program = new StringBuilder();
    for (String source :
        "fsmith fsmith.model fsmith.automatalib java.nio.file java.time java.util net.automatalib.automaton.transducer.impl"
            .split(" ")) {
      program.append("import ").append(source).append(".*;\n");
    }
    program.append("class Example { public static void main(String[] arguments) {\n");
    Pattern.compile("(?s)```java(.*?)```")
        .matcher(
            Files.readString(Path.of("docs/library.md"))
                + Files.readString(Path.of("docs/asking.md")))
        .results()
        .forEach(block -> program.append(block.group(1)));
    FileUtils.copyDirectory(Path.of("examples").toFile(), folder.resolve("examples").toFile());
    Run run =
        Run.program(
            folder,
            "java",
            "-cp",
            System.getProperty("java.class.path"),
            Run.file(folder, "Example.java", program + "}}"));
    assertThat(run.out()).contains("2 states, proven minimal", "module detector (");
    assertThat(folder.resolve("verilog-out/parity.v")).exists();
    assertThat(folder.resolve("answers.trace")).content().contains(".outputs odd[1]");
  }

  @Test
  void theReadmeQuotesItsModuleAsItIs() throws IOException {
    Matcher quoted =
        Pattern.compile("(?s)```verilog\\n(.*?)```")
            .matcher(Files.readString(Path.of("README.md")));
    assertThat(quoted.find()).isTrue();
    assertThat(Path.of("verilog-out/serial_tx.v"))
        .content()
        .containsSubsequence(quoted.group(1).split("  \\.\\.\\.\\n"));
  }

  @Test
  void theLibraryWorksOnTheModulePath() {
    String program =
        """
        void main() {
          var inference = new fsmith.Fsmith().infer(fsmith.model.Specification.ofPatterns("1011"));
          inference.save(Path.of("m.svg"));
          inference.save(Path.of("m.json"));
          IO.print(inference.design("m").module());
        }
        """;
    Path libraries = Path.of("target/fsmith/lib").toAbsolutePath();

    Run run =
        Run.program(
            folder,
            "java",
            "-p",
            libraries,
            "--add-modules",
            "fsmith",
            Run.file(folder, "Example.java", program));

    assertThat(run.out()).as(run.err()).contains("module m (");
  }

  @Test
  void aFullDiskLeavesTheOldFileAndNoOther() throws IOException {
    Path model = Run.file(folder, "m.json", "old");
    Run run = shell("ulimit -f 4; \"$1\" infer --pattern '1.{6}' -o m.json");
    assertThat(run.out())
        .isEqualTo(
            "m.json: error: cannot write it: File too large\n"
                + "help: choose another place, or make room there\n");
    assertThat(model).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("m.json");
    assertThat(shell("\"$1\" infer \"$2\" > /dev/full"))
        .isEqualTo(new Run(3, "error: cannot write the result: No space left on device\n", ""));
  }

  @Test
  void aSmallHeapGivesAMessage() {
    Run run = shell("JAVA_OPTS=-Xmx12m \"$1\" infer --pattern '1.{15}' -o m.json");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).startsWith("error: out of memory\n").hasLineCount(2);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS, -XX:+UseG1GC, -XX:+UseG1GC",
    "JDK_JAVA_OPTIONS, -XX:MaxRAM=1g -XX:MaxRAMPercentage=25, -XX:MaxHeapSize=268435456",
    "JDK_JAVA_OPTIONS, @options, -XX:+UseParallelGC",
    "_JAVA_OPTIONS, -XX:+UseParallelGC -Xshare:on, -XX:SharedArchiveFile",
    "JAVA_TOOL_OPTIONS, -verbose:gc, Using Serial",
    "JAVA_OPTS, -XX:+UseG1GC -Xmx64m, -XX:MaxHeapSize=67108864"
  })
  void theUsersJavaOptionsTakeEffect(String variable, String options, String effect) {
    Run.file(folder, "options", "-XX:+UseParallelGC");
    Run run =
        shell(variable + "='" + options + " -XX:+PrintCommandLineFlags' \"$1\" -V 2>/dev/null");
    assertThat(run.out()).contains(effect, "\nfsmith ");
  }

  @Test
  void standardOutputIsWrittenToAndNotReplaced() {
    Run run =
        shell(
            """
            set -e; "$1" sat "$2" --states 2 > plain; echo earlier > log
            "$1" sat "$2" --states 2 -o /dev/stdout >> log
            head -1 log; tail -n +2 log | cmp - plain
            """);
    assertThat(run).isEqualTo(new Run(0, "earlier\n", ""));
  }

  @Test
  void anInterruptedSimulationIsNoFailureAndLeavesNothing() {
    Run run =
        shell(
            """
            mkdir tmp tools; printf '#!/bin/sh\\necho $$ > "%s/pid"; exec sleep 600\\n' "$PWD" > tools/iverilog; chmod +x tools/iverilog
            PATH="$PWD/tools:$PATH" JAVA_OPTS=-Djava.io.tmpdir=$PWD/tmp "$1" generate "$2" --name p --simulate icarus > log 2>&1 &
            until [ -s pid ]; do sleep 0.1; done; kill $!; wait $!
            for try in $(seq 50); do grep -qs sleep /proc/$(cat pid)/cmdline && sleep 0.1; done
            grep -cs sleep /proc/$(cat pid)/cmdline | grep 1; ls tmp; grep -c FAIL log
            """);
    assertThat(run.out()).isEqualTo("0\n");
  }

  @Test
  void aUsersTemplateCanIncludeItsNeighboursAndCountFar() {
    Run.file(folder, "part.j2", "{{ name }}");
    Run.file(folder, "module.v.j2", "{% include 'part.j2' %} {{ range(3000) | length }}");
    Run.fsmith("generate", PARITY, "--name", "p", "--out", folder, "--templates", folder);
    assertThat(folder.resolve("verilog-out/p.v")).content().endsWith("p 3000");
  }

  @ParameterizedTest
  @CsvSource({
    "a.csv, x, a cell is longer than 16384 characters",
    "a.trace, x, is longer than 16384 characters",
    "a.are, (, brackets nest more than 100 deep",
    "a.vcd, '$var port 1 ! a $end ', 'this is extended VCD, with strengths'"
  })
  void whatCannotBeReadIsRefusedByName(String name, String unit, String cause) {
    Run run = Run.fsmith("infer", Run.file(folder, name, unit.repeat(100_000)));
    assertThat(run.err()).contains(cause).hasSizeLessThan(400);
    assertThat(run.status()).isEqualTo(2);
  }
}
