package fsmith.learn.exact;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Evidence;
import fsmith.learn.IntList;
import fsmith.learn.Merger;
import fsmith.learn.Strategy;
import java.util.List;
import java.util.PriorityQueue;

/**
 * A lower bound from nodes of which no two can be merged, so that each needs a state of its own.
 * The heaviest nodes are tried first, as they have the most future in which to differ.
 */
public final class Clique implements Strategy {
  private static final int CANDIDATES = 200;
  private static final int CANDIDATES_PER_MEMBER = 16;

  private final Merger merger;
  private final IntList members = new IntList();
  private final IntList edges = new IntList();
  private final PriorityQueue<Long> candidates = new PriorityQueue<>();
  private int tried;

  public Clique(Evidence tree, Budget budget) {
    merger = new Merger(tree, budget);
    offer(tree.root());
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    return isFinished() ? List.of() : List.of(() -> grow(merger.work() + quota));
  }

  private void grow(long limit) {
    for (; !isFinished() && merger.work() < limit; tried++) {
      int node = candidates.remove().intValue();
      int unlike = 0;
      while (unlike < members.size()
          && merger.probe(members.get(unlike), node) == Merger.CONFLICT) {
        unlike++;
      }
      if (unlike == members.size()) {
        members.add(node);
      }
      merger.edges(node, edges);
      for (int edge = 0; edge < edges.size(); edge += 3) {
        if (edges.get(edge + 1) != 0) {
          offer(edges.get(edge + 1));
        }
      }
    }
  }

  private void offer(int node) {
    candidates.add(((long) -merger.weight(node) << 32) | node);
  }

  private boolean isFinished() {
    return candidates.isEmpty() || tried > CANDIDATES + CANDIDATES_PER_MEMBER * members.size();
  }

  @Override
  public void report(Bounds bounds) {
    bounds.require(members.size());
  }
}
