package fsmith.learn.registers.signal;

import java.util.Arrays;
import java.util.List;

/** A number. One of 64 bits is signed. */
public final class Constant extends Expr {
  public static final Constant FALSE = new Constant(0, 1);
  public static final Constant TRUE = new Constant(1, 1);

  public final long value;

  public Constant(long value, int width) {
    super("constant", width, List.of(), value & mask(width));
    this.value = value & mask(width);
  }

  /** The bits of a code in which small numbers are short. */
  public static double bitsOf(long number) {
    return 1 + Long.SIZE - Long.numberOfLeadingZeros(Math.abs(number));
  }

  @Override
  public Expr with(List<Expr> others) {
    return this;
  }

  @Override
  public double description() {
    if (width == Register.COUNT) {
      return bitsOf(value) + (value < 0 ? 2 : 0);
    }
    return width == 1 ? 1 : value == mask(width) ? 2 : bitsOf(value);
  }

  @Override
  Column column(Recording recording) {
    return new Column() {
      @Override
      public long at(int cycle) {
        return value;
      }

      @Override
      public long[] read(int first, int count) {
        long[] values = new long[count];
        Arrays.fill(values, value);
        return values;
      }

      @Override
      public int within(int cycle, long low, long high) {
        return recording.length();
      }
    };
  }

  @Override
  public String toString() {
    return Long.toString(value);
  }
}
