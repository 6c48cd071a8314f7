package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Apply;
import java.util.ArrayList;
import java.util.BitSet;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import java.util.Comparator;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import fsmith.learn.registers.signal.Logic;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import fsmith.learn.registers.signal.Op;
import java.util.Optional;
import fsmith.learn.registers.signal.Recording;
import java.util.Set;
import java.util.SplittableRandom;
/**
 * Finds a short decision list for what an exact tree explains. Lists are built by randomised greedy
 * covering (GRASP) on a few rows, to which the cycles that the shortest one gets wrong are added
 * until there are none.
 */
public final class DecisionListSearch {
  private static final int FIRST_ROWS = 160;
  private static final int COUNTEREXAMPLES = 16;
  private static final int ROUNDS = 16;

  /** More lists and more cases for each place in a list find shorter ones, in more time. */
  private static final int LISTS = 24;

  private static final int CASES = 5;

  /** A literal or a value, and the rows in which it holds or is right. */
  private record Option(Expr expr, double price, BitSet rows) {}

  private record Case(List<Option> cube, Option value) {
    BitSet rows(BitSet among) {
      BitSet rows = (BitSet) among.clone();
      cube.forEach(literal -> rows.and(literal.rows));
      return rows;
    }

    boolean isRight(BitSet among) {
      BitSet wrong = rows(among);
      wrong.andNot(value.rows);
      return wrong.isEmpty();
    }
  }

  private final Target target;
  private final Vocabulary vocabulary;
  private final List<Option> literals = new ArrayList<>();
  private final List<Option> values = new ArrayList<>();
  private final BitSet all = new BitSet();
  private final SplittableRandom random = new SplittableRandom(1);

  private DecisionListSearch(Target target, Vocabulary vocabulary) {
    this.target = target;
    this.vocabulary = vocabulary;
  }

  /** A list that is right in all cycles, and no longer than the tree. */
  public static Expr of(Tree tree, Vocabulary vocabulary) {
    DecisionListSearch search = new DecisionListSearch(tree.target(), vocabulary);
    Set<Expr> tests = new LinkedHashSet<>(tree.tests());
    tests.addAll(vocabulary.bits());
    tree.tests().forEach(test -> tests.addAll(neighbours(test)));
    tree.terms().forEach(term -> search.values.add(search.option(term)));
    for (Expr test : tests) {
      for (Expr literal : List.of(test, Logic.not(test))) {
        search.literals.add(search.option(literal));
        if (tree.target().width() == 1 && tree.tests().contains(test)) {
          search.values.add(search.option(literal));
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
        : List.of();
  }

  private Option option(Expr expr) {
    return new Option(expr, vocabulary.price(expr), new BitSet());
  }

  private void addRows(int[] cycles) {
    int first = all.length();
    all.set(first, first + cycles.length);
    Recording recording = target.recording();
    for (Option literal : literals) {
      long[] holds = recording.sample(literal.expr, cycles);
      for (int row = 0; row < cycles.length; row++) {
        literal.rows.set(first + row, holds[row] != 0);
      }
    }
    for (Option value : values) {
      Bits right = target.agreement(value.expr);
      for (int row = 0; row < cycles.length; row++) {
        value.rows.set(first + row, right.has(cycles[row]));
      }
    }
  }

  private Expr shortest(Expr fallback) {
    Expr best = fallback;
    double least = vocabulary.price(fallback);
    for (int round = 0, clean = 0; round < ROUNDS && clean < 1; round++) {
      Map<Expr, Double> lists = new HashMap<>();
      for (int attempt = 0; attempt < LISTS; attempt++) {
        list().ifPresent(list -> lists.computeIfAbsent(list, vocabulary::price));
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

  private Optional<Expr> list() {
    List<Case> cases = new ArrayList<>();
    BitSet rest = (BitSet) all.clone();
    while (!rest.isEmpty()) {
      Case best = null;
      double most = 0;
      for (Option value : values) {
        Case last = new Case(List.of(), value);
        if (last.isRight(rest) && (best == null || value.price < best.value.price)) {
          best = last;
          most = Double.MAX_VALUE;
        }
      }
      for (int attempt = 0; most < Double.MAX_VALUE && attempt < (best == null ? 50 : CASES); attempt++) {
        Case next = grown(rest);
        if (next != null) {
          double price = next.value.price + next.cube.stream().mapToDouble(Option::price).sum();
          double worth = next.rows(rest).cardinality() / price * random.nextDouble(0.3, 1);
          best = worth > most ? next : best;
          most = Math.max(most, worth);
        }
      }
      if (best == null) {
        return Optional.empty();
      }
      cases.add(best);
      rest.andNot(best.rows(rest));
    }
    return Optional.of(expr(irredundant(cases)));
  }

  /** A case that takes a random one of some rows, and gives no other a wrong value. */
  private @Nullable Case grown(BitSet rest) {
    int seed = rest.nextSetBit(random.nextInt(rest.length()));
    List<Option> right = values.stream().filter(value -> value.rows.get(seed)).toList();
    Option value = right.get(random.nextInt(1 + random.nextInt(right.size())));
    List<Option> cube = new ArrayList<>();
    BitSet wrong = (BitSet) rest.clone();
    wrong.andNot(value.rows);
    BitSet kept = (BitSet) rest.clone();
    kept.and(value.rows);
    while (!wrong.isEmpty()) {
      Option best = null;
      double most = 0;
      int size = wrong.cardinality();
      for (Option literal : literals) {
        int excluded = literal.rows.get(seed) ? size - shared(wrong, literal.rows) : 0;
        if (excluded > 0) {
          double worth =
              (double) excluded * shared(kept, literal.rows) / literal.price * random.nextDouble(0.6, 1);
          best = worth > most ? literal : best;
          most = Math.max(most, worth);
        }
      }
      if (best == null) {
        return null;
      }
      cube.add(best);
      wrong.and(best.rows);
      kept.and(best.rows);
    }
    cube.sort(Comparator.comparingDouble(Option::price));
    for (int index = cube.size() - 1; index >= 0; index--) {
      Option literal = cube.remove(index);
      if (!new Case(cube, value).isRight(rest)) {
        cube.add(index, literal);
      }
    }
    return new Case(cube, value);
  }

  private final BitSet scratch = new BitSet();

  private int shared(BitSet one, BitSet other) {
    scratch.clear();
    scratch.or(one);
    scratch.and(other);
    return scratch.cardinality();
  }

  private List<Case> irredundant(List<Case> cases) {
    for (int index = cases.size() - 2; index >= 0; index--) {
      Case removed = cases.remove(index);
      if (!isRight(cases)) {
        cases.add(index, removed);
      }
    }
    return cases;
  }

  private boolean isRight(List<Case> cases) {
    BitSet rest = (BitSet) all.clone();
    for (Case each : cases) {
      if (!each.isRight(rest)) {
        return false;
      }
      rest.andNot(each.rows(rest));
    }
    return true;
  }

  private static Expr expr(List<Case> cases) {
    List<Choice.Case> list = new ArrayList<>();
    for (Case each : cases) {
      Expr guard = Logic.and(each.cube.stream().map(Option::expr).toList());
      list.add(new Choice.Case(guard, each.value.expr));
    }
    return Choice.of(list, cases.getLast().value.expr);
  }
}
