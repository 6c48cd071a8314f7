package fsmith.format.trace;

import fsmith.format.trace.BusTyping.Growth;
import fsmith.format.trace.BusTyping.Part;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Library;
import fsmith.model.Model;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.RepeatedSteps;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.model.Unbiased;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the drafts of several files into examples on common ports. */
public final class PortUnification {
  private PortUnification() {}

  /**
   * The examples of all drafts.
   *
   * @param model the model whose ports the examples must take, if any; they may grow
   */
  public static Examples resolve(
      List<ExampleDraft> drafts, @Nullable Model model, Consumer<Diagnostic> warnings) {
    if (drafts.stream().mapToLong(draft -> draft.size() + draft.repeated).sum()
        > RepeatedSteps.MOST_CYCLES) {
      throw Repeats.tooLong(Position.of(drafts.getLast().file));
    }
    DataLabels.resolve(drafts, model);
    List<Part> ins = new ArrayList<>();
    List<Part> outs = new ArrayList<>();
    for (ExampleDraft draft : drafts) {
      ins.add(new Part(draft.declared.inputs, draft.inputs, draft.file));
      outs.add(new Part(draft.declared.outputs, draft.outputs, draft.file));
    }
    BusTyping input = new BusTyping("input", ins, model == null ? null : model.ports().inputs());
    BusTyping output =
        new BusTyping("output", outs, model == null ? null : model.ports().outputs());
    boolean library = model instanceof Library || model instanceof Unbiased;
    Growth growth = model == null ? Growth.NONE : library ? Growth.ANY : Growth.SYMBOLS;
    int announced = drafts.stream().mapToInt(draft -> draft.announcedSymbols).max().orElse(0);
    Bus inputs = input.bus(announced, growth, warnings);
    Bus outputs = output.bus(0, growth, warnings);
    boolean words = drafts.stream().anyMatch(draft -> draft.kind == Kind.ACCEPTOR);
    if (words && !(outputs.isBinary() && outputs.width() == 1)) {
      throw new BadInputException(
          Position.of(drafts.getFirst().file),
          "labelled words need one output of one bit",
          "use the words on their own");
    }
    List<Trace> traces = new ArrayList<>();
    for (int file = 0; file < drafts.size(); file++) {
      ExampleDraft draft = drafts.get(file);
      List<Step> meanings = new ArrayList<>();
      for (int spelling = 0; spelling < draft.inputs.size(); spelling++) {
        Cube in = input.parse(inputs, ins.get(file), draft.inputs.get(spelling));
        meanings.add(
            new Step(in, output.parse(outputs, outs.get(file), draft.outputs.get(spelling))));
      }
      traces.addAll(
          draft.traces(meanings, draft.startsAnywhere(model != null || drafts.size() > 1)));
    }
    Ports ports =
        model == null
            ? withControls(new Ports(inputs, outputs), drafts)
            : model.ports().withInputs(inputs).withOutputs(outputs);
    return new Examples(words ? Kind.ACCEPTOR : Kind.MEALY, ports, traces);
  }

  /** The ports with the drafts' clock and reset. A waveform with no reset needs power-up values. */
  private static Ports withControls(Ports ports, List<ExampleDraft> drafts) {
    Declarations all = new Declarations();
    drafts.forEach(draft -> all.mergeControls(draft.declared));
    boolean powerUp =
        drafts.stream().anyMatch(draft -> draft.capture != null && !draft.capture.sawReset());
    return all.withControls(ports).withPowerUp(powerUp);
  }
}
