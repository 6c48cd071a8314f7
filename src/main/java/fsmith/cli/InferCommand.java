package fsmith.cli;

import fsmith.Settings;
import fsmith.model.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code fsmith infer}. */
@Command(
    description = "Find the smallest machine that explains the examples.",
    footer = "%nExample: fsmith infer examples/parity.trace -o parity.json")
final class InferCommand implements Subcommand {

  @Mixin SourceOptions source = new SourceOptions();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin LearningOptions learning = new LearningOptions();

  @Override
  public int run(Invocation run, Console console) throws IOException {
    output.check(source.paths());
    Path network = source.network.file;
    if (output.output != null && network != null && OutputOptions.isSame(output.output, network)) {
      throw new BadInputException("-o and --save-network name one file", "give each its own");
    }
    Settings settings = learning.settings(run, console).withFlat(output.isFlat());
    output.save(source.infer(settings, learning.seed, console), console);
    output.report(console);
    return Main.DONE;
  }
}
