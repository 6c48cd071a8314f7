package fsmith.learn.exact;

import fsmith.learn.Budget;
import fsmith.learn.PrefixTree;
import fsmith.learn.Quotient;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds every quotient of a tree with at most so many states, each once. The work is shared among
 * some lanes, and between rounds an idle lane takes the shallowest untried branch.
 */
final class WorkStealingSearch {
  /** The quotas of a round that it gets, and its first lanes. */
  private static final int SHARE = 4;

  /**
   * After each so much work on one size, the same quotas go to twice as many lanes, so that a long
   * proof uses more cores. The lanes do not depend on the cores, and so neither do the results.
   */
  private static final long WORK_PER_DOUBLING = 40_000_000;

  private static final int MOST_DOUBLINGS = 4;

  /** Limits memory: each lane copies the tree, so a large tree gets fewer lanes. */
  private static final int ROWS_IN_ALL_LANES = 2_000_000;

  private final PrefixTree tree;
  private final List<Integer> clique;
  private final Budget budget;
  private final List<DepthFirstSearch> lanes = new ArrayList<>();
  private long granted;

  /** The nodes of a clique are states from the start, which constrains the other nodes sooner. */
  WorkStealingSearch(PrefixTree tree, List<Integer> clique, Budget budget) {
    this.clique = clique;
    this.tree = tree;
    this.budget = budget;
    lanes.add(new DepthFirstSearch(tree, clique, budget));
  }

  void start(int states) {
    granted = 0;
    lanes.forEach(lane -> lane.restart(states, lane == lanes.getFirst()));
  }

  List<Runnable> plan(long quota) {
    int wanted = SHARE << Math.min(MOST_DOUBLINGS, granted / WORK_PER_DOUBLING);
    int mostLanes = Math.clamp(ROWS_IN_ALL_LANES / tree.rows(), 1, wanted);
    long each = quota * SHARE / Math.max(SHARE, mostLanes);
    granted += SHARE * quota;
    for (int index = 0; index < mostLanes; index++) {
      DepthFirstSearch donor =
          lanes.stream().min(Comparator.comparingInt(DepthFirstSearch::spareDepth)).orElseThrow();
      if (donor.spareDepth() == Integer.MAX_VALUE) {
        break;
      }
      if (index == lanes.size()) {
        lanes.add(new DepthFirstSearch(tree, clique, budget));
      }
      if (lanes.get(index).isIdle()) {
        lanes.get(index).takeFrom(donor);
      }
    }
    List<Runnable> tasks = new ArrayList<>();
    for (DepthFirstSearch lane : lanes) {
      if (!lane.isIdle()) {
        tasks.add(() -> lane.run(each));
      }
    }
    return tasks;
  }

  /** The quotients that the last round found, in the order of the lanes. */
  List<Quotient> found() {
    List<Quotient> found = new ArrayList<>();
    lanes.forEach(lane -> lane.takeFound().ifPresent(found::add));
    return found;
  }

  boolean isExhausted() {
    return lanes.stream().allMatch(DepthFirstSearch::isIdle);
  }
}
