package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Listener;
import fsmith.Summary;
import fsmith.model.Diagnostic;
import fsmith.model.StrategyStatistics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/**
 * Results go to standard output, as lines or as the fields of one JSON object. A command gives
 * both, and {@code --json} chooses. Progress and diagnostics go to standard error.
 */
final class Console implements Listener {
  /** About what the JVM and the parser's first classes take before any of this runs. */
  private static final Duration START_UP = Duration.ofMillis(60);

  /** Progress starts after this, so that short runs show none, and is then redrawn so often. */
  private static final Duration QUIET = Duration.ofSeconds(1);

  private static final Duration REFRESH = Duration.ofMillis(200);
  private static final String ERASE_LINE = "\r\033[K";

  private final BufferedReader in;
  private final PrintWriter out;
  private final PrintWriter err;
  private final long created = System.nanoTime();

  // Java cannot tell whether standard error is a terminal, so the launcher says.
  private final boolean terminal = Boolean.getBoolean("fsmith.terminal");

  private Duration nextProgress = QUIET;
  private boolean progressShown;

  private final Map<String, Object> fields = new LinkedHashMap<>();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  /** Whether the strategies' statistics are printed. */
  boolean statistics;

  /** Whether the stages of Choi's method are printed. */
  boolean stages;

  Console(Reader in, PrintWriter out, PrintWriter err) {
    this.in = new BufferedReader(in);
    this.out = out;
    this.err = err;
  }

  Duration sinceLaunch() {
    return START_UP.plusNanos(System.nanoTime() - created);
  }

  /** Prints a line of the result at once, unless the result is JSON. */
  void line(String line) {
    if (!json) {
      print(out, Diagnostic.printable(line));
    }
  }

  /** Sets a field of the JSON result. An enum is written in lower case. */
  void field(String name, Object value) {
    fields.put(name, value);
  }

  void summary(Inference inference) {
    Summary summary = new Summary(inference);
    summary.lines().forEach(this::line);
    fields.putAll(summary.json());
  }

  void printFields() {
    if (json) {
      print(out, Fsmith.json(fields).stripTrailing());
    }
  }

  @Override
  public void note(String line) {
    print(err, "note: " + Diagnostic.printable(line));
  }

  /** Shows a prompt, and reads a line unless the input has ended. */
  Optional<String> ask(String prompt) {
    write(err, prompt);
    try {
      return Optional.ofNullable(in.readLine());
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public void statistics(List<StrategyStatistics> strategies) {
    if (statistics && strategies.isEmpty()) {
      note("no strategy ran, so there are no statistics");
    } else if (statistics) {
      String row = "%-18s%14s%10s%10s%8s";
      print(err, row.formatted("strategy", "work", "ms", "machines", "bounds"));
      for (StrategyStatistics each : strategies) {
        print(
            err,
            row.formatted(
                each.name(), each.work(), each.time().toMillis(), each.machines(), each.bounds()));
      }
    }
  }

  @Override
  public void explain(Supplier<List<String>> lines) {
    if (stages) {
      lines.get().forEach(line -> print(json ? err : out, Diagnostic.printable(line)));
    }
  }

  int fail(int status, String message) {
    print(err, message);
    return status;
  }

  @Override
  public void warn(Diagnostic warning) {
    print(err, warning.toString());
  }

  @Override
  public void progress(int best, int needed) {
    progress(() -> best + " states so far; at least " + needed + " are needed");
  }

  @Override
  public void asked(long lines, int states) {
    progress(() ->
        Summary.count(lines, "line") + " sent; " + Summary.count(states, "state") + " so far");
  }

  private void progress(Supplier<String> state) {
    if (terminal && sinceLaunch().compareTo(nextProgress) >= 0) {
      nextProgress = sinceLaunch().plus(REFRESH);
      progressShown = true;
      err.print(ERASE_LINE + "searching for " + sinceLaunch().toSeconds() + " s: " + state.get());
      err.flush();
    }
  }

  private void print(PrintWriter stream, String line) {
    write(stream, line + "\n");
  }

  private void write(PrintWriter stream, String text) {
    if (progressShown) {
      progressShown = false;
      err.print(ERASE_LINE);
      err.flush();
    }
    stream.print(text);
    stream.flush();
  }
}
