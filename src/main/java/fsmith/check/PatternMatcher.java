package fsmith.check;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import fsmith.model.Cube;
import java.util.Deque;
import fsmith.model.Expression;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import fsmith.model.Search;
import java.util.Set;
import java.util.TreeMap;

import fsmith.model.Expression.Repeat;
import fsmith.model.Expression.Symbol;

/**
 * Finds where patterns match, by partial derivatives (Antimirov, 1996). It shares no code with the
 * compilers. The derivatives of each start are cached, so many words cost as much as a trie of them.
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

    Rest(Expression expression, int done, @Nullable Rest then, int output) {
      this.expression = expression;
      this.done = done;
      this.then = then;
      this.output = output;
    }

    /** Its next part, followed by the others. */
    Rest inner(Expression part, boolean counts) {
      advanced = advanced != null ? advanced : counts ? new Rest(expression, done + 1, then, output) : this;
      inner = inner != null ? inner : new Rest(part, 0, advanced, output);
      return inner;
    }

    List<Rest> options() {
      options = options != null ? options : expression.parts().stream().map(part -> new Rest(part, 0, then, output)).toList();
      return options;
    }
  }

  /** A rest that waits for a symbol, after so many errors. */
  private record Attempt(Rest rest, int errors) {}

  /** The attempts of one start. */
  private static final class State {
    final List<Attempt> attempts = new ArrayList<>();
    final BitSet matched = new BitSet();
    final Map<Cube, State> next = new HashMap<>();
  }

  private static final Expression END = new Expression.Sequence(List.of());

  private final Search.Options options;
  private final Map<List<Object>, State> states = new HashMap<>();

  // For each group of outputs that forget together: a fresh start, one at reset, and the active ones.
  private final List<State> fresh = new ArrayList<>();
  private final List<State> initial = new ArrayList<>();
  private final List<Set<State>> active = new ArrayList<>();
  private long work;

  public PatternMatcher(Search search) {
    options = search.options();
    Map<Integer, List<Attempt>> groups = new TreeMap<>();
    for (Search.Alternative each : search.alternatives()) {
      Rest whole = new Rest(each.expression(), 0, new Rest(END, 0, null, each.output()), each.output());
      groups.computeIfAbsent(options.overlapping() ? 0 : each.output(), _ -> new ArrayList<>()).add(new Attempt(whole, 0));
    }
    for (List<Attempt> group : groups.values()) {
      fresh.add(closure(group, false));
      initial.add(closure(group, true));
    }
    reset();
  }

  public void reset() {
    active.clear();
    initial.forEach(state -> active.add(Set.of(state)));
  }

  /** The attempts and states that it has visited so far. */
  public long work() {
    return work;
  }

  /** The outputs for which a match ends at the next symbol. */
  public BitSet step(Cube symbol) {
    BitSet matched = new BitSet();
    for (int group = 0; group < active.size(); group++) {
      Set<State> next = new HashSet<>();
      BitSet own = new BitSet();
      for (State state : active.get(group)) {
        State after = state.next.get(symbol);
        after = after != null ? after : derivative(state, symbol);
        own.or(after.matched);
        next.add(after);
      }
      work += next.size();
      next.removeIf(state -> state.attempts.isEmpty() || (!own.isEmpty() && !options.overlapping()));
      next.add(fresh.get(group));
      active.set(group, next);
      matched.or(own);
    }
    return matched;
  }

  private State derivative(State state, Cube symbol) {
    List<Attempt> moved = new ArrayList<>();
    for (Attempt attempt : state.attempts) {
      boolean right = false;
      for (Cube value : ((Symbol) attempt.rest.expression).values()) {
        right |= value.overlaps(symbol);
      }
      if (right || attempt.errors < options.errors()) {
        moved.add(new Attempt(Objects.requireNonNull(attempt.rest.then), attempt.errors + (right ? 0 : 1)));
      }
    }
    work += state.attempts.size();
    State next = closure(moved, false);
    state.next.put(symbol, next);
    return next;
  }

  private State closure(List<Attempt> starts, boolean atReset) {
    State state = new State();
    Set<Attempt> seen = new HashSet<>();
    for (Deque<Attempt> pending = new ArrayDeque<>(starts); !pending.isEmpty(); ) {
      Attempt attempt = pending.pop();
      if (!seen.add(attempt)) {
        continue;
      } else if (attempt.rest.expression instanceof Symbol) {
        state.attempts.add(attempt);
      } else if (attempt.rest.then == null) {
        state.matched.set(attempt.rest.output);
      } else {
        ways(attempt.rest, attempt.rest.then, atReset).forEach(rest -> pending.push(new Attempt(rest, attempt.errors)));
      }
    }
    return states.computeIfAbsent(List.of(new HashSet<>(state.attempts), state.matched), _ -> state);
  }

  /** Where a rest leads with no symbol. */
  private static List<Rest> ways(Rest rest, Rest then, boolean atReset) {
    List<Expression> parts = rest.expression.parts();
    return switch (rest.expression) {
      case Expression.Reset _ -> atReset ? List.of(then) : List.of();
      case Expression.Choice _ -> rest.options();
      case Repeat repeat when rest.done < repeat.least() -> List.of(rest.inner(repeat.body(), true));
      case Repeat repeat when rest.done < repeat.most() -> List.of(then, rest.inner(repeat.body(), repeat.most() != Expression.ENDLESS));
      case Expression.Sequence _ when rest.done < parts.size() -> List.of(rest.inner(parts.get(rest.done), true));
      default -> List.of(then);
    };
  }
}
