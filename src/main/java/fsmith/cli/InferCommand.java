package fsmith.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fsmith infer}. */
@Command(
    description = "Find the smallest machine that explains the examples.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = "%nExample: fsmith infer examples/parity.trace -o parity.json")
final class InferCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Examples, waveforms or machines.")
  List<Path> files = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin LearningOptions learning = new LearningOptions();
  @Mixin Reporting reporting = new Reporting();

  InferCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    output.check(files);
    output.report(learning.fsmith(console).infer(files), reporting, console);
    return Main.DONE;
  }
}
