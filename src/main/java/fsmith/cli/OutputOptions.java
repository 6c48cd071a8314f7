package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that can write its machine to a file. */
final class OutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write the machine here: .json, .dot, .kiss2, .mmd, .md or .svg.")
  @Nullable Path output;

  @Option(names = "--force", description = "Allow OUT to replace one of the files that are read.")
  boolean force;

  /** Refuses an unusable name before any time is spent. */
  void check(List<Path> read) throws IOException {
    protect(read);
    if (output != null) {
      Fsmith.requireFormat(output);
    }
  }

  /** Whether the file's format holds only flat machines. */
  boolean isFlat() {
    return output != null && !output.toString().matches("(?is).*\\.json");
  }

  /** Refuses a file that cannot be written, or that is read. */
  void protect(List<Path> read) throws IOException {
    if (output != null) {
      protect(output, force ? List.of() : read);
    }
  }

  static void protect(Path output, List<Path> read) throws IOException {
    Fsmith.requireWritable(output);
    for (Path file : read) {
      if (Files.isRegularFile(file) && isSame(file, output)) {
        throw new BadInputException(
            Position.of(output),
            "this is both read and written",
            "choose another name, or add --force to let -o replace it");
      }
    }
  }

  /** Whether two paths name one file, which need not exist yet. */
  static boolean isSame(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  /** Writes the machine if that was asked for, and then prints its summary. */
  void save(Inference inference, Console console) {
    if (output != null) {
      inference.save(output);
    }
    console.summary(inference);
  }

  /** Adds the file that was written to the result. */
  void report(Console console) {
    if (output != null) {
      console.line("wrote " + output);
      console.field("files", List.of(output.toString()));
    }
  }
}
