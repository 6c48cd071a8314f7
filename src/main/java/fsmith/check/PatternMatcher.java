package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import fsmith.model.Expression.Symbol;
import fsmith.model.Search;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds where patterns match, by partial derivatives (Antimirov, 1996). It shares no code with the
 * compilers. The derivatives of each start are cached, so many words cost as much as a trie of
 * them.
 */
public final class PatternMatcher {
  /** What is left of a pattern: an expression from some part or iteration on, and then more. */
  private static final class Rest {
    final Expression expression;
    final int done;
    final @Nullable Rest then;
    final int output;
    private @Nullable Rest advanced;
    private @Nullable Rest inner;
    private @Nullable List<Rest> options;

    // The last closure that reached it, and the fewest errors with which that did.
    int closure;
    int errors;

    Rest(Expression expression, int done, @Nullable Rest then, int output) {
      this.expression = expression;
      this.done = done;
      this.then = then;
      this.output = output;
    }

    /** Its next part, followed by the others. */
    Rest inner(Expression part, boolean counts) {
      advanced =
          advanced != null
              ? advanced
              : counts ? new Rest(expression, done + 1, then, output) : this;
      inner = inner != null ? inner : new Rest(part, 0, advanced, output);
      return inner;
    }

    List<Rest> options() {
      options =
          options != null
              ? options
              : expression.parts().stream().map(part -> new Rest(part, 0, then, output)).toList();
      return options;
    }
  }

  /** A rest that waits for a symbol, after so many errors. */
  private record Attempt(Rest rest, int errors) {}

  /** The attempts of one start. */
  private static final class State {
    final List<Attempt> attempts = new ArrayList<>();

    // The same attempts: those that only one value can advance, and the others.
    final Map<Cube, List<Attempt>> literal = new HashMap<>(2);
    final List<Attempt> general = new ArrayList<>();

    final BitSet matched = new BitSet();
    final Map<Cube, State> next = new HashMap<>(2);

    /** The last step that reached it. */
    long step;
  }

  private static final Expression END = new Expression.Sequence(List.of());

  private final Search.Options options;
  private final Map<List<Object>, State> states = new HashMap<>();

  // For each group of outputs that forget together: a fresh start, one at reset, and the active
  // ones.
  private final List<State> fresh = new ArrayList<>();
  private final List<State> initial = new ArrayList<>();
  private final List<List<State>> active = new ArrayList<>();
  private final State dead = new State();
  private long work;
  private long steps;
  private int closures;

  public PatternMatcher(Search search) {
    options = search.options();
    Map<Integer, List<Attempt>> groups = new TreeMap<>();
    for (Search.Alternative each : search.alternatives()) {
      Rest whole =
          new Rest(each.expression(), 0, new Rest(END, 0, null, each.output()), each.output());
      groups
          .computeIfAbsent(options.overlapping() ? 0 : each.output(), _ -> new ArrayList<>())
          .add(new Attempt(whole, 0));
    }
    for (List<Attempt> group : groups.values()) {
      fresh.add(closure(group, false));
      initial.add(closure(group, true));
    }
    reset();
  }

  public void reset() {
    active.clear();
    initial.forEach(state -> active.add(List.of(state)));
  }

  /** The attempts and states that it has visited so far. */
  public long work() {
    return work;
  }

  /** The outputs for which a match ends at the next symbol, which has no free bits. */
  public BitSet step(Cube symbol) {
    BitSet matched = new BitSet();
    for (int group = 0; group < active.size(); group++) {
      List<State> next = new ArrayList<>();
      BitSet own = new BitSet();
      steps++;
      for (State state : active.get(group)) {
        State after = state.next.get(symbol);
        after = after != null ? after : derivative(state, symbol);
        own.or(after.matched);
        if (after.step != steps && !after.attempts.isEmpty()) {
          next.add(after);
        }
        after.step = steps;
        work++;
      }
      if (!own.isEmpty() && !options.overlapping()) {
        next.clear();
      }
      next.add(fresh.get(group));
      active.set(group, next);
      matched.or(own);
    }
    return matched;
  }

  private State derivative(State state, Cube symbol) {
    if (state.next.isEmpty()) {
      index(state);
    }
    List<Attempt> moved = new ArrayList<>();
    for (Attempt attempt : state.literal.getOrDefault(symbol, List.of())) {
      moved.add(new Attempt(Objects.requireNonNull(attempt.rest.then), attempt.errors));
    }
    for (Attempt attempt : state.general) {
      boolean right = false;
      for (Cube value : ((Symbol) attempt.rest.expression).values()) {
        right |= value.overlaps(symbol);
      }
      if (right || attempt.errors < options.errors()) {
        moved.add(
            new Attempt(
                Objects.requireNonNull(attempt.rest.then), attempt.errors + (right ? 0 : 1)));
      }
    }
    work += state.general.size() + moved.size();
    State next = moved.isEmpty() ? dead : closure(moved, false);
    state.next.put(symbol, next);
    return next;
  }

  private void index(State state) {
    for (Attempt attempt : state.attempts) {
      List<Cube> values = ((Symbol) attempt.rest.expression).values();
      boolean literal =
          attempt.errors == options.errors()
              && values.size() == 1
              && values.getFirst().isConcrete();
      (literal
              ? state.literal.computeIfAbsent(values.getFirst(), _ -> new ArrayList<>())
              : state.general)
          .add(attempt);
    }
  }

  private State closure(List<Attempt> starts, boolean atReset) {
    State state = new State();
    closures++;
    for (List<Attempt> pending = new ArrayList<>(starts); !pending.isEmpty(); ) {
      Attempt attempt = pending.removeLast();
      if (attempt.rest.closure == closures && attempt.rest.errors <= attempt.errors) {
        continue;
      }
      attempt.rest.closure = closures;
      attempt.rest.errors = attempt.errors;
      if (attempt.rest.expression instanceof Symbol) {
        state.attempts.add(attempt);
      } else if (attempt.rest.then == null) {
        state.matched.set(attempt.rest.output);
      } else {
        for (Rest rest : ways(attempt.rest, attempt.rest.then, atReset)) {
          pending.add(new Attempt(rest, attempt.errors));
        }
      }
    }
    Object attempts =
        state.attempts.size() == 1 ? state.attempts.getFirst() : new HashSet<>(state.attempts);
    return states.computeIfAbsent(List.of(attempts, state.matched), _ -> state);
  }

  /** Where a rest leads with no symbol. */
  private static List<Rest> ways(Rest rest, Rest then, boolean atReset) {
    List<Expression> parts = rest.expression.parts();
    return switch (rest.expression) {
      case Expression.Reset _ -> atReset ? List.of(then) : List.of();
      case Expression.Choice _ -> rest.options();
      case Repeat repeat when rest.done < repeat.least() ->
          List.of(rest.inner(repeat.body(), true));
      case Repeat repeat when rest.done < repeat.most() ->
          List.of(then, rest.inner(repeat.body(), repeat.most() != Expression.ENDLESS));
      case Expression.Sequence _ when rest.done < parts.size() ->
          List.of(rest.inner(parts.get(rest.done), true));
      default -> List.of(then);
    };
  }
}
