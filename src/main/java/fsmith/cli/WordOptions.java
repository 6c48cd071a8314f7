package fsmith.cli;

import fsmith.model.Specification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give lists of words. */
final class WordOptions {
  @Option(
      names = "--accept",
      paramLabel = "FILE",
      description = "Words to accept, one on each line.")
  List<Path> accepted = new ArrayList<>();

  @Option(names = "--reject", paramLabel = "FILE", description = "Words to reject.")
  List<Path> rejected = new ArrayList<>();

  @Option(
      names = "--alphabet",
      paramLabel = "INPUT",
      description = "The input of words and patterns, as in a,b,c or 'data[8]'.")
  @Nullable String alphabet;

  Specification with(List<Path> files, List<String> patterns) {
    return new Specification(files, accepted, rejected, patterns, Optional.ofNullable(alphabet));
  }
}
