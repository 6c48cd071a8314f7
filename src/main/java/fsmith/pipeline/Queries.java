package fsmith.pipeline;

import static fsmith.model.Diagnostic.quote;

import fsmith.Prediction;
import fsmith.Settings;
import fsmith.Verdict;
import fsmith.format.Sources;
import fsmith.learn.Budget;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Port;
import fsmith.model.Position;
import fsmith.model.Specification;
import fsmith.model.Trace;
import fsmith.semantics.Semantics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Asks a stored model whether it fits some examples, or what it does on some inputs. */
public final class Queries {
  private Queries() {}

  public static Verdict check(Settings settings, Model model, Specification given) {
    Semantics semantics = Semantics.of(model);
    Examples examples =
        Inputs.read(settings, given, !semantics.needsResets(), Optional.of(model.ports()))
            .examplesOnly(true)
            .sources()
            .examples(model);
    Verdict verdict = semantics.check(examples, new Budget(settings.timeLimit()));
    List<Trace> compared = verdict.examples().traces();
    // Examples that fix no output would pass with any model.
    if (compared.stream()
        .allMatch(trace -> trace.written().stream().allMatch(step -> step.output().isFree()))) {
      throw new BadInputException(
          "nothing was compared: "
              + (verdict.examples().steps() == 0
                  ? "the examples have no step that the model gives an output for"
                  : "every output in the examples is unknown or free"),
          "give examples with known outputs; in a waveform, check the outputs, the clock and the"
              + " reset");
    }
    return verdict;
  }

  public static Prediction predict(Settings settings, Model model, String text) {
    Examples query = Sources.query(text, model);
    List<Cube> inputs = new ArrayList<>();
    for (Trace trace : query.traces()) {
      for (int cycle = 0; cycle < trace.length(); cycle++) {
        inputs.add(trace.step(cycle).input());
        requireKnown(model, query.ports().inputs(), inputs.get(cycle), trace.where(cycle));
      }
    }
    return Semantics.of(model).predict(query.ports(), inputs, new Budget(settings.timeLimit()));
  }

  /** The next values of the longest plain series in a file. */
  public static Prediction extend(Settings settings, Path series, int count) {
    Examples examples =
        Inputs.read(settings, Specification.of(List.of(series)), true)
            .examplesOnly(false)
            .examples();
    if (examples.ports().inputs().width() > 0) {
      throw new BadInputException(
          Position.of(series), "these traces have inputs", "write a series as in 'H T T H'");
    }
    int known = examples.traces().stream().mapToInt(Trace::length).max().orElse(0);
    Prediction all =
        predict(
            settings,
            new Selector(settings.withFlat(true)).infer(examples).machine(),
            "* ".repeat(known + count));
    return new Prediction(
        List.of(all.outputs().subList(known, known + count)), all.guessed(), false);
  }

  /**
   * A library can be asked about a new symbol, of which it then knows nothing; a machine cannot.
   */
  private static void requireKnown(Model model, Bus bus, Cube input, Position where) {
    if (!input.isConcrete()) {
      throw new BadInputException(
          where,
          quote(bus.format(input)) + " stands for several inputs",
          "give one value for each");
    }
    List<String> fields = bus.fields(input);
    for (int place = 0; place < fields.size() && model instanceof Machine; place++) {
      Port port = model.ports().inputs().ports().get(place);
      if (port.parse(fields.get(place)).isEmpty()) {
        throw new BadInputException(
            where,
            quote(fields.get(place))
                + " does not fit input "
                + quote(port.name())
                + ": "
                + port.describe(),
            "correct the value; the model fixes the ports");
      }
    }
  }
}
