package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.List;

/** Sums, parities, unions, maxima and minima of the words since a restart. */
final class Folds implements Proposer {
  /** Longer folds are slow to sample. */
  private static final int MOST_WORDS = 60;

  @Override
  public List<Proposal> propose(Residual residual) {
    int width = residual.target.width();
    List<Expr> sources =
        residual.recording.inputs().stream()
            .filter(input -> input.width > 1 && input.width <= width && residual.lacksTerms())
            .map(input -> Logic.resized(input, width))
            .toList();
    List<List<Expr>> candidates = new ArrayList<>();
    List<Expr> likely = residual.events.orAlways(12 + 6 * residual.effort);
    for (Expr restart : sources.isEmpty() ? List.<Expr>of() : likely) {
      for (Expr event : likely) {
        if (!(restart instanceof Constant)
            && !restart.equals(event)
            && residual.eventsSince(restart, event) <= MOST_WORDS << residual.effort) {
          sources.forEach(source -> candidates.addAll(folds(source, restart, event)));
        }
      }
    }
    return residual.bestOf(candidates, 2);
  }

  /** Each with its value after the present word, too. */
  private static List<List<Expr>> folds(Expr source, Expr restart, Expr event) {
    List<List<Expr>> folds = new ArrayList<>();
    for (Op op : List.of(Op.ADD, Op.XOR, Op.OR, Op.MAXIMUM, Op.MINIMUM)) {
      long neutral = op == Op.MINIMUM ? Expr.mask(source.width) : 0;
      Register.Rule clear = Register.Rule.load(restart, neutral, source.width);
      Register fold =
          new Register(source.width, neutral, List.of(new Register.Rule(event, op, source), clear));
      folds.add(List.of(fold, Logic.apply(op, fold, source)));
    }
    return folds;
  }
}
