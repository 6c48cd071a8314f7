package fsmith.learn.registers.signal;

import java.util.Arrays;

/** A column in stretches, in each of which the value is constant or follows one {@link Slope}. */
final class Segments implements Column {
  private final int length;
  private final long mask;
  private final Bits starts;
  private final long[] offsets;
  private final Slope[] slopes;

  private Segments(Builder builder) {
    length = builder.length;
    mask = builder.mask;
    starts = builder.starts.build();
    offsets = builder.offsets;
    slopes = builder.slopes;
  }

  /** Collects the stretches in order, the first from cycle 0. */
  static final class Builder {
    private final int length;
    private final long mask;
    private final Bits.Builder starts;
    private long[] offsets = new long[16];
    private Slope[] slopes = new Slope[16];
    private int size;

    Builder(int length, int width) {
      this.length = length;
      mask = Expr.mask(width);
      starts = new Bits.Builder(length);
    }

    @SuppressWarnings("ReferenceEquality") // Equal slopes that are distinct only cost a stretch.
    void add(int cycle, long value, Slope slope) {
      long offset = value - slope.sum(cycle);
      if (size > 0 && slopes[size - 1] == slope && offsets[size - 1] == offset) {
        return;
      }
      if (size == offsets.length) {
        offsets = Arrays.copyOf(offsets, 2 * size);
        slopes = Arrays.copyOf(slopes, 2 * size);
      }
      starts.add(cycle, cycle + 1);
      offsets[size] = offset;
      slopes[size++] = slope;
    }

    Segments build() {
      return new Segments(this);
    }
  }

  @Override
  public long at(int cycle) {
    int index = starts.rank(cycle + 1) - 1;
    return (offsets[index] + slopes[index].sum(cycle)) & mask;
  }

  @Override
  public long[] read(int first, int count) {
    long[] values = new long[count];
    int index = starts.rank(first) - 1;
    for (int cycle = first; cycle < first + count; cycle++) {
      index += (int) starts.at(cycle);
      values[cycle - first] = (offsets[index] + slopes[index].sum(cycle)) & mask;
    }
    return values;
  }

  @Override
  public int within(int cycle, long low, long high) {
    return slopes[starts.rank(cycle + 1) - 1].within(
        cycle,
        starts.next(cycle + 1, length),
        at(cycle),
        mask < 0 ? low : Math.max(0, low),
        mask < 0 ? high : Math.min(mask, high));
  }

  long bytes() {
    return starts.bytes() + 12L * offsets.length;
  }
}
