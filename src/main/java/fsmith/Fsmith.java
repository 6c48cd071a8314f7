package fsmith;

import fsmith.check.Replay;
import fsmith.format.JsonText;
import fsmith.format.MachineFormat;
import fsmith.format.Sources;
import fsmith.format.TraceText;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.Outcome;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Model;
import fsmith.model.Position;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
  private final Settings settings;

  public Fsmith() {
    this(Settings.DEFAULT);
  }

  public Fsmith(Settings settings) {
    this.settings = settings;
  }

  /** Learns from files of examples. A stored machine among them is taken as it is. */
  public Inference infer(List<Path> files) {
    Budget budget = new Budget(settings.timeLimit());
    Sources sources = Sources.read(files);
    if (sources.models().isEmpty()) {
      return learn(sources.examples(settings.listener()::warn), budget);
    }
    if (sources.models().size() > 1) {
      throw new BadInputException("there is more than one model among the files", "give only one");
    }
    Machine machine = (Machine) sources.models().get(0);
    Examples examples = new Examples(machine.kind(), machine.ports(), List.of());
    if (sources.hasExamples()) {
      Verdict verdict = check(machine, sources);
      if (!verdict.isConsistent()) {
        Mismatch first = verdict.mismatches().get(0);
        throw new BadInputException(
            first.where(),
            first.describe(verdict.examples().ports()),
            "leave the model out to learn a new one from the examples");
      }
      examples = verdict.examples();
    }
    return new Inference(machine.on(examples.ports()), examples, 0, 0, false);
  }

  /** Learns from examples that are already in memory. */
  public Inference infer(Examples examples) {
    return learn(examples, new Budget(settings.timeLimit()));
  }

  private Inference learn(Examples given, Budget budget) {
    Kind kind = settings.moore() && given.kind() == Kind.MEALY ? Kind.MOORE : given.kind();
    Examples examples = new Examples(kind, given.ports(), given.traces());
    Outcome outcome = new Portfolio(settings).learn(examples, budget);
    Machine machine = Completion.of(outcome.machine());
    List<Mismatch> mismatches = Replay.mismatches(machine, examples);
    if (!mismatches.isEmpty() || outcome.lowerBound() > machine.size()) {
      throw new IllegalStateException("the learned machine fails its own check: " + mismatches);
    }
    return new Inference(
        machine, examples, outcome.lowerBound(), outcome.otherResets(), outcome.outOfTime());
  }

  /** Reads examples from a text, as if it were a file of that name. */
  public Examples parse(String name, String text) {
    return Sources.parse(name, text).examples(settings.listener()::warn);
  }

  /** Reads a stored model. */
  public Model load(Path file) {
    List<Model> models = Sources.read(List.of(file)).models();
    if (models.isEmpty()) {
      throw new BadInputException(
          Position.of(file),
          "these are examples, and a model is needed",
          "make one with 'fsmith infer FILE -o model.json'");
    }
    return models.get(0);
  }

  /** Refuses a file name whose ending names no format for a machine, before any time is spent. */
  public static void requireFormat(Path file) {
    MachineFormat.of(file);
  }

  /** Maps, lists, texts, numbers and booleans as JSON, laid out as stored models are. */
  public static String json(Map<String, ?> object) {
    return JsonText.of(object);
  }

  /** Replays files of examples against a model. */
  public Verdict check(Model model, List<Path> files) {
    Sources sources = Sources.read(files);
    if (!sources.models().isEmpty()) {
      throw new BadInputException(
          "there is a model among the examples", "give one model first, and then only examples");
    }
    return check((Machine) model, sources);
  }

  private Verdict check(Machine machine, Sources sources) {
    Examples examples = sources.examples(machine.ports(), settings.listener()::warn);
    return new Verdict(examples, Replay.mismatches(machine.on(examples.ports()), examples));
  }

  /** What a model does on inputs such as {@code a b a}. */
  public Prediction predict(Model model, String inputs) {
    Machine machine = (Machine) model;
    List<Cube> values = Sources.inputs(inputs, new Position("input", 1, 0), model.ports().inputs());
    Bus outputs = model.ports().outputs();
    return new Prediction(
        Replay.outputs(machine, values).stream().map(o -> TraceText.write(outputs, o)).toList(),
        Replay.isGuess(machine, values));
  }
}
