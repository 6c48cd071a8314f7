package fsmith.format;

import fsmith.model.Kind;
import fsmith.model.Position;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * One file's examples as they are spelled. What the values mean is settled later, over all files
 * together. Each distinct step is kept once, so a long file costs a few bytes a step.
 */
final class Draft {
  /** One side of a step: a text for each port, or one text for them all. */
  record Value(List<String> fields, Position where) {}

  /** A distinct step, where it first stands. */
  record Spelling(Value input, Value output) {}

  /** A declared clock or reset. An active-low clock is one whose falling edge counts. */
  record Control(String name, boolean activeLow, Position where) {}

  final String file;
  Kind kind = Kind.MEALY;
  @Nullable List<PortDeclaration> inputs;
  @Nullable List<PortDeclaration> outputs;
  @Nullable Control clock;
  @Nullable Control reset;

  /** The number of input symbols that a header of labelled words announces, or 0. */
  int announcedSymbols;

  final List<Spelling> spellings = new ArrayList<>();

  /** What the user should know of how the file was sampled. */
  List<String> remarks = List.of();

  // For each step, its spelling and its place.
  private final Numbers steps = new Numbers();
  private final Numbers lines = new Numbers();
  private final Numbers columns = new Numbers();
  private final List<Integer> ends = new ArrayList<>();

  Draft(String file) {
    this.file = file;
  }

  /** Registers a distinct step and returns its number. */
  int spell(Value input, Value output) {
    spellings.add(new Spelling(input, output));
    return spellings.size() - 1;
  }

  /** Appends a step to the current trace. */
  void add(int spelling, int line, int column) {
    steps.add(spelling);
    lines.add(line);
    columns.add(column);
  }

  /** Ends the current trace, if it has a step. */
  void endTrace() {
    if (steps.size() > (ends.isEmpty() ? 0 : ends.get(ends.size() - 1))) {
      ends.add(steps.size());
    }
  }

  boolean isEmpty() {
    return steps.size() == 0;
  }

  /** The traces, given what each spelling means. */
  List<Trace> traces(List<Step> meanings) {
    List<Trace> traces = new ArrayList<>();
    int start = 0;
    for (int end : ends) {
      Run run = new Run(meanings, start, end - start);
      traces.add(new Trace(run, run::where));
      start = end;
    }
    return traces;
  }

  private final class Run extends AbstractList<Step> implements RandomAccess {
    private final List<Step> meanings;
    private final int start;
    private final int length;

    Run(List<Step> meanings, int start, int length) {
      this.meanings = meanings;
      this.start = start;
      this.length = length;
    }

    @Override
    public Step get(int cycle) {
      return meanings.get(steps.get(start + cycle));
    }

    @Override
    public int size() {
      return length;
    }

    Position where(int cycle) {
      return new Position(file, lines.get(start + cycle), columns.get(start + cycle));
    }
  }
}
