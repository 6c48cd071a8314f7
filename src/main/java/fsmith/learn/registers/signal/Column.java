package fsmith.learn.registers.signal;

/** The values of a signal in all cycles of a {@link Recording}. */
public interface Column {
  long at(int cycle);

  /**
   * A later cycle, before which the value stays in a range that it is in now. The later it is, the
   * more cycles a caller can skip.
   */
  default int within(int cycle, long low, long high) {
    return cycle + 1;
  }

  /** A later cycle, before which the value stays as it is now. */
  default int steady(int cycle) {
    long value = at(cycle);
    return within(cycle, value, value);
  }
}
