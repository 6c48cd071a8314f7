package fsmith.learn.registers.signal;

/** The values of a signal in all cycles of a {@link Recording}. */
public interface Column {
  long at(int cycle);

  /** The values in so many cycles from one on, which may be quicker than one by one. */
  default long[] read(int first, int count) {
    long[] values = new long[count];
    for (int index = 0; index < count; index++) {
      values[index] = at(first + index);
    }
    return values;
  }

  /**
   * A later cycle, before which the value stays in a range that it is in now. The later it is, the
   * more cycles a caller can skip.
   */
  default int within(int cycle, long low, long high) {
    return cycle + 1;
  }

  /** A later cycle, before which all of some columns stay as they are now. */
  static int steady(Column[] columns, int cycle) {
    int until = Integer.MAX_VALUE;
    for (int index = 0; index < columns.length && until > cycle + 1; index++) {
      until = Math.min(until, columns[index].steady(cycle));
    }
    return until;
  }

  /** A later cycle, before which the value stays as it is now. */
  default int steady(int cycle) {
    long value = at(cycle);
    return within(cycle, value, value);
  }
}
