package fsmith.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * The steps of one run, each with its place in the source. It starts from reset unless it says
 * otherwise. A labelled word is a trace with free outputs and one more step, which has a free input
 * and the label as its output.
 */
public final class Trace {
  /** An order that depends on the steps alone. */
  public static final Comparator<Trace> BY_CONTENT = Trace::compare;

  private final List<Step> steps;
  private final boolean fromReset;
  private final IntFunction<Position> positions;

  /** Keeps {@code steps} without a copy, as it may be a compact view; it must never change. */
  public Trace(List<Step> steps, IntFunction<Position> positions) {
    this(steps, positions, true);
  }

  private Trace(List<Step> steps, IntFunction<Position> positions, boolean fromReset) {
    this.steps = steps;
    this.positions = positions;
    this.fromReset = fromReset;
  }

  /** These steps as a capture that starts in some state or other. */
  public Trace fromUnknownState() {
    return new Trace(steps, positions, false);
  }

  /** A trace with this one's start and places, and other steps, of which there are no more. */
  public Trace with(List<Step> other) {
    return new Trace(other, positions, fromReset);
  }

  /** At most so many of its first steps. */
  public Trace opening(int most) {
    return with(steps.subList(0, Math.min(most, length())));
  }

  /** Its steps from one cycle up to another, as a capture that starts in some state or other. */
  public Trace window(int from, int to) {
    return new Trace(
        steps.subList(from, Math.min(to, length())), cycle -> where(from + cycle), false);
  }

  public boolean isFromReset() {
    return fromReset;
  }

  private static int compare(Trace first, Trace second) {
    int order = Boolean.compare(second.fromReset, first.fromReset);
    for (int cycle = 0;
        order == 0 && cycle < Math.min(first.length(), second.length());
        cycle = first.sameUntil(second, cycle)) {
      order = first.step(cycle).input().compareTo(second.step(cycle).input());
      order =
          order != 0 ? order : first.step(cycle).output().compareTo(second.step(cycle).output());
    }
    return order != 0 ? order : first.length() - second.length();
  }

  /** A trace that comes from no file; its steps count as the columns of line {@code number}. */
  public static Trace of(String source, int number, List<Step> steps) {
    return new Trace(List.copyOf(steps), cycle -> new Position(source, number, cycle + 1));
  }

  public int length() {
    return steps.size();
  }

  /** The step of a cycle, counted from 0. */
  public Step step(int cycle) {
    return steps.get(cycle);
  }

  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** A later cycle, before which the step stays as it is in this one. */
  @SuppressWarnings("ReferenceEquality") // Readers share equal steps.
  public int sameUntil(int cycle) {
    if (steps instanceof RepeatedSteps repeated) {
      return repeated.sameUntil(cycle);
    }
    Step step = step(cycle);
    int until = cycle + 1;
    while (until < length() && step(until) == step) {
      until++;
    }
    return until;
  }

  /** A later cycle, before which the steps of this trace and of another both stay. */
  public int sameUntil(Trace other, int cycle) {
    return hasRepeats() && other.hasRepeats()
        ? Math.min(sameUntil(cycle), other.sameUntil(cycle))
        : cycle + 1;
  }

  /** Whether it was written with repeats. */
  public boolean hasRepeats() {
    return steps instanceof RepeatedSteps;
  }

  /** Its steps, with each repeat taken once. */
  public List<Step> written() {
    return Collections.unmodifiableList(
        steps instanceof RepeatedSteps repeated ? repeated.written() : steps);
  }

  /** The same with each written step replaced. */
  public Trace mapped(UnaryOperator<Step> change) {
    List<Step> changed = written().stream().map(change).toList();
    return with(steps instanceof RepeatedSteps repeated ? repeated.with(changed) : changed);
  }

  public Position where(int cycle) {
    return positions.apply(cycle);
  }

  /** A labelled word. */
  public static List<Step> labelled(List<Cube> symbols, Bus inputs, boolean accepted) {
    List<Step> steps = new ArrayList<>();
    Cube free = Cube.free(1);
    symbols.forEach(symbol -> steps.add(new Step(symbol, free)));
    steps.add(new Step(inputs.free(), Cube.of(1, accepted ? 1 : 0)));
    return steps;
  }

  /** The symbols of a labelled word. */
  public List<Cube> word() {
    List<Cube> word = new ArrayList<>(length());
    for (int cycle = 0; cycle < length() - 1; cycle++) {
      word.add(step(cycle).input());
    }
    return word;
  }

  /** The label of a labelled word: {@code 1}, {@code 0} or {@link Cube#FREE}. */
  public char label() {
    return step(length() - 1).output().at(0);
  }

  /**
   * A word of at least one symbol with its label in the last symbol's cycle, as a detector gives
   * it.
   */
  public Trace withEarlyLabel() {
    List<Step> early = new ArrayList<>(steps.subList(0, length() - 1));
    early.set(length() - 2, new Step(step(length() - 2).input(), step(length() - 1).output()));
    return with(early);
  }

  /** The same steps on ports that can carry more values than its own. */
  public Trace on(Ports wider, Ports own) {
    Map<Step, Step> recoded = new HashMap<>();
    UnaryOperator<Step> recode =
        old ->
            new Step(
                wider.inputs().recode(old.input(), own.inputs()),
                wider.outputs().recode(old.output(), own.outputs()));
    return mapped(step -> recoded.computeIfAbsent(step, recode));
  }
}
