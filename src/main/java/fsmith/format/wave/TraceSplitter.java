package fsmith.format.wave;

import fsmith.format.trace.ExampleDraft;
import fsmith.model.Kind;
import fsmith.model.Position;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts cycles into traces. A trace starts only where the state is known: after a reset, or, as long
 * as no reset has been seen, at the first cycle with known signals. That first trace is dropped
 * when a reset does come. An unknown input or a gap ends a trace, and only a reset starts the next;
 * but a waveform that has no reset may resume after a gap, from an unknown state.
 */
final class TraceSplitter {
  private static final int UNKNOWN_INPUT = -1;

  private enum Phase {
    BEFORE_FIRST_CYCLE,
    RECORDING,
    LOST
  }

  private final List<ProbeReader> inputs;
  private final List<ProbeReader> outputs;
  private final boolean waitsForOutputs;
  private final boolean resumes;

  private final Map<IntBuffer, Integer> spellings = new HashMap<>();

  // Most cycles repeat the one before, and are spared the look-up.
  private int[] lastKey = new int[0];
  private @Nullable Integer lastSpelling;
  private Phase phase = Phase.BEFORE_FIRST_CYCLE;

  ExampleDraft draft;
  boolean sawReset;
  boolean resumed;
  boolean sawOutput;
  long recorded;
  long beforeReset;
  long skipped;
  long unknownInputs;
  int firstUnknownLine;
  long gaps;

  /** The name of the last input that was found unknown, or empty. */
  String unknownInput = "";

  TraceSplitter(
      List<ProbeReader> inputs,
      List<ProbeReader> outputs,
      boolean waitsForOutputs,
      boolean resumes,
      String file) {
    this.resumes = resumes;
    this.inputs = inputs;
    this.outputs = outputs;
    this.waitsForOutputs = waitsForOutputs;
    this.draft = new ExampleDraft(file, Kind.MEALY);
  }

  /** The circuit is put into its reset state. */
  void reset() {
    if (!sawReset) {
      sawReset = true;
      beforeReset = recorded + skipped;
      recorded = 0;
      skipped = 0;
      unknownInputs = 0;
      gaps = 0;
      spellings.clear();
      lastSpelling = null;
      draft = new ExampleDraft(draft.file, Kind.MEALY);
    }
    draft.endTrace();
    phase = Phase.RECORDING;
  }

  /** Some cycles are missing, or it is unknown whether they were clocked or reset. */
  void gap() {
    if (phase == Phase.RECORDING) {
      gaps++;
      phase = Phase.LOST;
    }
    if (resumes) {
      draft.endTrace();
      phase = Phase.BEFORE_FIRST_CYCLE;
    }
  }

  /**
   * One cycle, with the rows from which its inputs and its outputs are read.
   *
   * @param key equal for cycles whose values are equal
   */
  void cycle(IntBuffer key, int[] forInputs, int[] forOutputs, int line) {
    boolean waiting =
        phase == Phase.BEFORE_FIRST_CYCLE
            && waitsForOutputs
            && outputs.stream().anyMatch(each -> !isKnown(each, forOutputs));
    if (phase == Phase.LOST || waiting) {
      skipped++;
      return;
    }
    boolean same = Arrays.equals(key.array(), lastKey);
    Integer spelling = same && lastSpelling != null ? lastSpelling : spellings.get(key);
    if (spelling == null) {
      Optional<ProbeReader> unknown =
          inputs.stream()
              .filter(each ->
                  each.isUnknown(each.text(forInputs)) && !each.isIdleBus(each.text(forInputs)))
              .findFirst();
      unknown.ifPresent(reader -> unknownInput = reader.probe.name());
      spelling =
          unknown.isPresent()
              ? UNKNOWN_INPUT
              : draft.spell(value(inputs, forInputs, line), value(outputs, forOutputs, line));
      sawOutput = sawOutput || outputs.stream().anyMatch(each -> isKnown(each, forOutputs));
      spellings.put(IntBuffer.wrap(key.array().clone()), spelling);
    }
    if (!same) {
      lastKey = lastKey.length == key.capacity() ? lastKey : new int[key.capacity()];
      key.get(0, lastKey);
    }
    lastSpelling = spelling;
    if (spelling != UNKNOWN_INPUT) {
      draft.add(spelling, line, 0);
      resumed |= phase == Phase.BEFORE_FIRST_CYCLE && recorded > 0;
      recorded++;
      phase = Phase.RECORDING;
      return;
    }
    skipped++;
    if (phase == Phase.RECORDING) {
      firstUnknownLine = unknownInputs++ == 0 ? line : firstUnknownLine;
      phase = Phase.LOST;
    }
  }

  private static boolean isKnown(ProbeReader output, int[] row) {
    return !output.written(output.text(row)).matches("\\*|-+");
  }

  private ExampleDraft.Value value(List<ProbeReader> readers, int[] row, int line) {
    List<String> fields = readers.stream().map(each -> each.written(each.text(row))).toList();
    return new ExampleDraft.Value(fields, new Position(draft.file, line, 0));
  }
}
