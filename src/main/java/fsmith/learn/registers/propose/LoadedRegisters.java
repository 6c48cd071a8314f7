package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.List;

/** Registers that load a word at one event, and count down or shift at another. */
final class LoadedRegisters implements Proposer {
  /** A wider word is no length or delay. */
  private static final int WIDEST_COUNTED = 32;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> sources =
        residual.sources().stream()
            .filter(word -> !word.equals(residual.target.pin().now()))
            .toList();
    List<Expr> candidates = new ArrayList<>();
    for (Events.Pair pair : sources.isEmpty() ? List.<Events.Pair>of() : residual.events.pairs()) {
      double steps = residual.eventsSince(pair.first(), pair.second());
      for (Expr source :
          steps < 0.5 || pair.first() instanceof Constant ? List.<Expr>of() : sources) {
        Register.Rule load = new Register.Rule(pair.first(), Op.LOAD, source);
        if (source.width <= WIDEST_COUNTED && steps < 1L << source.width) {
          candidates.add(Register.count(Register.Rule.step(pair.second(), -1), load));
        }
        for (Op shift : List.of(Op.SHIFT_LEFT, Op.SHIFT_RIGHT)) {
          if (steps < source.width && residual.target.width() < source.width) {
            Register.Rule step = new Register.Rule(pair.second(), shift, Constant.FALSE);
            candidates.add(new Register(source.width, 0, List.of(step, load)));
          }
        }
      }
    }
    return residual.best(candidates, 2);
  }
}
