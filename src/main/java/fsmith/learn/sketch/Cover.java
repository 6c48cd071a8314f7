package fsmith.learn.sketch;

import fsmith.learn.sketch.StateRules.Move;
import fsmith.learn.sketch.StateRules.Row;
import fsmith.learn.sketch.StateRules.Rule;
import fsmith.model.Cube;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Covers the rows of a state greedily with rules, and counts their bits. */
record Cover(Sketch sketch, List<Row> rows, List<Rule> outcomes, int unread, int limit) {
  static final double STATE = 6;
  private static final double RULE = 4;
  private static final double LITERAL = 4;

  /** For a state whose outputs depend on its inputs. */
  static final double MEALY = 10;

  /**
   * These break ties: a state waits for an assertion, for a change, and for an input of its own.
   */
  private static final double IDLE = 0.5;

  private static final double FRESH = 0.8;
  private static final double UNREAD = 1;

  /** Of two inputs that no example has together, the one that is declared first wins. */
  private static final double ORDER = 0.01;

  private static final double CONTRARY = 2;

  private static final double TIMER = 8;

  Optional<StateRules> endingIn(Rule last, Move hold) {
    List<Rule> rules = new ArrayList<>();
    List<Row> rest = new ArrayList<>(rows);
    double bits =
        STATE
            + (last.move().equals(hold) ? 0 : price(last, rest))
            + (limit == StateRules.NEVER ? 0 : TIMER);
    while (!rest.stream().allMatch(row -> row.allows(last.move(), last.output()))) {
      Rule best = null;
      for (int size = 1; best == null && size <= sketch.inputs; size++) {
        best = best(last, rest, size);
      }
      if (best == null) {
        return Optional.empty();
      }
      Cube guard = best.guard();
      bits += price(best, rest);
      rules.add(best);
      rest.removeIf(row -> guard.contains(row.input()));
    }
    rules.add(last);
    StateRules list = new StateRules(triggered(timeoutLast(rules)), limit, bits);
    return Optional.of(list.isMealy() ? new StateRules(list.rules(), limit, bits + MEALY) : list);
  }

  /** The rule of so many literals that takes the most rows for its price, and none wrongly. */
  private @Nullable Rule best(Rule last, List<Row> rest, int size) {
    Rule best = null;
    double most = 0;
    for (Row seed : rest.stream().filter(row -> !row.allows(last.move(), last.output())).toList()) {
      Rule outcome =
          outcomes.stream()
              .filter(each -> seed.allows(each.move(), each.output()))
              .findFirst()
              .orElseThrow();
      List<Sketch.Literal> holding =
          sketch.literals.stream()
              .filter(literal -> literal.cube().contains(seed.input()))
              .toList();
      for (int subset = 0; subset < 1 << holding.size(); subset++) {
        Rule rule = Integer.bitCount(subset) == size ? with(outcome, holding, subset) : null;
        if (rule != null
            && rest.stream()
                .allMatch(row ->
                    !rule.guard().overlaps(row.input())
                        || row.allows(rule.move(), rule.output()))) {
          double worth =
              rest.stream()
                      .filter(row ->
                          rule.guard().contains(row.input())
                              && !row.allows(last.move(), last.output()))
                      .count()
                  / price(rule, rest);
          best = worth > most ? rule : best;
          most = Math.max(most, worth);
        }
      }
    }
    return best;
  }

  private static Rule with(Rule rule, List<Sketch.Literal> literals, int subset) {
    List<Sketch.Literal> all = new ArrayList<>(rule.literals());
    Cube guard = rule.guard();
    for (int rest = subset; rest != 0; rest &= rest - 1) {
      all.add(literals.get(Integer.numberOfTrailingZeros(rest)));
      guard = guard.intersect(all.getLast().cube());
    }
    return new Rule(all, guard, rule.move(), rule.output());
  }

  private double price(Rule rule, List<Row> rest) {
    long fresh =
        rest.stream()
            .filter(row -> rule.guard().contains(row.input()))
            .mapToLong(Row::fresh)
            .reduce(-1, (one, other) -> one & other);
    double price = RULE + (rule.move().contrary() ? CONTRARY : 0);
    for (Sketch.Literal literal : rule.literals()) {
      price +=
          LITERAL + (literal.asserted() ? 0 : IDLE) - UNREAD * ((unread >> literal.input()) & 1);
      price += ORDER * literal.input();
      price -= FRESH * ((fresh >> sketch.literals.indexOf(literal)) & 1);
    }
    return price;
  }

  /** An input wins against a timeout in the same cycle, unless the examples say otherwise. */
  private List<Rule> timeoutLast(List<Rule> rules) {
    List<Rule> sorted = new ArrayList<>(rules);
    sorted
        .subList(0, sorted.size() - 1)
        .sort(Comparator.comparing(rule -> rule.literals().stream().anyMatch(sketch::isTimeout)));
    for (Row row : rows) {
      for (Rule rule : sorted) {
        if (rule.guard().overlaps(row.input()) && !row.allows(rule.move(), rule.output())) {
          return rules;
        } else if (rule.guard().contains(row.input())) {
          break;
        }
      }
    }
    return sorted;
  }

  /**
   * A state waits for one signal and then branches on another, if the other is never seen without
   * it: {@code start && write}, and then {@code start}.
   */
  private List<Rule> triggered(List<Rule> rules) {
    List<Rule> changed = new ArrayList<>(rules);
    for (int index = 0; index < rules.size(); index++) {
      for (Rule later : rules.subList(index + 1, rules.size())) {
        Rule rule = changed.get(index);
        if (later.literals().size() == 1
            && later.literals().getFirst().asserted()
            && !sketch.isTimeout(later.literals().getFirst())
            && !later.guard().contains(rule.guard())
            && rows.stream()
                .allMatch(row ->
                    !rule.guard().overlaps(row.input()) || later.guard().contains(row.input()))) {
          changed.set(index, with(rule, later.literals(), 1));
        }
      }
    }
    return changed;
  }
}
