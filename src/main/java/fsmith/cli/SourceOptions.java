package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.model.Specification;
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

  @Option(
      names = "--patterns",
      paramLabel = "FILE",
      description = "One [NAME=]REGEX on each line. Those of one name share an output.")
  List<Path> patternFiles = new ArrayList<>();

  @Mixin WordOptions words = new WordOptions();

  @Option(names = "--stream", description = "Detect accepted words wherever they occur.")
  boolean stream;

  @Option(names = "--no-overlap", description = "Start afresh after each match.")
  boolean apart;

  @Option(
      names = "--lanes",
      paramLabel = "N",
      description = "Take N symbols in each cycle, the earliest in the lowest bits.")
  int lanes = 1;

  @Option(names = "--lane-mask", description = "Add an input that says which lanes have a symbol.")
  boolean laneMask;

  @Option(names = "--errors", paramLabel = "K", description = "Match with up to K symbols wrong.")
  int errors;

  @Option(names = "--ignore-case", description = "Match letters in either case, for text on bytes.")
  boolean ignoreCase;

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

  private Specification specification() {
    return words.with(files, patterns).withPatternFiles(patternFiles);
  }

  /** Every file that is read. */
  List<Path> paths() {
    return Stream.concat(specification().paths().stream(), Stream.ofNullable(prior)).toList();
  }

  Inference infer(Settings general, long seed, Console console) throws IOException {
    if (network.file != null) {
      OutputOptions.protect(network.file, paths());
    }
    Settings settings =
        general
            .withStream(stream)
            .withOverlap(!apart)
            .withLanes(lanes)
            .withLaneMask(laneMask)
            .withErrors(errors)
            .withIgnoreCase(ignoreCase)
            .withWindow(window)
            .withTraining(network.training(seed));
    Inference inference =
        new Fsmith(prior == null ? settings : settings.withPrior(prior)).infer(specification());
    if (network.file != null) {
      inference.saveNetwork(network.file);
      console.note("wrote the network to " + network.file);
    }
    return inference;
  }
}
