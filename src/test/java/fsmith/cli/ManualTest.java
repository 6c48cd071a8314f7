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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands that the manual shows. In their output, "..." stands for any lines. */
class ManualTest {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ (.*)\\n((?:(?!\\$ |```).*\\n)*)");

  /** These runs are too short for the optimising compiler to pay. */
  private static final String QUICK_START = "JAVA_OPTS=-XX:TieredStopAtLevel=1";

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs =
        Files.list(Path.of("docs")).filter(file -> file.toString().endsWith(".md"))) {
      return Rounds.sample(
          Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
              .filter(page -> COMMAND.matcher(read(page)).find())
              .toList(),
          2);
    }
  }

  private static String read(Path page) {
    try {
      return Files.readString(page);
    } catch (IOException failure) {
      throw new AssertionError(failure);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsPrintWhatThePageShows(Path page, @TempDir Path folder) throws IOException {
    FileUtils.copyDirectory(Path.of("examples").toFile(), folder.resolve("examples").toFile());
    String path =
        "PATH=" + Path.of("target/fsmith/bin").toAbsolutePath() + ":" + System.getenv("PATH");
    for (Matcher shown = COMMAND.matcher(read(page)); shown.find(); ) {
      String expected =
          shown
              .group(2)
              .lines()
              .map(line -> line.equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
              .collect(Collectors.joining());
      assertThat(Run.program(folder, "env", path, QUICK_START, "sh", "-c", shown.group(1)).out())
          .as(shown.group(1))
          .matches(expected);
    }
  }
}
