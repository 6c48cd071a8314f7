package fsmith.learn.table;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.PrefixTree;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.merge.SeededMerging;
import fsmith.model.Cube;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Anneals a table on ever more of the runs. In a designed machine many states are alike, and
 * merging on all runs at once makes early mistakes that it cannot repair. A table for few runs is
 * small, and each further part splits a few of its states. It proves nothing, and starts afresh a
 * few times.
 */
public final class GrowingAnnealing implements Strategy {
  /** Each part is larger by one in so many runs. */
  private static final int GROWTH = 5;

  /** So many searches on all runs may fail to find a smaller table before it starts afresh. */
  private static final int PATIENCE = 4;

  /** It stops after so many starts in a row without a smaller machine. */
  private static final int FAILURES = 2;

  /** With more steps or states, one search would take seconds. */
  private static final int MOST_STEPS = 150_000;

  private static final int MOST_STATES = 80;

  private final PrefixTree tree;
  private final Runs runs;
  private final Budget budget;
  private final SplittableRandom random;
  private final List<Cube> inputs;
  private final List<List<Step>> order = new ArrayList<>();
  private int[] table;
  private int taken;
  private int fewest;
  private int fruitless;
  private int failures;
  private @Nullable Strategy finishing;

  public GrowingAnnealing(PrefixTree tree, Runs runs, long seed, Budget budget) {
    this.tree = tree;
    this.runs = runs;
    this.budget = budget;
    random = new SplittableRandom(seed);
    inputs = IntStream.range(0, runs.alphabet().size()).mapToObj(runs::value).toList();
    for (int run = 0; run < runs.count(); run++) {
      order.add(
          IntStream.range(runs.start(run), runs.start(run + 1) - 1)
              .mapToObj(at -> new Step(inputs.get(runs.letter(at)), runs.cube(runs.output(at))))
              .toList());
    }
    table = new int[inputs.size()];
  }

  /** Whether there are many runs from reset, on several letters and with every output given. */
  public static boolean suits(Runs runs) {
    return runs.examples().kind() == Kind.MEALY
        && runs.examples().isFromReset()
        && runs.alphabet().size() > 2
        && runs.count() > 4 * GROWTH
        && runs.length() <= MOST_STEPS
        && IntStream.range(0, runs.length())
            .allMatch(at -> runs.letter(at) == Runs.END || runs.cube(runs.output(at)).isConcrete());
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    if (finishing != null) {
      return finishing.plan(bounds, runs.length() + quota);
    }
    int upper = bounds.upper();
    return isPromising() ? List.of(() -> advance(upper)) : List.of();
  }

  private void advance(int upper) {
    budget.check();
    if (taken == 0) {
      Collections.shuffle(order, random);
      table = new int[inputs.size()];
      fewest = Integer.MAX_VALUE;
      fruitless = 0;
    }
    taken = Math.min(order.size(), taken + 1 + taken / GROWTH);
    TableSample sample = new TableSample(inputs);
    order.subList(0, taken).forEach(sample::add);
    TableFit fit = new TableFit(sample, table, TableAnnealing.SPARE_ROWS);
    new TableAnnealing(fit, random).anneal();
    List<Integer> states = fit.states();
    table = new int[states.size() * inputs.size()];
    Arrays.setAll(
        table,
        entry ->
            Math.max(
                0,
                states.indexOf(
                    fit.next[
                        states.get(entry / inputs.size()) * inputs.size()
                            + entry % inputs.size()])));
    boolean whole = taken == order.size();
    if (whole && fit.errors == 0 && states.size() < fewest) {
      fewest = states.size();
      fruitless = 0;
      finishing = fewest < upper ? SeededMerging.of(tree, runs, positions(), budget) : null;
    } else if ((whole && ++fruitless == PATIENCE) || states.size() > MOST_STATES) {
      taken = 0;
      failures++;
    }
  }

  /** For each position of the runs, its state. */
  private int[] positions() {
    int[] states = new int[runs.length()];
    for (int at = 1; at < states.length; at++) {
      int letter = runs.letter(at - 1);
      states[at] =
          letter == Runs.END ? Machine.RESET : table[states[at - 1] * inputs.size() + letter];
    }
    return states;
  }

  @Override
  public void report(Bounds bounds) {
    if (finishing != null) {
      int before = bounds.upper();
      finishing.report(bounds);
      failures = bounds.upper() < before ? 0 : failures;
      finishing = finishing.isPromising() ? finishing : null;
    }
  }

  @Override
  public boolean isPromising() {
    return finishing != null || failures < FAILURES;
  }
}
