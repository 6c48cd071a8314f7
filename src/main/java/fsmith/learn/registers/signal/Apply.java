package fsmith.learn.registers.signal;

import java.util.List;
import java.util.Locale;

/** An operator on its operands. {@link Logic} makes them. */
public final class Apply extends Expr {
  public final Op op;

  Apply(Op op, List<Expr> operands) {
    super(op.name(), op.isComparison() ? 1 : operands.getFirst().width, operands);
    this.op = op;
  }

  public Expr left() {
    return parts.getFirst();
  }

  public Expr right() {
    return parts.getLast();
  }

  @Override
  public Expr with(List<Expr> others) {
    return Logic.apply(op, others);
  }

  @Override
  public double description() {
    return op.description;
  }

  @Override
  public double cells() {
    double bits = Math.min(left().width, right().width);
    if (bits == Register.COUNT) {
      bits = right() instanceof Constant limit ? Math.max(4, limit.description()) : Byte.SIZE;
    }
    if (op == Op.MULTIPLY && right() instanceof Constant factor) {
      return bits
          * (Math.min(Long.bitCount(factor.value), Long.bitCount(-factor.value & mask(width))) - 1);
    }
    return op.cellsPerBit * bits * Math.max(1, parts.size() - 1);
  }

  @Override
  Bits bits(Recording recording) {
    if (!op.isBitwise()) {
      return super.bits(recording);
    }
    Bits result = recording.bits(left());
    for (Expr operand : parts.subList(1, parts.size())) {
      Bits other = recording.bits(operand);
      result =
          op == Op.AND ? result.and(other) : op == Op.OR ? result.or(other) : result.xor(other);
    }
    return op == Op.NOT ? recording.all().andNot(result) : result;
  }

  @Override
  long[] sample(Probe probe) {
    long[] values = probe.values(left());
    for (Expr operand : op.isUnary() ? parts : parts.subList(1, parts.size())) {
      applyAll(values, op.isUnary() ? values : probe.values(operand));
    }
    return values;
  }

  private long[] applyAll(long[] values, long[] others) {
    for (int row = 0; row < values.length; row++) {
      values[row] = op.apply(values[row], others[row], width);
    }
    return values;
  }

  @Override
  Column column(Recording recording) {
    Column result = recording.column(left());
    for (Expr operand : op.isUnary() ? parts : parts.subList(1, parts.size())) {
      result = new Applied(result, op.isUnary() ? result : recording.column(operand));
    }
    return result;
  }

  private final class Applied implements Column {
    private final Column left;
    private final Column right;

    Applied(Column left, Column right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public long at(int cycle) {
      long first = left.at(cycle);
      return op.apply(first, op.isUnary() ? 0 : right.at(cycle), width);
    }

    @Override
    public long[] read(int first, int count) {
      long[] values = left.read(first, count);
      return applyAll(values, op.isUnary() ? values : right.read(first, count));
    }

    /** The right operand must stay as it is, and the left one in the range that this allows. */
    @Override
    public int within(int cycle, long low, long high) {
      int until = right.steady(cycle);
      if (until == cycle + 1) {
        return until;
      }
      long value = left.at(cycle);
      long other = right.at(cycle);
      long least = value;
      long most = value;
      if (op.isComparison()) {
        boolean equal = value == other && op == Op.EQUAL;
        least = value < other ? Long.MIN_VALUE : op == Op.LESS || equal ? other : other + 1;
        most = value < other ? other - 1 : equal ? other : Long.MAX_VALUE;
      } else if (op == Op.REMAINDER) {
        long base = value - Math.floorMod(value, other);
        least = base + Math.max(low, 0);
        most = base + Math.min(high, other - 1);
      } else if (op == Op.ADD && width == Register.COUNT) {
        least = Math.max(low, -Register.SATURATED) - other;
        most = Math.min(high, 2 * Register.SATURATED) - other;
        least = Math.min(least, value);
        most = Math.max(most, value);
      } else if (op == Op.QUOTIENT) {
        least = value - Math.floorMod(value, other);
        most = least + other - 1;
      }
      return Math.min(until, left.within(cycle, least, most));
    }
  }

  @Override
  public String toString() {
    return op.name().toLowerCase(Locale.ROOT)
        + parts.toString().replace('[', '(').replace(']', ')');
  }
}
