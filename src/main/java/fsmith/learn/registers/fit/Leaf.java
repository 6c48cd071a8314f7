package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import java.util.ArrayList;
import java.util.List;

/**
 * The cycles that pass some tests, labelled by a greedy cover: each has the first of some terms
 * that gives the target's value in it, or is unexplained.
 */
public final class Leaf {
  /** More labels describe a leaf better, and make each test slower to score. */
  private static final int MOST_TERMS = 9;

  public final List<Expr> path;
  public final Bits cycles;
  public final List<Expr> terms = new ArrayList<>();
  public final Bits unexplained;

  /** The bits that give the target's values in it. */
  public final double bits;

  private final Target target;

  Leaf(Target target, List<Expr> path, Bits cycles, List<Expr> candidates) {
    this.target = target;
    this.path = path;
    this.cycles = cycles;
    double[] counts = new double[MOST_TERMS + 1];
    Bits rest = cycles;
    while (!rest.isEmpty() && terms.size() < MOST_TERMS) {
      Expr best = null;
      int most = 0;
      for (int index = 0; index < candidates.size() && most < rest.count(); index++) {
        int count = rest.and(target.agreement(candidates.get(index))).count();
        best = count > most ? candidates.get(index) : best;
        most = Math.max(most, count);
      }
      if (best == null || !(target.width() <= 3 || saving(target, most, rest.count()) > 0)) {
        break;
      }
      counts[terms.size()] = most;
      terms.add(best);
      rest = rest.andNot(target.agreement(best));
    }
    unexplained = rest;
    counts[MOST_TERMS] = rest.count();
    bits = Entropy.of(counts) + rest.count() * target.valueBits();
  }

  /** The bits that a term saves if it gives some of so many unexplained values. */
  static double saving(Target target, int matches, int values) {
    return matches * target.valueBits() - Entropy.of(matches, values - matches);
  }

  public boolean isPure() {
    return unexplained.isEmpty() && terms.size() <= 1;
  }

  /** The cycles that its commonest term does not explain, or all if no term is common. */
  public Bits exceptions() {
    return terms.isEmpty() ? cycles : cycles.andNot(target.agreement(terms.getFirst()));
  }

  /**
   * For each term the cycles in which it alone is right, and then the unexplained ones. A cycle in
   * which two terms agree says nothing of when each is taken.
   */
  public List<Bits> labels() {
    List<Bits> labels = new ArrayList<>();
    for (Expr term : terms) {
      Bits own = cycles.and(target.agreement(term));
      for (Expr other : target.width() == 1 ? List.<Expr>of() : terms) {
        own = other.equals(term) ? own : own.andNot(target.agreement(other));
      }
      labels.add(own);
    }
    labels.add(unexplained);
    return labels;
  }
}
