package fsmith.format;

import fsmith.format.wave.Capture;
import fsmith.format.wave.Cycles;
import fsmith.format.wave.Waveforms;
import fsmith.model.Position;
import fsmith.model.Sampling;
import java.io.IOException;
import java.util.List;

/** Collects the cycles of a waveform into a draft. */
final class SampledDraft implements Cycles {
  private Draft draft;

  private SampledDraft(String file) {
    draft = new Draft(file);
  }

  static Draft of(Waveforms waveform, String file, Sampling sampling) throws IOException {
    SampledDraft cycles = new SampledDraft(file);
    Capture capture = waveform.sample(sampling, cycles);
    Draft draft = cycles.draft;
    Position where = Position.of(file);
    draft.inputs = declared(capture.inputs());
    draft.outputs = declared(capture.outputs());
    draft.clock =
        capture
            .clock()
            .map(name -> new Draft.Control(name, sampling.fallingEdge(), where))
            .orElse(null);
    draft.reset =
        capture
            .reset()
            .map(name -> new Draft.Control(name, capture.resetActiveLow(), where))
            .orElse(null);
    draft.sawReset = capture.sawReset();
    draft.recorded = capture.recorded();
    draft.remarks = capture.remarks();
    return draft;
  }

  private static List<PortDeclaration> declared(List<Capture.Column> columns) {
    return columns.stream()
        .map(
            each ->
                new PortDeclaration(
                    each.name(), each.type(), each.width(), List.of(), each.where()))
        .toList();
  }

  @Override
  public int spell(List<String> inputs, List<String> outputs, int line) {
    Position where = new Position(draft.file, line, 0);
    return draft.spell(new Draft.Value(inputs, where), new Draft.Value(outputs, where));
  }

  @Override
  public void add(int spelling, int line) {
    draft.add(spelling, line, 0);
  }

  @Override
  public void endTrace() {
    draft.endTrace();
  }

  @Override
  public void clear() {
    draft = new Draft(draft.file);
  }
}
