package fsmith.model;

import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The steps of one run from reset, each with its place in the source. A labelled word is a trace
 * with free outputs and one more step, which has a free input and the label as its output.
 */
public final class Trace {
  private final List<Step> steps;
  private final IntFunction<Position> positions;

  /** Keeps {@code steps} without a copy, as it may be a compact view; it must never change. */
  public Trace(List<Step> steps, IntFunction<Position> positions) {
    this.steps = steps;
    this.positions = positions;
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

  public Position where(int cycle) {
    return positions.apply(cycle);
  }
}
