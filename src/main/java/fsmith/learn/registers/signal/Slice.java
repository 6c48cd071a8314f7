package fsmith.learn.registers.signal;

import java.util.List;

/** Neighbouring bits of a word. Those above the word's top are 0. */
public final class Slice extends Expr {
  public final int low;

  private Slice(Expr word, int low, int width) {
    super("slice", width, List.of(word), low);
    this.low = low;
  }

  public static Expr of(Expr word, int low, int width) {
    boolean inside = low + width <= word.width;
    return switch (word) {
      case Expr whole when low == 0 && width == whole.width -> whole;
      case Constant constant -> new Constant(constant.value >>> low, width);
      case Pin pin when inside -> pin.slice(low, width);
      case Slice slice when inside -> of(slice.word(), slice.low + low, width);
      default -> new Slice(word, low, width);
    };
  }

  static Column of(Column word, int low, int width) {
    long mask = mask(width);
    return new Column() {
      @Override
      public long at(int cycle) {
        return (word.at(cycle) >>> low) & mask;
      }

      @Override
      public long[] read(int first, int count) {
        return cut(word.read(first, count), low, mask);
      }

      @Override
      public int within(int cycle, long least, long most) {
        long value = word.at(cycle);
        if (low == 0 && width < Long.SIZE - 1) {
          long base = value & ~mask;
          return word.within(cycle, base + Math.max(0, least), base + Math.min(mask, most));
        }
        long below = (1L << low) - 1;
        return word.within(cycle, value & ~below, value | below);
      }
    };
  }

  public Expr word() {
    return parts.getFirst();
  }

  @Override
  public Expr with(List<Expr> others) {
    return of(others.getFirst(), low, width);
  }

  @Override
  public double description() {
    return low == 0 ? 0 : Constant.bitsOf(low);
  }

  @Override
  Column column(Recording recording) {
    return of(recording.column(word()), low, width);
  }

  @Override
  long[] sample(Probe probe) {
    return cut(probe.values(word()), low, mask(width));
  }

  private static long[] cut(long[] values, int low, long mask) {
    for (int row = 0; row < values.length; row++) {
      values[row] = (values[row] >>> low) & mask;
    }
    return values;
  }

  @Override
  public String toString() {
    return word() + "[" + low + "+:" + width + "]";
  }
}
