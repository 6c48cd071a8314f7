package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.model.Specification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  Specification specification() {
    return words.with(files, patterns);
  }

  Inference infer(Settings settings) {
    return new Fsmith(settings.withStream(stream).withOverlap(!apart).withWindow(window))
        .infer(specification());
  }
}
