package fsmith.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Prints a command's result as lines, or as one JSON object. */
final class Reporting {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  /** Prints a line at once, unless JSON is to follow. */
  void line(Console console, String line) {
    if (!json) {
      console.result(line);
    }
  }

  void print(Console console, List<String> lines, Map<String, ?> object) {
    if (json) {
      console.result(object);
    } else {
      lines.forEach(console::result);
    }
  }
}
