package fsmith.learn.sketch;

import fsmith.learn.Budget;
import fsmith.learn.DescriptionLength;
import fsmith.learn.sketch.StateRules.Move;
import fsmith.learn.sketch.StateRules.Row;
import fsmith.model.Cube;
import fsmith.model.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Gives each cycle of a sketch a state, keeping the assignments with the shortest descriptions. As
 * a designer asserts an input in order to show what it does, one that its state ignores costs bits
 * too.
 */
final class BeamSearch {
  private static final int WIDTH = 150;

  /** An assignment that is so many bits behind the best is dropped. */
  private static final double BEHIND = 30;

  /** The most bits for one stray assertion, and those for an input that no state reads. */
  private static final double STRAY = 2.5;

  private static final double UNREAD = 3 * STRAY;

  private static final int MOST_STATES = 24;

  /**
   * A machine with more rules for each state, or more Mealy states, is not of the kind that is
   * meant.
   */
  private static final double MOST_RULES = 3;

  private static final double MOST_MEALY = 0.5;

  /** A state, with how often each input was asserted in it. */
  record Node(List<Row> rows, StateRules rules, List<Integer> assertions) {}

  private record Assignment(List<Node> states, int current, int time, double bits) {}

  private final Sketch sketch;
  private final boolean moore;
  private final double stray;
  private final Map<List<Object>, Optional<StateRules>> known = new HashMap<>();

  BeamSearch(Sketch sketch) {
    this.sketch = sketch;
    moore = sketch.examples.kind() == Kind.MOORE;
    // Inputs that change all the time were not placed with a purpose.
    stray = Math.clamp(-DescriptionLength.log2(sketch.activity()) - 1.8, 0, STRAY);
  }

  /** The states of the best assignment, if they are simple. */
  Optional<List<Node>> best(Budget budget) {
    List<Assignment> beam = List.of(new Assignment(List.of(fresh(0)), 0, 0, 0));
    for (int index = 0; index < sketch.stretches.size(); index++) {
      List<Assignment> next = new ArrayList<>();
      for (Assignment each : beam) {
        extend(each, index, next);
      }
      next.sort(Comparator.comparingDouble(Assignment::bits));
      beam =
          next.stream()
              .limit(budget.isSpent() ? 0 : sketch.timed ? 4 * WIDTH : WIDTH)
              .filter(each -> each.bits <= next.getFirst().bits + BEHIND)
              .toList();
    }
    return beam.stream()
        .findFirst()
        .map(found -> withOwnInputs(merged(found.states)))
        .filter(states ->
            states.stream().mapToInt(node -> node.rules.rules().size()).sum()
                <= MOST_RULES * states.size())
        .filter(states ->
            states.stream().filter(node -> node.rules.isMealy()).count()
                <= MOST_MEALY * states.size());
  }

  private Node fresh(int state) {
    return new Node(
        List.of(), rules(state, List.of()).orElseThrow(), Collections.nCopies(sketch.inputs, 0));
  }

  private Optional<StateRules> rules(int state, List<Row> rows) {
    return known.computeIfAbsent(
        List.of(state, rows),
        _ -> StateRules.of(sketch, state, rows, 0).filter(rules -> !moore || !rules.isMealy()));
  }

  /**
   * In a long run, a state is left unseen only as an input changes, and only then may the timer run
   * on.
   */
  private List<Move> moves(Assignment old, Sketch.Stretch stretch, boolean shows) {
    if (stretch.last()) {
      return List.of(Move.OPEN);
    }
    boolean unseen = stretch.cycles() == 1 && (!sketch.timed || stretch.fresh() != 0);
    List<Move> moves = new ArrayList<>();
    for (int next = 0; next < Math.min(MOST_STATES, old.states.size() + 1); next++) {
      if (next == old.current || shows || unseen) {
        moves.add(new Move(next, false));
        if (sketch.timed && !shows && (stretch.cycles() == 1 || old.time == 0)) {
          moves.add(new Move(next, true));
        }
      }
    }
    return List.copyOf(moves);
  }

  private void extend(Assignment old, int index, List<Assignment> next) {
    Sketch.Stretch stretch = sketch.stretches.get(index);
    Cube coming =
        stretch.last()
            ? sketch.examples.ports().outputs().free()
            : sketch.stretches.get(index + 1).step().output();
    Node node = old.states.get(old.current);
    int asserted = sketch.asserted(stretch.fresh());
    List<Integer> assertions =
        IntStream.range(0, sketch.inputs)
            .mapToObj(input -> node.assertions.get(input) + ((asserted >> input) & 1))
            .toList();
    for (Move move : moves(old, stretch, !coming.overlaps(stretch.step().output()))) {
      int end = old.time + (move.contrary() ? 1 : stretch.cycles());
      long fresh = move.equals(new Move(old.current, false)) ? 0 : stretch.fresh();
      List<Row> rows =
          with(
              node.rows,
              new Row(
                  stretch.step().input(), move, stretch.step().output(), fresh, old.time, end - 1));
      rules(old.current, rows)
          .ifPresent(rules -> {
            List<Node> states = new ArrayList<>(old.states);
            states.set(old.current, new Node(rows, rules, assertions));
            if (move.next() == states.size()) {
              states.add(fresh(move.next()));
            }
            int time = !sketch.timed || move.restarts(old.current) ? 0 : end;
            next.add(
                new Assignment(
                    states,
                    Math.max(0, move.next()),
                    time,
                    bits(states) + ahead(states, move, coming)));
          });
    }
  }

  /** The least that the next outputs will add, so that hopeless moves do not fill the beam. */
  private static double ahead(List<Node> states, Move move, Cube output) {
    StateRules rules = states.get(Math.max(0, move.next())).rules;
    return rules.rules().stream().anyMatch(rule -> rule.output().overlaps(output))
        ? 0
        : Cover.MEALY;
  }

  /** Joins two states for as long as that shortens the description. */
  private List<Node> merged(List<Node> states) {
    for (int second = 1; second < states.size(); second++) {
      for (int first = 0; first < second; first++) {
        Optional<List<Node>> fewer =
            merged(states, first, second).filter(other -> bits(other) < bits(states));
        if (fewer.isPresent()) {
          return merged(fewer.get());
        }
      }
    }
    return states;
  }

  private Optional<List<Node>> merged(List<Node> states, int kept, int dropped) {
    IntUnaryOperator renamed =
        state -> state == dropped ? kept : state > dropped ? state - 1 : state;
    List<Node> fewer = new ArrayList<>();
    IntStream.range(1, states.size()).forEach(_ -> fewer.add(fresh(fewer.size())));
    for (int old = 0; old < states.size(); old++) {
      int state = renamed.applyAsInt(old);
      List<Row> rows = fewer.get(state).rows;
      for (Row row : states.get(old).rows) {
        int next = renamed.applyAsInt(row.move().next());
        Move move =
            new Move(
                next, sketch.timed && next >= 0 && row.move().restarts(old) == (next == state));
        rows =
            with(
                rows,
                new Row(row.input(), move, row.output(), row.fresh(), row.first(), row.last()));
      }
      StateRules rules = rules(state, rows).orElse(null);
      if (rules == null) {
        return Optional.empty();
      }
      List<Integer> assertions = new ArrayList<>(fewer.get(state).assertions);
      for (int input = 0; input < sketch.inputs; input++) {
        assertions.set(input, assertions.get(input) + states.get(old).assertions.get(input));
      }
      fewer.set(state, new Node(rows, rules, assertions));
    }
    return Optional.of(fewer);
  }

  /** Rows that differ only in their times are joined. */
  private static List<Row> with(List<Row> rows, Row row) {
    List<Row> all = new ArrayList<>();
    Row joined = row;
    for (Row old : rows) {
      if (old.input().equals(row.input())
          && old.move().equals(row.move())
          && old.output().equals(row.output())) {
        joined =
            new Row(
                row.input(),
                row.move(),
                row.output(),
                old.fresh() & row.fresh(),
                Math.min(old.first(), row.first()),
                Math.max(old.last(), row.last()));
      } else {
        all.add(old);
      }
    }
    all.add(joined);
    all.sort(Comparator.comparing(Row::input).thenComparingInt(each -> each.move().next()));
    return all;
  }

  private double bits(List<Node> states) {
    double bits = 0;
    int read = 0;
    int asserted = 0;
    for (Node node : states) {
      int own = node.rules.read();
      read |= own;
      bits += node.rules.bits();
      for (int input = 0; input < sketch.inputs; input++) {
        bits += ((own >> input) & 1) == 0 ? stray * node.assertions.get(input) : 0;
        asserted |= node.assertions.get(input) > 0 ? 1 << input : 0;
      }
    }
    return bits + UNREAD * stray / STRAY * Integer.bitCount(asserted & ~read);
  }

  /** Of signals that would do equally, each state takes one that no other state reads. */
  private List<Node> withOwnInputs(List<Node> found) {
    List<Node> states = new ArrayList<>(found);
    for (int turn = 0; turn < 2 * states.size(); turn++) {
      int state = turn % states.size();
      int others =
          IntStream.range(0, states.size())
              .filter(other -> other != state)
              .map(other -> states.get(other).rules.read())
              .reduce(0, (one, other) -> one | other);
      Node node = states.get(state);
      states.set(
          state,
          new Node(
              node.rows,
              StateRules.of(sketch, state, node.rows, ~others).orElse(node.rules),
              node.assertions));
    }
    return states;
  }
}
