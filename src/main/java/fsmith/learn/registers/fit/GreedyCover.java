package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds decision lists that are right in some rows, by randomised greedy covering (GRASP). Each
 * call may give another list, from which no case or literal can be dropped.
 */
public final class GreedyCover {
  /** More cases tried for each place in a list give a shorter one, in more time. */
  private static final int CASES = 5;

  /** So many cases may fail for lack of a literal before the list is given up. */
  private static final int FAILURES = 50;

  /** The lists that are tried for a truth table. */
  private static final int LISTS = 30;

  /** A literal or a value, and the rows in which it holds or is right. */
  record Option(Expr expr, double price, BitSet rows) {}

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

  final List<Option> literals = new ArrayList<>();
  final List<Option> values = new ArrayList<>();
  final BitSet all = new BitSet();
  private final SplittableRandom random = new SplittableRandom(1);
  private final BitSet scratch = new BitSet();

  GreedyCover() {}

  /**
   * A short list for a truth table, whose missing rows are don't-cares.
   *
   * @param table for each valuation of the tests, with a bit for each, its value
   * @param last the value that had best come last
   */
  public static Expr of(List<Expr> tests, Map<Long, Expr> table, Expr last) {
    GreedyCover cover = new GreedyCover();
    List<Map.Entry<Long, Expr>> rows = List.copyOf(table.entrySet());
    cover.all.set(0, rows.size());
    for (int bit = 0; bit < tests.size(); bit++) {
      long mask = 1L << bit;
      cover.literals.add(option(tests.get(bit), rows, row -> (row.getKey() & mask) != 0));
      cover.literals.add(
          option(Logic.not(tests.get(bit)), rows, row -> (row.getKey() & mask) == 0));
    }
    for (Expr value : new LinkedHashSet<>(table.values())) {
      cover.values.add(option(value, rows, row -> row.getValue().equals(value)));
    }
    return Stream.generate(cover::list)
        .limit(LISTS)
        .map(Optional::orElseThrow)
        .min(Comparator.comparingDouble(list -> length(list, last)))
        .orElseThrow();
  }

  private static Option option(
      Expr expr, List<Map.Entry<Long, Expr>> rows, Predicate<Map.Entry<Long, Expr>> holds) {
    BitSet set = new BitSet();
    IntStream.range(0, rows.size()).forEach(row -> set.set(row, holds.test(rows.get(row))));
    return new Option(expr, 1, set);
  }

  /** In literals. A complement, and a last value elsewhere than at the end, are harder to read. */
  private static double length(Expr list, Expr last) {
    double length = 0;
    for (Choice.Case each : Choice.cases(list)) {
      length += each.value().equals(last) ? 2.5 : 1;
      for (Expr literal : Logic.operands(Op.AND, each.guard())) {
        length += Logic.is(Op.NOT, literal) ? 1.1 : 1;
      }
    }
    return length;
  }

  Optional<Expr> list() {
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
      for (int attempt = 0;
          most < Double.MAX_VALUE && attempt < (best == null ? FAILURES : CASES);
          attempt++) {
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
              (double) excluded
                  * shared(kept, literal.rows)
                  / literal.price
                  * random.nextDouble(0.6, 1);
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
    for (int index = 0; index < cases.size(); index++) {
      for (Option literal : cases.get(index).cube.reversed()) {
        List<Option> shorter =
            cases.get(index).cube.stream()
                .filter(other -> !other.expr.equals(literal.expr))
                .toList();
        replace(cases, index, new Case(shorter, cases.get(index).value));
      }
      for (Option value : values) {
        if (value.price < cases.get(index).value.price) {
          replace(cases, index, new Case(cases.get(index).cube, value));
        }
      }
    }
    return cases;
  }

  private void replace(List<Case> cases, int index, Case other) {
    Case old = cases.set(index, other);
    if (!isRight(cases)) {
      cases.set(index, old);
    }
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
