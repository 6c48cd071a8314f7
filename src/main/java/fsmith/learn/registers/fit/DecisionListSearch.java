package fsmith.learn.registers.fit;

import fsmith.learn.registers.fit.GreedyCover.Option;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Recording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a short decision list for what an exact tree explains. Lists are built by a {@link
 * GreedyCover} of a few rows, to which the cycles that the shortest one gets wrong are added until
 * there are none.
 */
public final class DecisionListSearch {
  private static final int FIRST_ROWS = 160;
  private static final int COUNTEREXAMPLES = 16;
  private static final int ROUNDS = 16;

  /** More lists in each round find shorter ones, in more time. */
  private static final int LISTS = 24;

  private final Target target;
  private final Vocabulary vocabulary;
  private final GreedyCover cover = new GreedyCover();

  private DecisionListSearch(Target target, Vocabulary vocabulary) {
    this.target = target;
    this.vocabulary = vocabulary;
  }

  /** A list that is right in all cycles, and no longer than the tree. */
  public static Expr of(Tree tree, Vocabulary vocabulary) {
    if (tree.tests().isEmpty()) {
      return tree.guess();
    }
    DecisionListSearch search = new DecisionListSearch(tree.target(), vocabulary);
    Set<Expr> tests = new LinkedHashSet<>(tree.tests());
    tests.addAll(vocabulary.bits());
    tree.tests().forEach(test -> tests.addAll(neighbours(test)));
    tree.terms().forEach(term -> search.cover.values.add(search.option(term)));
    for (Expr test : tests) {
      for (Expr literal : List.of(test, Logic.not(test))) {
        search.cover.literals.add(search.option(literal));
        if (tree.target().width() == 1 && tree.tests().contains(test)) {
          search.cover.values.add(search.option(literal));
        }
      }
    }
    int share = Math.max(3, FIRST_ROWS / tree.leaves().size());
    tree.leaves().forEach(leaf -> search.addRows(Sample.drawn(leaf.cycles, share)));
    return search.shortest(tree.guess());
  }

  /** The other tests that have the same border. */
  private static List<Expr> neighbours(Expr test) {
    if (!(test instanceof Apply apply
        && apply.op.isComparison()
        && apply.right() instanceof Constant limit)) {
      return List.of();
    }
    Expr word = apply.left();
    return apply.op == Op.LESS
        ? List.of(Logic.equal(word, limit.value), Logic.equal(word, limit.value - 1))
        : List.of(Logic.less(word, limit.value), Logic.less(word, limit.value + 1));
  }

  private Option option(Expr expr) {
    return new Option(expr, vocabulary.price(expr), new BitSet());
  }

  private void addRows(int[] cycles) {
    int first = cover.all.length();
    cover.all.set(first, first + cycles.length);
    Recording recording = target.recording();
    for (Option literal : cover.literals) {
      long[] holds = recording.sample(literal.expr(), cycles);
      for (int row = 0; row < cycles.length; row++) {
        literal.rows().set(first + row, holds[row] != 0);
      }
    }
    for (Option value : cover.values) {
      Bits right = target.agreement(value.expr());
      for (int row = 0; row < cycles.length; row++) {
        value.rows().set(first + row, right.has(cycles[row]));
      }
    }
  }

  private Expr shortest(Expr fallback) {
    Expr best = fallback;
    double least = vocabulary.price(fallback);
    for (int round = 0, clean = 0; round < ROUNDS && clean < 1; round++) {
      Map<Expr, Double> lists = new HashMap<>();
      for (int attempt = 0; attempt < LISTS; attempt++) {
        cover.list().ifPresent(list -> lists.computeIfAbsent(list, vocabulary::price));
      }
      clean = 1;
      List<Expr> sorted = new ArrayList<>(lists.keySet());
      sorted.sort(Comparator.comparing((Expr list) -> lists.get(list)).thenComparing(list -> list));
      for (Expr list : sorted.subList(0, Math.min(3, sorted.size()))) {
        double price = vocabulary.price(list);
        if (price < least) {
          Bits errors = target.errors(list);
          addRows(Sample.drawn(errors, COUNTEREXAMPLES));
          best = errors.isEmpty() ? list : best;
          least = errors.isEmpty() ? price : least;
          clean = errors.isEmpty() ? clean : 0;
        }
      }
    }
    return best;
  }
}
