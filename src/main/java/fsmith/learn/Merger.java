package fsmith.learn;

import static fsmith.learn.RowLayout.CHILDREN;
import static fsmith.learn.RowLayout.LINK;
import static fsmith.learn.RowLayout.NONE;
import static fsmith.learn.RowLayout.WEIGHT;

/**
 * The one merge that all learners share, on a private copy of the prefix tree.
 *
 * <p>Merging two nodes also merges their children on each letter, breadth first, with union-find.
 * It fails where two outputs disagree (with noise: too many) or two pinned nodes meet. Every write
 * goes on a trail, so that undoing a merge costs no more than making it. Both take time linear in
 * the overlap of the two nodes' futures.
 */
public final class Merger {
  /** The score of a merge that fails. */
  public static final int CONFLICT = -1;

  /** Reading the clock more often would slow the merge. */
  private static final int WORK_BETWEEN_CHECKS = 1 << 16;

  private static final int HIGHEST = 1 << 30;

  private final RowLayout layout;
  private final Labels labels;
  private final SelfInformation surprise;
  private final Budget budget;

  // A row's link is 0, the row that absorbed it, or, if it is pinned, ~(its digit level).
  private final int[] cells;

  private final IntList trail = new IntList();
  private final IntList queue = new IntList();
  private final IntList grown = new IntList();
  private long work;
  private long nextCheck = WORK_BETWEEN_CHECKS;

  public Merger(PrefixTree tree, Budget budget) {
    this.layout = tree.layout;
    this.labels = tree.labels.copy();
    this.surprise = tree.surprise;
    this.budget = budget;
    this.cells = tree.cells.clone();
  }

  /** The score that merging two nodes would have, or {@link #CONFLICT}. Changes nothing. */
  public int probe(int keep, int drop) {
    checkBudget();
    int mark = mark();
    int score = fold(keep, drop, false);
    undo(mark);
    return score;
  }

  /**
   * Merges two nodes, or changes nothing if they conflict.
   *
   * @param exposed gains the nodes that become children of pinned ones
   */
  public boolean merge(int keep, int drop, IntList exposed) {
    checkBudget();
    int mark = mark();
    if (fold(keep, drop, true) == CONFLICT) {
      undo(mark);
      return false;
    }
    for (int index = 0; index < grown.size(); index += 2) {
      expose(grown.get(index), grown.get(index + 1), exposed);
    }
    return true;
  }

  /** Returns how surprising the outputs that agreed are, had the nodes been unrelated. */
  private int fold(int keep, int drop, boolean lasting) {
    int[] cells = this.cells;
    MajorityVotes votes = labels.votes;
    long score = votes == null ? 0 : MajorityVotes.CREDIT;
    grown.truncate(0);
    queue.truncate(0);
    queue.add(keep);
    queue.add(drop);
    for (int head = 0; head < queue.size(); head += 2) {
      work++;
      int first = RowLayout.find(cells, queue.get(head));
      int second = RowLayout.find(cells, queue.get(head + 1));
      if (first == second) {
        continue;
      }
      // Linking to the heavier node keeps the chains of links short.
      boolean heavier =
          lasting && cells[first + LINK] == 0 && cells[second + WEIGHT] > cells[first + WEIGHT];
      int into = cells[second + LINK] < 0 || heavier ? second : first;
      int from = first + second - into;
      if (cells[from + LINK] < 0 || score < MajorityVotes.HOPELESS) {
        return CONFLICT;
      }
      for (int cell = layout.labels; cell < layout.stride; cell++) {
        int theirs = cells[from + cell];
        int ours = cells[into + cell];
        int both = labels.meet(ours, theirs);
        if (both == Labels.CLASH) {
          return CONFLICT;
        }
        if (both != ours) {
          write(into + cell, both);
        }
        if (ours != Labels.UNKNOWN && theirs != Labels.UNKNOWN) {
          score +=
              votes == null
                  ? surprise.of(from, cell, theirs)
                  : votes.score(ours, theirs, surprise.of(from, cell, MajorityVotes.label(theirs)));
        }
      }
      write(from + LINK, into);
      if (lasting) {
        write(into + WEIGHT, Math.min(HIGHEST - 1, cells[into + WEIGHT] + cells[from + WEIGHT]));
      }
      for (int cell = CHILDREN; cell < layout.labels; cell++) {
        int child = cells[from + cell];
        if (child != NONE && cells[into + cell] != NONE) {
          queue.add(cells[into + cell]);
          queue.add(child);
        } else if (child != NONE) {
          write(into + cell, child);
          if (lasting && cells[into + LINK] < 0) {
            grown.add(child);
            grown.add(~cells[into + LINK] + 1);
          }
        }
      }
    }
    return score < 0 ? CONFLICT : (int) Math.min(HIGHEST, score);
  }

  /** Makes a node a state that no other pinned node may join, and lists its children. */
  public void pin(int node, IntList exposed) {
    expose(node, 0, exposed);
  }

  private void expose(int row, int level, IntList exposed) {
    if (level == layout.digits) {
      exposed.add(row);
      return;
    }
    int found = find(row);
    write(found + LINK, ~level);
    for (int cell = found + CHILDREN; cell < found + layout.labels; cell++) {
      if (cells[cell] != NONE) {
        expose(cells[cell], level + 1, exposed);
      }
    }
  }

  private void write(int cell, int value) {
    trail.add(cell);
    trail.add(cells[cell]);
    cells[cell] = value;
  }

  private void checkBudget() {
    if (work >= nextCheck) {
      nextCheck = work + WORK_BETWEEN_CHECKS;
      budget.check();
    }
  }

  /** A moment to which {@link #undo} can return. */
  public int mark() {
    return trail.size();
  }

  public void undo(int mark) {
    while (trail.size() > mark) {
      int value = trail.pop();
      cells[trail.pop()] = value;
    }
  }

  /** Frees the trail, for a learner that never goes back. */
  public void commit() {
    trail.truncate(0);
  }

  /** The node that stands for all that were merged with this one. */
  public int find(int node) {
    return RowLayout.find(cells, node);
  }

  public boolean isPinned(int node) {
    return cells[find(node) + LINK] < 0;
  }

  /** How often the examples pass through a node and those merged with it. */
  public int weight(int node) {
    return cells[find(node) + WEIGHT];
  }

  /** Replaces {@code edges} by the letter, child and label of each edge of a node. */
  public void edges(int node, IntList edges) {
    layout.edges(cells, node, edges);
  }

  int child(int node, int letter) {
    return layout.child(cells, node, letter);
  }

  /** The pairs of nodes visited so far: a measure of effort that no clock affects. */
  public long work() {
    return work;
  }

  /** The transitions as they are now. Every node that is still in reach counts as a state. */
  public Quotient quotient() {
    return Quotient.of(layout, cells);
  }
}
