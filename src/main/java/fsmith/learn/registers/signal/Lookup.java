package fsmith.learn.registers.signal;

import java.util.Arrays;
import java.util.List;

/** A word of a memory that reset clears: what was last written at the address that is now read. */
public final class Lookup extends Expr {
  /** A memory has at most so many address bits. */
  public static final int ADDRESS_BITS = 6;

  public Lookup(Expr data, Expr write, Expr writeAddress, Expr readAddress) {
    super("lookup", data.width, List.of(data, write, writeAddress, readAddress));
  }

  public Expr data() {
    return parts.get(0);
  }

  public Expr write() {
    return parts.get(1);
  }

  public Expr writeAddress() {
    return parts.get(2);
  }

  public Expr readAddress() {
    return parts.get(3);
  }

  @Override
  public Expr with(List<Expr> others) {
    return new Lookup(others.get(0), others.get(1), others.get(2), others.get(3));
  }

  @Override
  public double description() {
    // A memory that is written in every cycle can be right, but no designer means it.
    return write() instanceof Constant ? 20 : 8;
  }

  @Override
  public double cells() {
    return 1.5 * (width << writeAddress().width);
  }

  @Override
  public boolean holdsState() {
    return true;
  }

  @Override
  public List<Expr> immediateParts() {
    return List.of(readAddress());
  }

  @Override
  Column column(Recording recording) {
    Column data = recording.column(data());
    Column read = recording.column(readAddress());
    Bits[] writes = new Bits[1 << writeAddress().width];
    Arrays.setAll(
        writes,
        address -> recording.bits(Logic.and(write(), Logic.equal(writeAddress(), address))));
    return cycle -> {
      int written = writes[(int) read.at(cycle)].previous(cycle);
      return written < recording.start(cycle) ? 0 : data.at(written);
    };
  }

  /** A few cycles are quicker by going back through the writes. */
  @Override
  long[] sample(Probe probe) {
    Recording recording = probe.recording;
    Column data = recording.column(data());
    Column address = recording.column(writeAddress());
    Bits writes = recording.bits(write());
    long[] values = probe.values(readAddress());
    for (int row = 0; row < values.length; row++) {
      int start = recording.start(probe.cycles[row]);
      int written = writes.previous(probe.cycles[row]);
      while (written >= start && address.at(written) != values[row] && probe.moves-- >= 0) {
        written = writes.previous(written);
      }
      values[row] = written < start ? 0 : data.at(written);
    }
    return values;
  }

  @Override
  public String toString() {
    return "lookup" + parts;
  }
}
