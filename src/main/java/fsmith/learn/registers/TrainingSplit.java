package fsmith.learn.registers;

import fsmith.check.Fillings;
import fsmith.check.HoldOut;
import fsmith.learn.DescriptionLength;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.model.Examples;
import fsmith.model.Trace;
import java.util.List;

/**
 * The examples as a recording, divided into the cycles that are learned from, those that are held
 * out, and the openings of traces, in which the registers' values are not yet known.
 */
record TrainingSplit(
    List<Trace> traces, Recording recording, Bits training, Bits tested, Bits openings) {
  /**
   * Examples with no more written steps were made by hand, and have nothing to spare for a test.
   */
  private static final int SKETCH = 600;

  /** One in so many cycles of a capture without a reset is its opening. */
  private static final int OPENING = 10;

  static boolean isSketch(Examples examples) {
    return examples.writtenSteps() <= SKETCH;
  }

  static TrainingSplit of(Examples examples) {
    boolean sketch = isSketch(examples);
    List<Trace> filled =
        examples.traces().stream()
            .flatMap(trace -> Fillings.of(trace).stream().limit(sketch ? Long.MAX_VALUE : 1))
            .toList();
    List<HoldOut.Part> parts = HoldOut.parts(examples.with(filled));
    List<Trace> traces = parts.stream().map(HoldOut.Part::trace).toList();
    Recording recording = new Recording(examples.ports(), traces);
    Bits.Builder trained = new Bits.Builder(recording.length());
    Bits.Builder held = new Bits.Builder(recording.length());
    Bits.Builder opening = new Bits.Builder(recording.length());
    StaleOutputs stale = new StaleOutputs(examples);
    int start = 0;
    for (HoldOut.Part part : parts) {
      int length = part.trace().length();
      boolean known = part.trace().isFromReset() && (sketch || !examples.ports().powerUp());
      opening.add(
          start,
          start + (known ? Math.min(length / 2, stale.opening(part.trace())) : length / OPENING));
      trained.add(start, start + (sketch ? length : part.trained()));
      held.add(start + (sketch ? length : part.testedFrom()), start + length);
      start += length;
    }
    Bits openings = opening.build();
    return new TrainingSplit(
        traces,
        recording,
        trained.build().andNot(openings),
        held.build().andNot(openings),
        openings);
  }

  Hypothesis empty() {
    return Hypothesis.empty(recording, training);
  }

  /** The bits that list when each output changes, and to what. */
  double listed() {
    double bits = 0;
    for (Pin output : recording.outputs()) {
      int changes = recording.bits(changes(output)).count();
      bits +=
          DescriptionLength.entropy(new int[] {changes, recording.length() - changes})
              + changes * (output.width - 1.0);
    }
    return bits;
  }

  private static Expr changes(Pin output) {
    return Logic.not(Logic.apply(Op.EQUAL, output, output.next()));
  }

  /** A held-out cycle is telling if an output changes in it. */
  HoldOut.Score score(Bits errors) {
    Bits changes =
        recording.bits(Logic.or(recording.outputs().stream().map(TrainingSplit::changes).toList()));
    int failures =
        (int)
            recording
                .starts()
                .filter(start -> errors.rank(recording.end(start)) > errors.rank(start))
                .count();
    return new HoldOut.Score(
        tested.count(),
        errors.count(),
        failures,
        changes.and(tested).count(),
        training.or(openings).count() < recording.length());
  }
}
