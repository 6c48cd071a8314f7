package fsmith;

import fsmith.active.Interview;
import fsmith.active.Oracles;
import fsmith.format.MachineFormat;
import fsmith.format.Sources;
import fsmith.format.WholeFiles;
import fsmith.format.text.JsonText;
import fsmith.model.BadInputException;
import fsmith.model.Circuit;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.ListedSignal;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Position;
import fsmith.model.Proof;
import fsmith.model.Specification;
import fsmith.model.VerilogModule;
import fsmith.pipeline.Inputs;
import fsmith.pipeline.LibraryLearning;
import fsmith.pipeline.OutputFiles;
import fsmith.pipeline.Queries;
import fsmith.pipeline.SatQuestion;
import fsmith.pipeline.Selector;
import fsmith.proof.Prover;
import fsmith.semantics.Semantics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The way in. From examples to Verilog:
 *
 * <pre>{@code
 * Inference inference = new Fsmith().infer(List.of(Path.of("parity.trace")));
 * inference.design("parity").write(Path.of("."), false);
 * }</pre>
 *
 * <p>Every method throws {@link BadInputException} for input that cannot be used.
 */
public final class Fsmith {
  /** The usual time for a proof. */
  public static final Duration PROOF_LIMIT = Duration.ofMinutes(10);

  private final Settings settings;

  public Fsmith() {
    this(Settings.DEFAULT);
  }

  public Fsmith(Settings settings) {
    this.settings = settings;
  }

  /**
   * Finds the smallest machine for files of examples, of tables, or of both. A stored machine with
   * guesses in it is taken as it is, and a library gives its heaviest model.
   */
  public Inference infer(List<Path> files) {
    return infer(Specification.of(files));
  }

  /** The same for files, lists of words or patterns. */
  public Inference infer(Specification given) {
    return new Selector(settings).infer(given);
  }

  /** The signals of a waveform or a table, with their likely roles. */
  public List<ListedSignal> signals(Path file) {
    return Sources.signals(file);
  }

  /** Minimises a machine that is already in memory, as if it were read from a file. */
  public Inference infer(Machine table) {
    return new Selector(settings).infer(table);
  }

  /** Learns from examples that are already in memory. */
  public Inference infer(Examples examples) {
    return new Selector(settings).infer(examples);
  }

  /**
   * Adds each trace of some files to a stored library, which is created if it is absent.
   *
   * @param relearn whether then to replace its models by learning from all observations together
   */
  public LibraryUpdate learn(Path library, List<Path> files, boolean relearn) {
    return learn(library, Specification.of(files), relearn);
  }

  /** The same, where labelled words may go to an unbiased automaton instead. */
  public LibraryUpdate learn(Path library, Specification given, boolean relearn) {
    return LibraryLearning.run(settings, library, given, relearn);
  }

  /** The question whether a machine with at most so many states fits some files of examples. */
  public SizeQuestion question(List<Path> files, int states) {
    return new SatQuestion(
        settings,
        Inputs.read(settings, Specification.of(files), true).examplesOnly(false).examples(),
        states);
  }

  /** Asks a teacher until one machine is left, and appends the answers to the examples. */
  public Refinement refine(Inquiry inquiry, Teacher teacher) {
    return Interview.run(settings, inquiry, teacher);
  }

  /** Learns a black box by asking, and tests the result against it. */
  public Refinement refine(Inquiry inquiry, Oracle oracle) {
    return Oracles.withOracle(settings, inquiry, oracle);
  }

  /** The same for a Verilog module, against which the result is also proven if that is quick. */
  public Refinement refine(Inquiry inquiry, VerilogModule module) {
    return Oracles.withModule(settings, inquiry, module);
  }

  /**
   * The same for a shell command that answers the line {@code reset} with {@code ok}, and a line
   * with a cycle's input with that cycle's output.
   */
  public Refinement refine(Inquiry inquiry, String command) {
    return Oracles.withCommand(settings, inquiry, command);
  }

  /** The short form for a teacher. */
  public Refinement refine(List<Path> files, Teacher teacher, int mostQuestions) {
    return refine(Inquiry.of(files.toArray(Path[]::new)).withMostQuestions(mostQuestions), teacher);
  }

  /** The short form for a module. */
  public Refinement refine(List<Path> files, VerilogModule module, long seed, int mostQuestions) {
    return refine(
        Inquiry.of(files.toArray(Path[]::new)).withSeed(seed).withMostQuestions(mostQuestions),
        module);
  }

  /** Reads examples from a text, as if it were a file of that name. */
  public Examples parse(String name, String text) {
    return Sources.parse(name, text, settings.sampling(), settings.listener()::warn).examples();
  }

  /** Reads a stored model. */
  public Model load(Path file) {
    List<Model> models =
        Inputs.read(settings, Specification.of(List.of(file)), true).sources().models();
    if (models.isEmpty()) {
      throw new BadInputException(
          Position.of(file),
          "these are examples, and a model is needed",
          "make one with 'fsmith infer FILE -o model.json'");
    }
    return models.getFirst();
  }

  /** Refuses a file name whose ending names no format for a machine, before any time is spent. */
  public static void requireFormat(Path file) {
    if (!OutputFiles.isPicture(file)) {
      MachineFormat.of(file);
    }
  }

  /** Refuses a file that is read-only, is a folder or cannot be made, before any time is spent. */
  public static void requireWritable(Path file) {
    WholeFiles.requireWritable(file);
  }

  /** Maps, lists, texts, numbers and booleans as JSON, laid out as stored models are. */
  public static String json(Map<String, ?> object) {
    return JsonText.of(object);
  }

  /** Replays files of examples against a model. */
  public Verdict check(Model model, List<Path> files) {
    return check(model, Specification.of(files));
  }

  /** The same for files and lists of words. */
  public Verdict check(Model model, Specification given) {
    return Queries.check(settings, model, given);
  }

  /**
   * Proves that a Verilog module does all that a model defines from reset, with Yosys and ABC.
   *
   * @param options say whether the module has a clock enable or registered outputs
   * @return nothing if it is proven, and otherwise a failing run as trace text, which is a shortest
   *     one unless the module fails in simulation alone
   * @throws fsmith.model.UnavailableException if neither could be shown
   */
  public Optional<String> disprove(Model model, Path design, Hardware options) {
    return prove(model, VerilogModule.of(design), options, PROOF_LIMIT)
        .counterexample()
        .map(Proof.Counterexample::trace);
  }

  /**
   * The same for any module and within a time limit, with all that the verdict assumed.
   *
   * @throws fsmith.model.UnavailableException if it could be neither proven nor refuted
   */
  public Proof prove(Model model, VerilogModule module, Hardware options, Duration limit) {
    return model instanceof Circuit circuit
        ? Prover.prove(circuit, module, options, limit)
        : Prover.prove(Semantics.of(model).finite(), module, options, limit);
  }

  /** What a model does on inputs such as {@code a b a}. If it has none, each word is a cycle. */
  public Prediction predict(Model model, String inputs) {
    return Queries.predict(settings, model, inputs);
  }

  /** The next values of the longest plain series in a file. */
  public Prediction extend(Path series, int count) {
    return Queries.extend(settings, series, count);
  }
}
