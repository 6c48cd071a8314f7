package fsmith.learn.registers;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The cases in which an input restarts a count just as that reaches a threshold, and which no
 * example shows. The restart is taken to win, as it does in a watchdog or a debouncer.
 */
public final class Corners {
  /** A test of a count for one value, and a restart of that count. */
  public record Corner(Expr threshold, Expr restart) {}

  private Corners() {}

  /** Those that the next value of some output depends on. */
  public static List<Corner> of(Hypothesis hypothesis) {
    List<Expr> registered =
        hypothesis.lists().keySet().stream()
            .filter(form -> form.ahead)
            .map(hypothesis::list)
            .toList();
    List<Corner> corners = new ArrayList<>();
    for (Expr test : Expr.nodes(registered, node -> !node.holdsState())) {
      if (Logic.is(Op.EQUAL, test)
          && test.parts.getFirst() instanceof Register count
          && count.isCount()
          && Logic.threshold(test, count).orElse(0) > 1) {
        count.rules.stream()
            .filter(rule -> rule.op() == Op.LOAD)
            .flatMap(rule -> Logic.operands(Op.OR, rule.guard()).stream())
            .filter(restart -> hypothesis.recording().inputs().containsAll(Logic.tests(restart)))
            .filter(restart -> hypothesis.recording().bits(Logic.and(test, restart)).isEmpty())
            .forEach(restart -> corners.add(new Corner(test, restart)));
      }
    }
    return corners;
  }

  static Hypothesis settled(Hypothesis given) {
    Map<Expr, Expr> guarded = new HashMap<>();
    for (Corner corner : of(given)) {
      guarded.put(
          corner.threshold,
          Logic.and(
              guarded.getOrDefault(corner.threshold, corner.threshold), Logic.not(corner.restart)));
    }
    return given.withLists(
        given.lists().keySet().stream()
            .map(form -> form.ahead ? outsideState(given.list(form), guarded) : given.list(form))
            .toList());
  }

  private static Expr outsideState(Expr list, Map<Expr, Expr> changes) {
    Map<Expr, Expr> all = new HashMap<>(changes);
    list.nodes().stream().filter(Expr::holdsState).forEach(state -> all.put(state, state));
    return list.replace(all);
  }
}
