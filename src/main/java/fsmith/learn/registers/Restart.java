package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.List;

/** The ways to search anew, each of which tends to end at other registers. */
enum Restart {
  HARDEST_FIRST,
  /** Outputs are combinational where they can be. */
  LOGIC,
  /** Counts only wrap, and no event restarts them. */
  MODULI;

  CircuitSearch search(Hypothesis known, Budget budget) {
    Hypothesis empty = known.without(known.lists().keySet()).preferringLogic(this == LOGIC);
    CircuitSearch search =
        new CircuitSearch(empty, List.of(), expr -> this == MODULI && restarts(expr), budget);
    return this == HARDEST_FIRST ? search.hardestFirst() : search;
  }

  private static boolean restarts(Expr expr) {
    return expr.nodes().stream()
        .anyMatch(node ->
            node instanceof Register count
                && count.isCount()
                && count.rules.stream().anyMatch(rule -> rule.op() == Op.LOAD));
  }
}
