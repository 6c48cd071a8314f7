package fsmith.format.trace;

import fsmith.model.Kind;
import fsmith.model.Position;
import fsmith.model.RepeatedSteps;
import fsmith.model.Sampling;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One file's examples as they are spelled. What the values mean is settled later, over all files
 * together. Each distinct step is kept once, so a long file costs a few bytes a step.
 */
public final class ExampleDraft {
  /** One side of a step: a text for each port, or one text for them all. */
  public record Value(List<String> fields, Position where) {}

  /**
   * How a waveform was sampled.
   *
   * @param sawReset whether a reset signal starts its traces
   * @param recorded whether it was taken from a running circuit, and not drawn or typed
   * @param windowed whether some of its traces follow a gap, and so start in any state
   * @param unusedOptions the options that did not apply to it, each with the reason
   */
  public record Capture(
      boolean sawReset, boolean recorded, boolean windowed, Map<String, String> unusedOptions) {}

  /**
   * A bus of a diagram or a table that has only labels and 0, and so may carry data.
   *
   * @param width 0 if the file gives none
   * @param labels the label that each value was written as
   */
  public record LabelledBus(int width, Map<String, String> labels) {}

  /** Captures with this many cycles in each trace lose little if their start is left unknown. */
  private static final long LONG_CAPTURE = 100;

  public final String file;
  public final Kind kind;
  public final Declarations declared = new Declarations();
  public Sampling.Start start = Sampling.Start.AUTO;
  public @Nullable Capture capture;

  /** What the summary says of how the file was read. */
  public final List<String> remarks = new ArrayList<>();

  public final Map<String, LabelledBus> labelled = new HashMap<>();

  /** The number of input symbols that a header of labelled words announces, or 0. */
  int announcedSymbols;

  // The sides of each distinct step, or spelling, where it first stands.
  final List<Value> inputs = new ArrayList<>();
  final List<Value> outputs = new ArrayList<>();

  // In labelled words, the spelling of each symbol and of each verdict.
  final Map<String, Integer> symbols = new HashMap<>();
  private final Map<String, Integer> verdicts = new HashMap<>();

  // For each step, its spelling and its place.
  private final DeltaList steps = new DeltaList();
  private final DeltaList lines = new DeltaList();
  private final DeltaList columns = new DeltaList();
  private final List<Integer> ends = new ArrayList<>();

  /** The repeats of each trace that has some, by its first step. */
  private final Map<Integer, List<RepeatedSteps.Repeat>> repeats = new HashMap<>();

  /** The cycles that repeats add to the written steps. */
  long repeated;

  public ExampleDraft(String file, Kind kind) {
    this.file = file;
    this.kind = kind;
  }

  /** Registers a distinct step and returns its number. */
  public int spell(Value input, Value output) {
    inputs.add(input);
    outputs.add(output);
    return inputs.size() - 1;
  }

  /** The same for a step with one text on each side. */
  private int spell(String input, String output, Position where) {
    return spell(new Value(List.of(input), where), new Value(List.of(output), where));
  }

  /** Appends a step to the current trace. */
  public void add(int spelling, int line, int column) {
    steps.add(spelling);
    lines.add(line);
    columns.add(column);
  }

  /** Repeats the steps of the current trace from one on. */
  void repeat(int from, int count) {
    int first = ends.isEmpty() ? 0 : ends.getLast();
    repeats
        .computeIfAbsent(first, _ -> new ArrayList<>())
        .add(new RepeatedSteps.Repeat(from - first, size() - first, count));
  }

  /** Appends a symbol to the current labelled word. */
  void addSymbol(String symbol, int line, int column) {
    Integer known = symbols.get(symbol);
    if (known == null) {
      known = spell(symbol, "*", new Position(file, line, column));
      symbols.put(symbol, known);
    }
    add(known, line, column);
  }

  /** Ends the current labelled word with its verdict: 1, 0 or *. */
  void endWord(String verdict, Position where) {
    int spelling = verdicts.computeIfAbsent(verdict, _ -> spell("*", verdict, where));
    add(spelling, where.line(), where.column());
    endTrace();
  }

  /** Ends the current trace, if it has a step. */
  public void endTrace() {
    if (steps.size() > (ends.isEmpty() ? 0 : ends.getLast())) {
      ends.add(steps.size());
    }
  }

  /** The number of steps in all traces. */
  public int size() {
    return steps.size();
  }

  /** Whether its traces may start in any state, given whether other files stand beside it. */
  public boolean startsAnywhere(boolean accompanied) {
    if (kind == Kind.ACCEPTOR || (capture != null && capture.sawReset)) {
      return false;
    }
    if (start != Sampling.Start.AUTO || capture == null) {
      return start == Sampling.Start.UNKNOWN;
    }
    boolean longRuns = capture.recorded && steps.size() >= LONG_CAPTURE * ends.size();
    return capture.windowed || (longRuns && (accompanied || ends.size() > 1));
  }

  /** The traces, given what each spelling means. */
  List<Trace> traces(List<Step> meanings, boolean anywhere) {
    List<Trace> traces = new ArrayList<>();
    int first = 0;
    for (int end : ends) {
      Trace trace = trace(meanings, first, end);
      traces.add(anywhere ? trace.fromUnknownState() : trace);
      first = end;
    }
    return traces;
  }

  /** A view of some steps, which copies none of them. */
  private Trace trace(List<Step> meanings, int first, int end) {
    class Steps extends AbstractList<Step> implements RandomAccess {
      @Override
      public Step get(int cycle) {
        return meanings.get(steps.get(first + cycle));
      }

      @Override
      public int size() {
        return end - first;
      }
    }
    IntFunction<Position> positions =
        place -> new Position(file, lines.get(first + place), columns.get(first + place));
    List<RepeatedSteps.Repeat> own = repeats.get(first);
    if (own == null) {
      return new Trace(new Steps(), positions);
    }
    RepeatedSteps all = RepeatedSteps.of(new Steps(), own);
    return new Trace(all, cycle -> positions.apply(all.place(cycle)));
  }
}
