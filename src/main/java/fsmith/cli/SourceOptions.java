package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** All that a machine can be made from. */
final class SourceOptions {
  @Parameters(paramLabel = "FILE", description = "Examples, waveforms or machines.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--pattern",
      paramLabel = "[NAME=]REGEX",
      description = "Detect this, as in 1011, 'flag=01{6}0' or 'a^n b^n'. It may be repeated.")
  List<String> patterns = new ArrayList<>();

  @Mixin WordOptions words = new WordOptions();

  @Option(names = "--stream", description = "Detect accepted words wherever they occur.")
  boolean stream;

  @Option(names = "--no-overlap", description = "Start afresh after each match.")
  boolean apart;

  @Option(
      names = "--window",
      paramLabel = "K",
      description = "Accept the words whose windows of K symbols occur in accepted words.")
  int window;

  @Option(
      names = "--prior",
      paramLabel = "FILE",
      description = "States and transitions that are known, as DOT, KISS2 or JSON.")
  @Nullable Path prior;

  @Mixin NetworkOptions network = new NetworkOptions();

  /** Every file that is read. */
  List<Path> paths() {
    return Stream.concat(words.with(files, patterns).paths().stream(), Stream.ofNullable(prior))
        .toList();
  }

  /** {@code flat} says whether what is done with the result needs a flat machine. */
  Inference infer(LearningOptions learning, boolean flat, Invocation run, Console console)
      throws IOException {
    if (network.file != null) {
      OutputOptions.protect(network.file, paths());
    }
    Settings settings =
        learning
            .settings(run, console)
            .withFlat(flat)
            .withStream(stream)
            .withOverlap(!apart)
            .withWindow(window)
            .withTraining(network.training(learning.seed));
    Inference inference =
        new Fsmith(prior == null ? settings : settings.withPrior(prior))
            .infer(words.with(files, patterns));
    if (network.file != null) {
      inference.saveNetwork(network.file);
      console.note("wrote the network to " + network.file);
    }
    return inference;
  }
}
