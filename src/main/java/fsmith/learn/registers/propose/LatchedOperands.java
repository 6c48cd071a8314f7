package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.List;

/** The terms of a tree with one port replaced by the value that it had at some event. */
final class LatchedOperands implements Proposer {
  private static final int EVENTS = 40;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> terms =
        residual.tree.terms().stream().filter(term -> term instanceof Apply).toList();
    List<List<Expr>> candidates = new ArrayList<>();
    for (Expr port : residual.sources()) {
      List<Expr> users = terms.stream().filter(term -> term.uses(port)).toList();
      List<Tap> latches = new ArrayList<>();
      for (Expr event : residual.events.orAlways(EVENTS << residual.effort)) {
        latches.add(new Tap(port, event, 1, 0));
      }
      if (port.equals(residual.target.pin().now()) && residual.target.pin().ahead) {
        Pin next = residual.target.pin();
        latches.add(new Tap(next, Logic.not(Logic.equal(next, 0)), 1, 0));
      }
      for (Tap latch : users.isEmpty() ? List.<Tap>of() : latches) {
        candidates.add(users.stream().map(term -> term.replace(port, latch)).toList());
      }
    }
    return residual.bestOf(candidates, 3);
  }
}
