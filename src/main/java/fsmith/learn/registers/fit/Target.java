package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;

/**
 * What is to be explained: an output in the same cycle, or in the next one if it is a register.
 *
 * @param care the cycles in which its value is known and may be learned from
 */
public record Target(Recording recording, Pin pin, Bits care) {
  /** A wider word that nothing explains is charged no more, lest it outweigh all else. */
  private static final int MOST_BITS = 16;

  public int width() {
    return pin.width;
  }

  /** The bits for a value that no term gives. */
  double valueBits() {
    return Math.min(MOST_BITS, pin.width);
  }

  /** The cycles in which a term has its value. */
  public Bits agreement(Expr term) {
    return term instanceof Choice choice && width() > 1
        ? choice.where(recording, this::agreement)
        : recording.bits(Logic.apply(Op.EQUAL, pin, term));
  }

  public Bits errors(Expr term) {
    return care.andNot(agreement(term));
  }
}
