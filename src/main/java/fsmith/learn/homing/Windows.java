package fsmith.learn.homing;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.DescriptionLength;
import fsmith.learn.IntList;
import fsmith.learn.PrefixTree;
import fsmith.learn.QuotientMachine;
import fsmith.learn.RedBlue;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.merge.Edsm;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Learns from the short stretches of some runs that start at positions in one state, as if that
 * were the reset state. A position of another state does no harm here if its own future is one of
 * that state, whereas merging it in the runs themselves would misdirect the step before it.
 */
final class Windows {
  /**
   * The steps at each end of a window that get no state: the first may be in another one, and the
   * last have too short a future.
   */
  private static final int SETTLING = 12;

  /** A window gets no states after a transition with fewer uses, which may be wrong. */
  private static final int FEWEST_USES = 6;

  private static final long QUOTA = 1_000_000;

  private record Edge(int state, Cube input) {}

  private Windows() {}

  /**
   * The states of the windows' positions, with the commonest states first, unless merging finds
   * more than so many.
   */
  static Optional<Map<Integer, Integer>> labelled(
      Runs runs, int[] starts, int mostStates, Budget budget) {
    Map<Integer, Cube> inputs = new HashMap<>();
    List<Trace> windows = new ArrayList<>();
    for (int start : starts) {
      List<Step> steps = new ArrayList<>();
      for (int at = start; at < start + FutureTrie.DEEPEST && runs.letter(at) != Runs.END; at++) {
        steps.add(
            new Step(
                inputs.computeIfAbsent(runs.letter(at), runs::value), runs.cube(runs.output(at))));
      }
      windows.add(Trace.of("", start, steps));
    }
    Examples examples = new Examples(Kind.MEALY, runs.examples().ports(), windows);
    if (DescriptionLength.bits(examples) == 0) {
      return Optional.empty();
    }
    PrefixTree tree = PrefixTree.of(examples);
    Bounds bounds = new Bounds(tree);
    for (Strategy merging = new Edsm(new RedBlue(tree, budget), mostStates);
        merging.isPromising();
        merging.report(bounds)) {
      merging.plan(bounds, QUOTA).forEach(Runnable::run);
    }
    return bounds
        .best()
        .map(best -> labelling(new QuotientMachine(tree, best).machine(), starts, windows));
  }

  private static Map<Integer, Integer> labelling(
      Machine machine, int[] starts, List<Trace> windows) {
    List<int[]> walks = windows.stream().map(window -> walk(machine, window)).toList();
    int[] visits = new int[machine.size()];
    Map<Edge, Integer> uses = new HashMap<>();
    for (int place = 0; place < starts.length; place++) {
      for (int cycle = 0; cycle < walks.get(place).length; cycle++) {
        visits[walks.get(place)[cycle]]++;
        uses.merge(
            new Edge(walks.get(place)[cycle], windows.get(place).step(cycle).input()),
            1,
            Integer::sum);
      }
    }
    Map<Integer, Integer> states = new HashMap<>();
    for (int place = 0; place < starts.length; place++) {
      int[] walk = walks.get(place);
      for (int cycle = 0; cycle < walk.length; cycle++) {
        if (uses.getOrDefault(new Edge(walk[cycle], windows.get(place).step(cycle).input()), 0)
            < FEWEST_USES) {
          break;
        } else if (cycle >= SETTLING) {
          states.put(starts[place] + cycle, walk[cycle]);
        }
      }
    }
    Map<Integer, Integer> ordered = new LinkedHashMap<>();
    states.entrySet().stream()
        .sorted(
            Comparator.comparingInt((Map.Entry<Integer, Integer> each) -> -visits[each.getValue()])
                .thenComparing(Map.Entry.comparingByKey()))
        .forEach(each -> ordered.put(each.getKey(), each.getValue()));
    return ordered;
  }

  private static int[] walk(Machine machine, Trace window) {
    IntList states = new IntList();
    int state = Machine.RESET;
    while (state != Transition.OPEN && states.size() < window.length() - SETTLING) {
      states.add(state);
      state = machine.next(state, window.step(states.size() - 1).input());
    }
    return states.toArray();
  }
}
