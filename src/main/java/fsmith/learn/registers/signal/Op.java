package fsmith.learn.registers.signal;

/** The operators of an {@link Apply}, and the ways in which a rule changes a {@link Register}. */
public enum Op {
  /** The second operand. */
  LOAD(0, 0),
  NOT(0, 0),
  AND(1, 0.4),
  OR(1, 0.4),
  XOR(5, 0.5),
  ADD(3, 1),
  SUBTRACT(4, 1),
  /** The cells of these five grow faster than the width. A divisor of 0 counts as 1. */
  MULTIPLY(6, 3),
  DIVIDE(8, 5),
  MODULO(8, 5),
  /** By as many places as the second operand says. */
  LEFT_BY(6, 2),
  RIGHT_BY(6, 2),
  MAXIMUM(6, 2),
  MINIMUM(6, 2),
  /** By one place, with the second operand as the new bit. */
  SHIFT_LEFT(4, 1),
  SHIFT_RIGHT(4, 1),
  /** One step of a linear feedback shift register, whose taps are the second operand. */
  FIBONACCI_LEFT(8, 1),
  FIBONACCI_RIGHT(8, 1),
  GALOIS_LEFT(8, 1),
  GALOIS_RIGHT(8, 1),
  /** Only the lowest bit that is set. */
  LOWEST(6, 1),
  /** All bits above the lowest one that is set. */
  ABOVE(6, 1),
  /** Of a count and a constant. The count is then built as a prescaler and a count of its turns. */
  REMAINDER(6, 0),
  QUOTIENT(2, 0),
  EQUAL(1, 0.3),
  LESS(1, 0.5);

  final double description;
  final double cellsPerBit;

  Op(double description, double cellsPerBit) {
    this.description = description;
    this.cellsPerBit = cellsPerBit;
  }

  public boolean isComparison() {
    return this == EQUAL || this == LESS;
  }

  public boolean isBitwise() {
    return this == NOT || this == AND || this == OR || this == XOR;
  }

  public boolean isFeedback() {
    return compareTo(FIBONACCI_LEFT) >= 0 && compareTo(GALOIS_RIGHT) <= 0;
  }

  public boolean isUnary() {
    return this == NOT || this == LOWEST || this == ABOVE;
  }

  /** Its result in some width. A unary operator ignores the second operand. */
  public long apply(long left, long right, int width) {
    long exact =
        switch (this) {
          case LOAD -> right;
          case NOT -> ~left;
          case AND -> left & right;
          case OR -> left | right;
          case XOR -> left ^ right;
          case ADD -> left + right;
          case SUBTRACT -> left - right;
          case MULTIPLY -> left * right;
          case DIVIDE -> right == 0 ? left : Long.divideUnsigned(left, right);
          case MODULO -> right == 0 ? 0 : Long.remainderUnsigned(left, right);
          case LEFT_BY -> right < width ? left << right : 0;
          case RIGHT_BY -> right < width ? left >>> right : 0;
          case MAXIMUM -> Math.max(left, right);
          case MINIMUM -> Math.min(left, right);
          case SHIFT_LEFT -> (left << 1) | right;
          case SHIFT_RIGHT -> (left >>> 1) | (right << (width - 1));
          case FIBONACCI_LEFT -> SHIFT_LEFT.apply(left, Long.bitCount(left & right) & 1, width);
          case FIBONACCI_RIGHT -> SHIFT_RIGHT.apply(left, Long.bitCount(left & right) & 1, width);
          case GALOIS_LEFT -> (left << 1) ^ (right * (left >>> (width - 1)));
          case GALOIS_RIGHT -> (left >>> 1) ^ (right * (left & 1));
          case LOWEST -> left & -left;
          case ABOVE -> left ^ -left;
          case REMAINDER -> Math.floorMod(left, right);
          case QUOTIENT -> Math.floorDiv(left, right);
          case EQUAL -> left == right ? 1 : 0;
          case LESS -> left < right ? 1 : 0;
        };
    return exact & Expr.mask(width);
  }
}
