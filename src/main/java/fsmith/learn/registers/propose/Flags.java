package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.List;

/** Bits that one event sets and another clears. */
final class Flags implements Proposer {
  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> flags = new ArrayList<>();
    for (Events.Pair pair : residual.events.pairs()) {
      Register.Rule clear = Register.Rule.load(pair.first(), 0, 1);
      Register.Rule set = Register.Rule.load(pair.second(), 1, 1);
      flags.add(new Register(1, 0, List.of()).withRules(List.of(clear, set)));
    }
    return residual.best(flags, 2);
  }
}
