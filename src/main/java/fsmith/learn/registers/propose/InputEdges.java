package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.List;

/** The changes of an input bit, now or as a synchroniser delays them. */
final class InputEdges implements Proposer {
  private static final int DEEPEST = 4;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> changes = new ArrayList<>();
    for (Pin input : residual.recording.inputs().stream().filter(pin -> pin.width == 1).toList()) {
      Tap line = Tap.previous(input);
      for (int depth = 1; depth <= DEEPEST; depth++) {
        changes.add(
            Logic.apply(Op.XOR, depth == 1 ? input : line.stage(depth - 1), line.stage(depth)));
      }
    }
    return residual.best(changes, 1);
  }
}
