package fsmith.learn.mdl;

import fsmith.learn.Budget;
import fsmith.learn.Runs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@link LocalSearch}, run a quota at a time, with a table for each of its better models. */
final class DescentTask {
  /** The time to keep for making the last table, and more for each position. */
  private static final long NANOS_TO_FINISH = 150_000_000;

  private static final long NANOS_PER_POSITION = 8_000;

  /** With so few errors, a model is made a table before the search ends. */
  private static final int FEW_ERRORS = 20;

  /** With more letters, merging is weak and gains even from a table with many mends. */
  private static final int FEW_LETTERS = 16;

  private final Runs runs;
  private final int[] start;
  private final boolean noisy;
  final int kicks;
  private final long seed;
  private final Budget budget;
  private @Nullable LocalSearch descent;
  private final List<DeterministicTable> tables = new ArrayList<>();
  private @Nullable GuardTreeModel tabled;
  private boolean finished;

  private long granted;

  DescentTask(Runs runs, int[] start, boolean noisy, int kicks, long seed, Budget budget) {
    this.runs = runs;
    this.start = start;
    this.noisy = noisy;
    this.kicks = kicks;
    this.seed = seed;
    this.budget = budget;
  }

  void advance(long quota) {
    if (descent == null) {
      descent =
          new LocalSearch(
              GuardTreeModel.of(new MdlCost(runs, noisy, budget), start, false), kicks, seed);
    }
    granted += quota;
    while (!finished && descent.work() < granted) {
      boolean hurried = budget.isShorterThan(NANOS_TO_FINISH + NANOS_PER_POSITION * runs.length());
      finished = hurried || !descent.step();
      GuardTreeModel best = finished ? descent.best() : descent.settled();
      if (best != tabled
          && (finished
              || best.errors()
                  <= (runs.alphabet().size() > FEW_LETTERS ? LocalSearch.MENDABLE : FEW_ERRORS))) {
        tabled = best;
        DeterministicTable.of(best).ifPresent(tables::add);
      }
    }
  }

  long work() {
    return descent == null ? 0 : descent.work();
  }

  /** The length of the best model so far. */
  double bits() {
    return descent == null ? 0 : descent.best().price(1);
  }

  /** The tables that were made since the last call. */
  List<DeterministicTable> takeTables() {
    List<DeterministicTable> taken = List.copyOf(tables);
    tables.clear();
    return taken;
  }

  boolean isFinished() {
    return finished;
  }
}
