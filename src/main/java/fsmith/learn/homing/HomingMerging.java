package fsmith.learn.homing;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.PrefixTree;
import fsmith.learn.Quotient;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.merge.SeededMerging;
import fsmith.model.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merging for long runs. A {@link HomingSearch} finds many positions in one state, and the {@link
 * Windows} after them give the states for {@link SeededMerging}. A few wrong ones cost some states,
 * so it starts again from one state of the best machine, until that gains nothing. It proves
 * nothing, needs about four steps for each pair of states, and takes about linear time.
 */
public final class HomingMerging implements Strategy {
  /** The attempts side by side, and the seeds that they may try in all. */
  private static final int LANES = 2;

  private static final int SEEDS = 4;

  private static final int MOST_LETTERS = 64;

  /** The positions to merge for each state that the runs could show. */
  private static final int POSITIONS_PER_STATE = 4;

  /** The quotas of a round that each attempt gets. */
  private static final int SHARE = 8;

  private final PrefixTree tree;
  private final Runs runs;
  private final Budget budget;
  private final int mostStates;
  private final @Nullable Strategy[] attempts = new Strategy[LANES];
  private @Nullable HomingSearch search;
  private int seed;
  private int rank;
  private int regrownFrom = Integer.MAX_VALUE;
  private boolean finished;

  public HomingMerging(PrefixTree tree, Runs runs, Budget budget) {
    this.tree = tree;
    this.runs = runs;
    this.budget = budget;
    this.mostStates = (int) Math.sqrt(runs.length());
  }

  /** Whether there are outputs on the way, and few enough letters for futures to share steps. */
  public static boolean suits(PrefixTree tree) {
    return tree.kind() != Kind.ACCEPTOR && tree.letters() <= MOST_LETTERS;
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    HomingSearch known = search;
    List<Runnable> tasks = new ArrayList<>();
    if (known == null) {
      tasks.add(() -> search = new HomingSearch(runs, SEEDS, budget));
    } else if (isMerging()) {
      Arrays.stream(attempts)
          .filter(Objects::nonNull)
          .forEach(attempt -> tasks.addAll(attempt.plan(bounds, SHARE * quota)));
    } else if (bounds.isConvincing()) {
      Quotient best = bounds.best().orElseThrow();
      if (best.states() < regrownFrom) {
        regrownFrom = best.states();
        int[] states = runs.states(best);
        for (int lane = 0; lane < LANES; lane++) {
          int state = commonest(states, best.states(), ++rank);
          tasks.add(start(lane, () -> regrowing(states, state)));
        }
      }
    } else {
      for (int lane = 0; lane < LANES && seed < known.seeds(); lane++) {
        int own = seed++;
        tasks.add(start(lane, () -> seeded(known, own)));
      }
    }
    finished = tasks.isEmpty();
    return tasks;
  }

  private Runnable start(int lane, Supplier<Optional<Strategy>> attempt) {
    return () -> attempts[lane] = attempt.get().orElse(null);
  }

  private Optional<Strategy> seeded(HomingSearch known, int own) {
    return Windows.labelled(
            runs, known.grown(own, POSITIONS_PER_STATE * mostStates), mostStates, budget)
        .map(found ->
            SeededMerging.of(
                tree,
                runs,
                found.keySet().stream().mapToInt(at -> at).toArray(),
                at -> found.getOrDefault(at, 0),
                budget));
  }

  private Optional<Strategy> regrowing(int[] states, int state) {
    int[] positions = IntStream.range(0, states.length).filter(at -> states[at] == state).toArray();
    return Optional.of(SeededMerging.ofOneState(tree, runs, positions, mostStates, budget));
  }

  /** The state with so many commoner ones, counted round. */
  private static int commonest(int[] states, int count, int rank) {
    int[] visits = new int[count];
    Arrays.stream(states).forEach(state -> visits[state]++);
    return IntStream.range(0, count)
        .boxed()
        .sorted(Comparator.comparingInt(state -> -visits[state]))
        .toList()
        .get(rank % count);
  }

  private boolean isMerging() {
    return Arrays.stream(attempts).anyMatch(Objects::nonNull);
  }

  @Override
  public void report(Bounds bounds) {
    for (int lane = 0; lane < LANES; lane++) {
      Strategy attempt = attempts[lane];
      if (attempt != null) {
        attempt.report(bounds);
        attempts[lane] = attempt.isPromising() ? attempt : null;
      }
    }
  }

  @Override
  public boolean isPromising() {
    return !finished;
  }
}
