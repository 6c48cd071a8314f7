package fsmith.learn.merge;

import fsmith.learn.Budget;
import fsmith.learn.Evidence;
import fsmith.learn.Folding;
import fsmith.learn.IntList;
import fsmith.learn.Merger;

/**
 * The answer that is always there: each node, breadth first, joins the first of a few recent states
 * that takes it, or else becomes a state. It is RPNI cut down to linear time, and seldom small.
 * When its work or the time runs out, the remaining nodes stay states of their own.
 */
public final class FirstFit {
  private static final int RECENT_STATES = 32;
  private static final int WORK_PER_ROW = 24;
  private static final int SPARE_WORK = 100_000;

  private FirstFit() {}

  public static Folding fold(Evidence evidence, Budget budget) {
    Merger merger = new Merger(evidence, budget);
    long allowance = SPARE_WORK + (long) WORK_PER_ROW * evidence.rows();
    IntList states = new IntList();
    IntList fringe = new IntList();
    fringe.add(evidence.root());
    try {
      for (int index = 0; index < fringe.size() && merger.work() < allowance; index++) {
        int node = merger.find(fringe.get(index));
        boolean settled = merger.isPinned(node);
        int oldest = Math.max(0, states.size() - RECENT_STATES);
        for (int state = oldest; state < states.size() && !settled; state++) {
          settled = merger.merge(states.get(state), node, fringe);
        }
        if (!settled) {
          states.add(node);
          merger.pin(node, fringe);
        }
        merger.commit();
      }
    } catch (Budget.Spent spent) {
      // What is merged so far is a machine too.
    }
    return merger.folding();
  }
}
