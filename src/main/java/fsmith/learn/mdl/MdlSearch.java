package fsmith.learn.mdl;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.model.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Minimum description length (Rissanen, 1978) for machines with guards. It looks for the shortest
 * description of some runs: states, a decision tree over the inputs for each and, with noise, the
 * outputs that are overruled.
 *
 * <p>Each start that it is given is one {@link LocalSearch}. It proves nothing, and a pass of a
 * search takes about the time of the runs times the states.
 */
public final class MdlSearch implements Strategy {
  /** A machine, and its length as the judge measures it. */
  public record Found(Machine machine, double bits) {}

  /** The most states that a start may have. */
  public static final int MOST_STATES = PackedMove.MOST_STATES / 2;

  /** The restarts without progress after which a thorough search ends. */
  public static final int THOROUGH = 6;

  /** With more input bits and symbols, fitting a tree takes too long. */
  private static final int MOST_TESTS = 512;

  /** The most states of a start by outputs; rarer outputs share one. */
  private static final int MOST_OUTPUTS = 512;

  /** The share of the outputs' bits below which a description is hardly an accident. */
  public static final double CONVINCING = 0.8;

  /** The quotas of a round that each of its searches gets. */
  private static final int SHARE = 8;

  /** After this much work for each position, a search that is still far behind is dropped. */
  private static final int GRACE = 300;

  private final Runs runs;
  private final double listed;
  private final boolean noisy;
  private final Budget budget;
  private final ToDoubleFunction<Machine> judge;
  private final List<DescentTask> searches = new ArrayList<>();
  private final Map<Integer, Found> bySize = new TreeMap<>();
  private @Nullable Found best;
  private double reported = Double.POSITIVE_INFINITY;
  private int started;
  private boolean confirmed;

  /** The judge gives a machine's length in bits, which is infinite if the machine will not do. */
  public MdlSearch(Runs runs, boolean noisy, Budget budget, ToDoubleFunction<Machine> judge) {
    this.runs = runs;
    this.listed = runs.bits();
    this.noisy = noisy;
    this.budget = budget;
    this.judge = judge;
  }

  public static boolean suits(Runs runs) {
    int tests =
        runs.examples().ports().inputs().ports().stream()
            .mapToInt(port -> Math.max(port.width(), port.symbols().size()))
            .sum();
    return runs.length() > runs.count()
        && runs.outputs() < PackedMove.MOST_OUTPUTS
        && tests <= MOST_TESTS;
  }

  /** The best machine with one state, if outputs may be overruled. It takes no budget. */
  public static Machine simplest(Runs runs) {
    MdlCost cost = new MdlCost(runs, true, Budget.endless());
    return machines(
            DeterministicTable.of(GuardTreeModel.of(cost, new int[runs.length()], false))
                .orElseThrow())
        .getFirst();
  }

  /** Starts a search in which the state is at first the last output. */
  public void startFromOutputs(int kicks) {
    int[] states = new int[runs.length()];
    for (int position = 1; position < states.length; position++) {
      boolean first = runs.letter(position - 1) == Runs.END;
      states[position] = first ? 0 : 1 + runs.output(position - 1) % MOST_OUTPUTS;
    }
    startFrom(states, kicks);
  }

  /**
   * Starts a search from a state for each position. It ends after so many restarts without
   * progress.
   */
  public void startFrom(int[] states, int kicks) {
    if (fits(states)) {
      searches.add(new DescentTask(runs, states, noisy, kicks, started++, budget));
    }
  }

  /** Starts a search that ends at a stall, in place of all earlier ones of that kind. */
  public void continueFrom(int[] states) {
    searches.removeIf(search -> search.kicks == 0);
    startFrom(states, 0);
  }

  /** Drops the searches whose models are still so many times longer than some bits. */
  public void expect(double bits, double ratio) {
    searches.removeIf(
        search -> search.work() > (long) GRACE * runs.length() && search.bits() > ratio * bits);
  }

  /** Drops all but so many of the searches that have begun. */
  public void keepShortest(int count) {
    searches.removeAll(
        searches.stream()
            .filter(search -> search.work() > 0)
            .sorted(Comparator.comparingDouble(DescentTask::bits))
            .skip(count)
            .toList());
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    List<Runnable> tasks = new ArrayList<>();
    searches.forEach(search -> tasks.add(() -> search.advance(SHARE * quota)));
    return tasks;
  }

  @Override
  public void report(Bounds bounds) {
    for (DescentTask search : searches) {

      search.takeTables().forEach(table -> machines(table).forEach(this::offer));
    }
    searches.removeIf(DescentTask::isFinished);
    if (best != null && best.bits < reported) {
      reported = best.bits;
      bounds.noteImprovement();
    }
  }

  /** Keeps a machine if it is shorter than the best so far. */
  public void offer(Machine machine) {
    double bits = judge.applyAsDouble(machine);
    confirmed = best != null && bits >= best.bits - 1e-6 && (confirmed || bits < best.bits + 1e-6);
    if (bits < (best == null ? Double.POSITIVE_INFINITY : best.bits)) {
      best = new Found(machine, bits);
    }
    bySize.merge(
        machine.size(),
        new Found(machine, bits),
        (old, fresh) -> fresh.bits < old.bits ? fresh : old);
  }

  /** Of all machines so far with at most so many bits, that with the fewest states. */
  public Optional<Machine> fewestStates(double bits) {
    return bySize.values().stream()
        .filter(found -> found.bits <= bits)
        .findFirst()
        .map(Found::machine);
  }

  private static List<Machine> machines(DeterministicTable table) {
    Machine mealy = GuardCubes.of(table);
    if (!table.cost.runs.examples().kind().hasStateOutputs()) {
      return List.of(mealy.from(table.reset, table.starts()));
    }
    Machine split = StateOutputs.split(mealy, table);
    return table.cost.noisy ? List.of(StateOutputs.voted(mealy, table), split) : List.of(split);
  }

  /** Takes the states of a machine as they are, with no search. */
  public void consider(int[] states) {
    consider(states, budget);
  }

  /** The same within a budget of its own. */
  public void consider(int[] states, Budget own) {
    if (fits(states)) {
      DeterministicTable.of(GuardTreeModel.of(new MdlCost(runs, noisy, own), states, true))
          .ifPresent(table -> machines(table).forEach(this::offer));
    }
  }

  private static boolean fits(int[] states) {
    return Arrays.stream(states).allMatch(state -> state < MOST_STATES);
  }

  /** The best machine, if it is clearly shorter than the outputs that it explains. */
  public Optional<Machine> convincing() {
    return best().filter(found -> found.bits < CONVINCING * listed).map(Found::machine);
  }

  /** Whether a second machine was as short as the best. */
  public boolean isConfirmed() {
    return confirmed;
  }

  public Optional<Found> best() {
    return Optional.ofNullable(best);
  }

  @Override
  public boolean isPromising() {
    return !searches.isEmpty();
  }
}
