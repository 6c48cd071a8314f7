package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fsmith infer}. */
@Command(
    description = "Find the smallest machine that explains the examples.",
    sortOptions = false,
    footer = "%nExample: fsmith infer examples/parity.trace -o parity.json")
final class InferCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Examples, or a stored machine.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write the machine here: .json, .dot or .kiss2.")
  @Nullable Path output;

  @Option(names = "--force", description = "Allow OUT to replace one of the files that are read.")
  boolean force;

  @Mixin LearningOptions learning = new LearningOptions();
  @Mixin Reporting reporting = new Reporting();

  InferCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (output != null) {
      protectInputs(output);
      Fsmith.requireFormat(output);
    }
    Inference inference = learning.fsmith(console).infer(files);
    Summary summary = new Summary(inference);
    List<String> lines = summary.lines();
    Map<String, Object> json = summary.json();
    if (output != null) {
      inference.save(output);
      lines.add("wrote " + output);
      json.put("files", List.of(output.toString()));
    }
    reporting.print(console, lines, json);
    return Main.DONE;
  }

  private void protectInputs(Path target) throws IOException {
    for (Path file : files) {
      if (!force && Files.exists(file) && Files.exists(target) && Files.isSameFile(file, target)) {
        throw new BadInputException(
            Position.of(target),
            "this is both read and written",
            "choose another name for -o, or add --force to replace it");
      }
    }
  }
}
