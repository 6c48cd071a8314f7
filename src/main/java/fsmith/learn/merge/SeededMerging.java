package fsmith.learn.merge;

import fsmith.learn.Budget;
import fsmith.learn.PrefixTree;
import fsmith.learn.RedBlue;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Merging from a state for each position of the runs. Positions with one state are merged unless
 * they conflict, and {@link Edsm} finishes from the heaviest node. So the result fits the examples
 * however wrong the states were. The first part takes about linear time.
 */
public final class SeededMerging {
  private SeededMerging() {}

  /** Takes a state for every position of the runs. */
  public static Strategy of(PrefixTree tree, Runs runs, int[] states, Budget budget) {
    return of(tree, runs, IntStream.range(0, states.length).toArray(), at -> states[at], budget);
  }

  /** Takes the hint for some positions of the runs, the most trusted first. */
  public static Strategy of(
      PrefixTree tree, Runs runs, int[] positions, IntUnaryOperator hint, Budget budget) {
    return of(tree, runs, positions, hint, 0, budget);
  }

  /** Takes some positions as one state, of a machine that has at most so many. */
  public static Strategy ofOneState(
      PrefixTree tree, Runs runs, int[] positions, int mostStates, Budget budget) {
    return of(tree, runs, positions, _ -> 0, mostStates, budget);
  }

  private static Strategy of(
      PrefixTree tree,
      Runs runs,
      int[] positions,
      IntUnaryOperator hint,
      int unhinted,
      Budget budget) {
    int[] nodes = runs.nodes();
    boolean moore = runs.examples().kind().hasStateOutputs();
    RedBlue machine = new RedBlue(tree, budget);
    Map<Long, Integer> firsts = new HashMap<>();
    for (int position : positions) {
      // A run gives the output of a state to the step that leads there.
      int output = moore && position > 0 ? runs.output(position - 1) : Runs.UNKNOWN;
      long state = (long) hint.applyAsInt(position) << 32 | output;
      Integer first = nodes[position] == 0 ? null : firsts.putIfAbsent(state, nodes[position]);
      if (first != null) {
        machine.suggest(first, nodes[position]);
      }
    }
    Arrays.stream(nodes)
        .reduce((one, other) -> machine.weight(other) > machine.weight(one) ? other : one)
        .ifPresent(machine::growFrom);
    return new Edsm(machine, 2 * firsts.size() + unhinted);
  }
}
