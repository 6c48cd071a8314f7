package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.List;

/** Bits that one event sets or toggles, and another clears. */
final class Flags implements Proposer {
  private static final int MOST_TOGGLING = 6;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> flags = new ArrayList<>();
    for (Events.Pair pair : residual.events.pairs()) {
      Register.Rule clear = Register.Rule.load(pair.first(), 0, 1);
      Register.Rule set = Register.Rule.load(pair.second(), 1, 1);
      flags.add(new Register(1, 0, List.of()).withRules(List.of(clear, set)));
    }
    List<Expr> inputs =
        residual.recording.inputs().stream()
            .filter(pin -> pin.width == 1)
            .limit(MOST_TOGGLING)
            .map(Expr.class::cast)
            .toList();
    for (Expr toggle : inputs) {
      for (Expr clear : inputs) {
        List<Register.Rule> rules =
            List.of(
                new Register.Rule(toggle, Op.XOR, Constant.TRUE),
                Register.Rule.load(clear.equals(toggle) ? Constant.FALSE : clear, 0, 1));
        flags.add(new Register(1, 0, List.of()).withRules(rules));
      }
    }
    return residual.best(flags, 2);
  }
}
