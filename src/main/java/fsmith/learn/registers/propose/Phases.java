package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The state of a sequencer as its outputs show it: their present values, the values that they had
 * before their last changes, and the time since. These help only together.
 */
final class Phases implements Proposer {
  private static final int WIDEST_OUTPUT = 4;
  private static final int MOST_BITS = 12;
  private static final int DEEPEST = 2;

  @Override
  public List<Proposal> propose(Residual residual) {
    Pin target = residual.target.pin();
    List<List<Affine.Source>> bits = new ArrayList<>();
    for (Pin output : residual.recording.outputs()) {
      for (int bit = 0; output.width <= WIDEST_OUTPUT && bit < output.width; bit++) {
        bits.add(List.of(new Affine.Source(output, bit)));
      }
    }
    if (!target.ahead || bits.size() < 3 || bits.size() > MOST_BITS || residual.lacksTerms()) {
      return List.of();
    }
    Expr shown = Affine.of(bits, 0);
    Tap last = new Tap(shown, Constant.TRUE, 1, residual.recording.sample(shown, new int[] {0})[0]);
    Expr changed = Logic.not(Logic.apply(Op.EQUAL, shown, last));
    Register time =
        Register.count(
            Register.Rule.step(Constant.TRUE, 1), Register.Rule.load(changed, 0, Register.COUNT));
    List<Expr> signals = new ArrayList<>(List.of(shown, last, time));
    IntStream.rangeClosed(1, DEEPEST)
        .mapToObj(new Tap(last, changed, 1, 0)::stage)
        .forEach(signals::add);
    return List.of(new Proposal(signals, residual.tree.residual()));
  }
}
