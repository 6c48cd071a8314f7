package fsmith.active.oracle;

import fsmith.model.Cube;
import fsmith.model.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The runs that an oracle has answered, as a prefix tree that grows. A node is a step of the first
 * run that reached it, so only the places where runs part take memory.
 */
public final class AnswerTree {
  /** The node after a reset. */
  public static final long ROOT = -1;

  /** Stands for inputs that no run has. */
  public static final long UNKNOWN = -2;

  /** A run, and the first of its steps that no earlier run has. */
  public record Run(List<Step> steps, int firstNew) {}

  private record Branch(long node, Cube input) {}

  private final List<Run> runs = new ArrayList<>();
  private final Map<Branch, Long> branches = new HashMap<>();

  public List<Run> runs() {
    return Collections.unmodifiableList(runs);
  }

  /** The node that an input leads to. */
  public long child(long node, Cube input) {
    if (node == UNKNOWN) {
      return UNKNOWN;
    }
    if (node != ROOT) {
      List<Step> steps = runs.get((int) (node >> Integer.SIZE)).steps;
      int cycle = (int) node + 1;
      if (cycle < steps.size() && steps.get(cycle).input().equals(input)) {
        return node + 1;
      }
    }
    return branches.getOrDefault(new Branch(node, input), UNKNOWN);
  }

  /** The last step on the way to a node. */
  Step step(long node) {
    return runs.get((int) (node >> Integer.SIZE)).steps.get((int) node);
  }

  /** A run with the first of its steps that the tree lacks. */
  public Run beside(List<Step> steps) {
    int known = 0;
    long node = ROOT;
    while (known < steps.size() && (node = child(node, steps.get(known).input())) != UNKNOWN) {
      known++;
    }
    return new Run(steps, known);
  }

  /** Adds a run, and returns whether it has a new step. */
  boolean add(List<Step> steps) {
    Run run = beside(steps);
    if (run.firstNew == steps.size()) {
      return false;
    }
    long node = ROOT;
    for (Step step : steps.subList(0, run.firstNew)) {
      node = child(node, step.input());
    }
    branches.put(
        new Branch(node, steps.get(run.firstNew).input()),
        (long) runs.size() << Integer.SIZE | run.firstNew);
    return runs.add(run);
  }
}
