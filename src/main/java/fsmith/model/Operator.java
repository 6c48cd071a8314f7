package fsmith.model;

import fsmith.model.Term.Literal;
import fsmith.model.Term.Operation;
import fsmith.model.Term.Signal;
import java.util.List;

/**
 * The operators of a {@link Term}. Widths are never changed silently, and signed numbers never meet
 * unsigned ones, so a term means the same in Verilog and in VHDL.
 */
public enum Operator {
  NOT,
  AND,
  OR,
  XOR,
  /** Whether an odd number of its operand's bits are 1. */
  PARITY,
  EQUAL,
  UNEQUAL,
  LESS,
  AT_LEAST,
  GREATER,
  AT_MOST,
  ADD,
  SUBTRACT,
  /** These five take unsigned words. A divisor of 0 counts as 1, and a shift brings in zeros. */
  MULTIPLY,
  DIVIDE,
  MODULO,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  /** Its operands side by side, the first leftmost. */
  CONCATENATE,
  /** A condition, the value if it holds, and the value if not. */
  MUX,
  /** A signed signal, and an integer for the bits to add. */
  SIGN_EXTEND;

  public Term of(Term... operands) {
    return new Operation(this, List.of(operands));
  }

  public boolean isComparison() {
    return compareTo(EQUAL) >= 0 && compareTo(AT_MOST) <= 0;
  }

  /** Whether its result has the sign of its operands. */
  boolean isNumeric() {
    return this == ADD || this == SUBTRACT || this == MUX || this == SIGN_EXTEND;
  }

  /** The comparison that holds just when this one does not. */
  Operator opposite() {
    return switch (this) {
      case EQUAL -> UNEQUAL;
      case UNEQUAL -> EQUAL;
      case LESS -> AT_LEAST;
      case AT_LEAST -> LESS;
      case GREATER -> AT_MOST;
      case AT_MOST -> GREATER;
      default -> throw new IllegalStateException(this + " is no comparison");
    };
  }

  int width(List<Term> operands) {
    return switch (this) {
      case PARITY -> 1;
      case CONCATENATE -> operands.stream().mapToInt(Term::width).sum();
      case MUX -> Math.max(operands.get(1).width(), operands.get(2).width());
      case SIGN_EXTEND -> operands.get(0).width() + ((Literal) operands.get(1)).value().intValue();
      default -> isComparison() ? 1 : operands.getFirst().width();
    };
  }

  /** Whether it is defined on some operands. An integer only stands right of a signed number. */
  boolean takes(List<Term> operands) {
    int count = operands.size();
    boolean plain = operands.stream().noneMatch(each -> each.isUnsized() || each.isSigned());
    return switch (this) {
      case NOT -> count == 1 && plain;
      case PARITY -> count == 1 && plain && operands.getFirst().width() > 1;
      case AND, OR, XOR ->
          count > 1 && plain && operands.stream().allMatch(each -> each.width() == width(operands));
      case MULTIPLY, DIVIDE, MODULO ->
          count == 2 && plain && width(operands) > 1 && operands.get(1).width() == width(operands);
      case SHIFT_LEFT, SHIFT_RIGHT ->
          count == 2 && plain && width(operands) > 1 && operands.get(1).width() <= Short.SIZE;
      case CONCATENATE -> count > 1 && plain;
      case MUX ->
          count == 3
              && operands.getFirst().width() == 1
              && !operands.getFirst().isSigned()
              && (agree(operands.get(1), operands.get(2))
                  || (isInteger(operands.get(1)) && operands.get(2).isSigned())
                  || ((isInteger(operands.get(1)) || operands.get(1).isSigned())
                      && operands.get(2).width() == 0))
              && !(operands.get(1) instanceof Operation inner
                  && inner.operator() == MUX
                  && inner.isUnsized());
      case SIGN_EXTEND ->
          count == 2
              && operands.getFirst() instanceof Signal signal
              && signal.isSigned()
              && operands.get(1) instanceof Literal bits
              && bits.width() == 0
              && bits.value().signum() > 0
              && bits.value().bitLength() < Short.SIZE;
      default ->
          count == 2
              && !operands.getFirst().isUnsized()
              && (this == EQUAL || this == UNEQUAL || operands.getFirst().width() > 1)
              && (operands.get(1).width() == 0
                  ? operands.get(0).isSigned() && isInteger(operands.get(1))
                  : !operands.get(1).isUnsized() && agree(operands.get(0), operands.get(1)));
    };
  }

  private static boolean isInteger(Term term) {
    return term.width() == 0 && !(term instanceof Operation);
  }

  private static boolean agree(Term one, Term other) {
    return one.width() == other.width() && one.isSigned() == other.isSigned();
  }
}
