package fsmith.pattern;

import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How the counted stars of an expression lie inside each other, and inside plain ones. */
public final class StarTree {
  private final Map<Integer, List<Repeat>> around = new LinkedHashMap<>();
  private final Set<Repeat> groups = Collections.newSetFromMap(new IdentityHashMap<>());

  public StarTree(Expression expression) {
    walk(expression, List.of());
  }

  private void walk(Expression expression, List<Repeat> outer) {
    List<Repeat> inner = new ArrayList<>(outer);
    if (expression instanceof Repeat repeat && repeat.isStar()) {
      inner.add(repeat);
    }
    expression.parts().forEach(part -> walk(part, inner));
    if (expression instanceof Repeat repeat && repeat.counter() != Expression.UNCOUNTED) {
      around.put(repeat.counter(), outer);
      groups.addAll(outer);
    }
  }

  /** The counters, in the order in which their stars end. */
  public List<Integer> counters() {
    return List.copyOf(around.keySet());
  }

  /** How many stars lie around a counter's. */
  public int depth(int counter) {
    return around.getOrDefault(counter, List.of()).size();
  }

  /** The nearest star around a counter's, unless it is at the top level. */
  Optional<Repeat> parent(int counter) {
    return around.getOrDefault(counter, List.of()).stream().reduce((outer, inner) -> inner);
  }

  /** Whether a star has counters inside it. */
  boolean isGroup(Repeat star) {
    return groups.contains(star);
  }
}
