package fsmith.active.oracle;

import fsmith.Inquiry;
import fsmith.Method;
import fsmith.Settings;
import fsmith.format.PatternSource;
import fsmith.format.Sources;
import fsmith.format.WholeFiles;
import fsmith.format.text.TextFile;
import fsmith.format.trace.Declarations;
import fsmith.format.trace.TraceText;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Sampling;
import fsmith.model.Specification;
import fsmith.model.Step;
import fsmith.pipeline.Inputs;
import fsmith.tools.ShutdownHook;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The examples from which questions start, and the file to which each answer is added. A later run
 * reads that file too, and so resumes.
 */
public final class AnswerFile implements AutoCloseable {
  /** Adding rewrites the file, so it waits so many times as long as the last write took. */
  private static final int PAUSE = 20;

  private final Path path;
  private final boolean hasExamples;
  private final Optional<Sources> sources;
  private final Examples examples;
  private final boolean declaresOutputs;
  private final StringBuilder unsaved = new StringBuilder();
  private final ShutdownHook onShutdown;
  private boolean begun;
  private long due = System.nanoTime();

  /**
   * Reads the examples and any earlier answers.
   *
   * @param own the oracle's ports, if it knows them and there are no examples
   */
  public AnswerFile(Settings settings, Inquiry inquiry, Optional<Ports> own) {
    Specification given = inquiry.examples();
    List<Path> files = given.files();
    hasExamples = !files.isEmpty();
    Optional<Sources> read =
        Optional.of(given)
            .filter(_ -> hasExamples)
            .map(some ->
                Inputs.read(settings, some, settings.method() != Method.CHOI)
                    .examplesOnly(false)
                    .sources()
                    .withListedAlphabet(given));
    path =
        inquiry
            .answers()
            .or(() -> read.map(some -> place(files.getFirst(), some.examples())))
            .orElse(Inquiry.ANSWERS);
    WholeFiles.requireWritable(path);
    begun = path.toFile().length() > 0;
    if (begun && !Sources.isTraceText(path)) {
      throw new BadInputException(
          Position.of(path),
          "answers are trace text, and this is none",
          "name another file with --answers");
    } else if (begun && !files.contains(path)) {
      Sources saved = Sources.read(List.of(path), Sampling.BY_NAMES, settings.listener()::warn);
      sources = Optional.of(read.map(some -> some.and(saved)).orElse(saved));
    } else {
      sources = read;
    }
    declaresOutputs = hasExamples || own.isPresent();
    if (hasExamples) {
      examples = new Inputs(settings, sources.orElseThrow()).examples();
    } else {
      Ports ports = own.orElseGet(() -> Inputs.named(settings.sampling(), declared(given)));
      examples =
          Inputs.timed(
              settings,
              sources
                  .map(saved -> on(ports, saved.examples()))
                  .orElse(new Examples(Kind.MEALY, ports, List.of())));
    }
    onShutdown = new ShutdownHook(this::save);
  }

  /** The first file, if a run on the common ports can be added to it, or else one beside it. */
  private static Path place(Path first, Examples all) {
    try {
      if (all.isFromReset()
          && Sources.isTraceText(first)
          && Sources.read(List.of(first), Sampling.BY_NAMES, _ -> {})
              .examples()
              .ports()
              .equals(all.ports())) {
        return first;
      }
    } catch (BadInputException needsTheOtherFiles) {
      // Its ports are declared elsewhere.
    }
    return TextFile.isStream(first) ? Inquiry.ANSWERS : Inquiry.answersBeside(first);
  }

  /** The alphabet as the input, and one bit as the output until the first answer shows another. */
  private static Ports declared(Specification given) {
    Port input =
        PatternSource.listed(given)
            .orElseThrow(() ->
                new BadInputException(
                    "nothing says what the inputs are",
                    "give a file of examples, or --alphabet as in a,b,c or 'data[8]'"));
    return new Ports(Bus.of(input), Bus.of(Port.bits(Ports.OUTPUT, 1)));
  }

  private Examples on(Ports ports, Examples saved) {
    if (!saved.ports().inputs().equals(ports.inputs())
        || (declaresOutputs && !saved.ports().outputs().equals(ports.outputs()))) {
      throw new BadInputException(
          Position.of(path),
          "these answers are for other ports",
          "remove the file, or name another with --answers");
    }
    return new Examples(saved.kind(), ports.withOutputs(saved.ports().outputs()), saved.traces());
  }

  public Path path() {
    return path;
  }

  /** The examples and the earlier answers. */
  public Examples examples() {
    return examples;
  }

  /** Whether there are examples beside any earlier answers. */
  boolean hasExamples() {
    return hasExamples;
  }

  /** A trace that has one input throughout, and some outputs as they are written. */
  Sources parse(Cube input, List<String> outputs) {
    Bus inputs = examples.ports().inputs();
    String before = inputs.width() == 0 ? "" : TraceText.write(inputs, input) + "/";
    String steps = outputs.stream().map(output -> before + output).collect(Collectors.joining(" "));
    return Sources.parse(
        "answer.trace",
        Declarations.write(".inputs", inputs, true) + "\n" + steps,
        Sampling.BY_NAMES,
        _ -> {});
  }

  /** The examples with such a trace last, on ports that can carry it. */
  Examples withOutputs(Cube input, List<String> outputs) {
    Sources more = parse(input, outputs);
    return sources.map(some -> some.and(more)).orElse(more).examples();
  }

  /** Adds a run, which is saved at once unless runs come very quickly. */
  public synchronized void add(Ports ports, List<Step> run) {
    if (!begun) {
      begun = true;
      unsaved.append(Declarations.write(".inputs", ports.inputs(), true)).append('\n');
      unsaved.append(
          declaresOutputs ? Declarations.write(".outputs", ports.outputs(), false) + "\n" : "");
    }
    unsaved.append(TraceText.line(ports, run)).append('\n');
    saveIfDue();
  }

  synchronized void saveIfDue() {
    if (!unsaved.isEmpty() && System.nanoTime() - due >= 0) {
      save();
    }
  }

  /** Writes what is not yet saved. */
  public synchronized void save() {
    long start = System.nanoTime();
    if (!unsaved.isEmpty() && Files.exists(path)) {
      WholeFiles.append(path, unsaved.toString());
    } else if (!unsaved.isEmpty()) {
      WholeFiles.write(Map.of(path, unsaved.toString()));
    }
    unsaved.setLength(0);
    due = System.nanoTime() + PAUSE * (System.nanoTime() - start);
  }

  @Override
  public void close() {
    save();
    onShutdown.close();
  }
}
