package fsmith.learn.noise;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shortens a machine with exceptions. A sweep tries to merge each state away and to {@link Regrowth
 * regrow} each entry, and keeps what shortens the table with its errors. It ends in a local
 * minimum, and proves nothing. A sweep takes time quadratic in the states, and linear in the runs
 * for each.
 */
public final class TableDescent implements Strategy {
  /** The quotas of a round that it gets, and the steps of a walk that are one unit of work. */
  private static final int SHARE = 6;

  private static final int STEPS_PER_WORK = 12;

  /** Beyond a few states, a start must be shorter than this share of the outputs' bits. */
  private static final int FEW_STATES = 8;

  private static final double HOPELESS = 0.97;

  private final Runs runs;
  private final int[] labelling;
  private final Consumer<int[]> found;
  private final Budget budget;
  private final Deque<Runnable> agenda = new ArrayDeque<>();
  private @Nullable VotingTable table;
  private double bitsBeforeSweep = Double.POSITIVE_INFINITY;
  private final double worst;
  private long steps;
  private boolean finished;
  private boolean reported;

  private TableDescent(Runs runs, int[] labelling, Consumer<int[]> found, Budget budget) {
    this.runs = runs;
    this.labelling = labelling;
    this.found = found;
    this.budget = budget;
    this.worst = HOPELESS * runs.bits();
  }

  /**
   * Starts from a state for each position, unless those are too many, and at last shows its own.
   */
  public static Optional<Strategy> of(
      Runs runs, int[] labelling, Consumer<int[]> found, Budget budget) {
    return VotingTable.suits(runs, labelling)
        ? Optional.of(new TableDescent(runs, labelling, found, budget))
        : Optional.empty();
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    return finished ? List.of() : List.of(() -> advance(steps + SHARE * STEPS_PER_WORK * quota));
  }

  private void advance(long limit) {
    while (!finished && steps < limit) {
      if (!agenda.isEmpty()) {
        agenda.remove().run();
      } else if (table().bits < bitsBeforeSweep - 1 && !isHopeless(table())) {
        bitsBeforeSweep = table().bits;
        table().usedEntries().forEach(entry -> agenda.add(() -> regrow(entry)));
        Arrays.stream(table().used).forEach(state -> agenda.add(() -> merge(state)));
      } else {
        finished = true;
      }
      finished |= budget.isSpent();
    }
  }

  /** With many wrong transitions a table is lost nearly all the time, and no one change helps. */
  private boolean isHopeless(VotingTable start) {
    return start.used.length > FEW_STATES && start.bits > worst;
  }

  private VotingTable table() {
    table = table == null ? VotingTable.of(runs, labelling) : table;
    return table;
  }

  private void merge(int state) {
    if (Arrays.binarySearch(table().used, state) >= 0) {
      Regrowth regrowth = new Regrowth(table());
      keep(regrowth.without(state));
      steps += regrowth.work();
    }
  }

  private void regrow(int entry) {
    if (table().arrivals(entry).length > 0) {
      Regrowth regrowth = new Regrowth(table());
      regrowth.redirected(entry).forEach(this::keep);
      steps += regrowth.work();
    }
  }

  private void keep(int[] next) {
    VotingTable other = new VotingTable(table().frame, next);
    steps += 2L * runs.length();
    table = other.bits < table().bits - 1e-6 ? other : table;
  }

  @Override
  public void report(Bounds bounds) {
    if (finished && !reported) {
      reported = true;
      found.accept(table().states);
    }
  }

  @Override
  public boolean isPromising() {
    return !reported;
  }
}
