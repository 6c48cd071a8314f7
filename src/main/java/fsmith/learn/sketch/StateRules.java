package fsmith.learn.sketch;

import fsmith.model.Cube;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What one state does, as a short decision list with its description length. Holding, with outputs
 * that depend on the state alone, costs least.
 *
 * @param rules the last one has no literals
 * @param limit the time at and after which its timeout holds
 */
record StateRules(List<Rule> rules, int limit, double bits) {
  /**
   * A next state. The timer restarts as the state changes, unless it is contrary: then as it stays.
   */
  record Move(int next, boolean contrary) {
    static final Move OPEN = new Move(Transition.OPEN, false);

    boolean restarts(int from) {
      return (next != from) != contrary;
    }
  }

  /**
   * What the examples show of a state on one input.
   *
   * @param fresh the literals that had just become true each time
   * @param first the least time of the timer at which it was seen, and {@code last} the greatest
   */
  record Row(Cube input, Move move, Cube output, long fresh, int first, int last) {
    boolean allows(Move other, Cube otherOutput) {
      return (move.equals(Move.OPEN) || move.equals(other)) && output.overlaps(otherOutput);
    }
  }

  record Rule(List<Sketch.Literal> literals, Cube guard, Move move, Cube output) {}

  static final int NEVER = Integer.MAX_VALUE;

  /** A state that waits for fewer cycles is better written as several states. */
  private static final int SHORTEST_TIMER = 2;

  /** The inputs that it reads, with a bit for each. */
  int read() {
    return rules.stream()
        .flatMap(rule -> rule.literals.stream())
        .mapToInt(literal -> 1 << literal.input())
        .reduce(0, (one, other) -> one | other);
  }

  boolean isMealy() {
    return rules.stream().map(Rule::output).distinct().count() > 1;
  }

  /** {@code unread} has a bit for each input that no other state reads. */
  static Optional<StateRules> of(Sketch sketch, int state, List<Row> seen, int unread) {
    Move hold = new Move(state, false);
    if (seen.isEmpty()) {
      Cube free = sketch.examples.ports().outputs().free();
      return Optional.of(
          new StateRules(
              List.of(new Rule(List.of(), sketch.any(), hold, free)), NEVER, Cover.STATE));
    }
    IntStream limits =
        seen.stream()
            .filter(row -> sketch.timed && !row.move.equals(hold) && !row.move.equals(Move.OPEN))
            .mapToInt(Row::first)
            .filter(time -> time >= SHORTEST_TIMER)
            .distinct();
    List<StateRules> lists = new ArrayList<>();
    for (int limit : IntStream.concat(IntStream.of(NEVER), limits).toArray()) {
      List<Row> rows = rows(sketch, seen, limit);
      List<Rule> outcomes =
          rows.stream().map(row -> outcome(sketch, row, rows, hold)).distinct().toList();
      Cover cover = new Cover(sketch, rows, outcomes, unread, limit);
      outcomes.forEach(last -> cover.endingIn(last, hold).ifPresent(lists::add));
    }
    return lists.stream().min(Comparator.comparingDouble(StateRules::bits));
  }

  /** The rows with whether the time is up as an input. */
  static List<Row> rows(Sketch sketch, List<Row> seen, int limit) {
    List<Row> rows = new ArrayList<>();
    for (Row row : seen) {
      for (char expired :
          ((row.first < limit ? "0" : "") + (row.last >= limit ? "1" : "")).toCharArray()) {
        rows.add(
            new Row(
                sketch.with(row.input, expired),
                row.move,
                row.output,
                row.fresh,
                row.first,
                row.last));
      }
    }
    return rows;
  }

  /** What a row does, with its free outputs as in the other rows. */
  private static Rule outcome(Sketch sketch, Row row, List<Row> rows, Move hold) {
    Cube output = row.output;
    for (Row other : rows) {
      output = output.overlaps(other.output) ? output.intersect(other.output) : output;
    }
    return new Rule(List.of(), sketch.any(), row.move.equals(Move.OPEN) ? hold : row.move, output);
  }
}
