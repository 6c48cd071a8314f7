package fsmith.learn.registers.signal;

import java.util.List;

/** Some bits of a port, in this cycle or, for an output that is a register, in the next one. */
public final class Pin extends Expr {
  public final boolean output;

  /** Its port's place among the inputs or the outputs. */
  public final int port;

  public final int low;
  public final boolean ahead;

  Pin(boolean output, int port, int low, int width, boolean ahead) {
    super("pin", width, List.of(), output ? 1 : 0, port, low, ahead ? 1 : 0);
    this.output = output;
    this.port = port;
    this.low = low;
    this.ahead = ahead;
  }

  /** Its value in the next cycle. */
  public Pin next() {
    return new Pin(output, port, low, width, true);
  }

  public Pin now() {
    return new Pin(output, port, low, width, false);
  }

  public Pin slice(int from, int bits) {
    return new Pin(output, port, low + from, bits, ahead);
  }

  public boolean overlaps(Pin other) {
    return output == other.output
        && port == other.port
        && low < other.low + other.width
        && other.low < low + width;
  }

  public boolean covers(Pin other) {
    return overlaps(other) && low <= other.low && other.low + other.width <= low + width;
  }

  @Override
  public Expr with(List<Expr> others) {
    return this;
  }

  @Override
  public double description() {
    return ahead ? 3 : 0;
  }

  @Override
  Column column(Recording recording) {
    if (ahead) {
      return ahead(recording.column(now()), recording.length());
    }
    Pin piece = recording.piece(this);
    Column whole = recording.recorded(piece);
    return piece.equals(this) ? whole : Slice.of(whole, low - piece.low, width);
  }

  @Override
  Bits bits(Recording recording) {
    return column(recording) instanceof Bits bits ? bits : super.bits(recording);
  }

  static Column ahead(Column now, int length) {
    return new Column() {
      @Override
      public long at(int cycle) {
        return now.at(Math.min(cycle + 1, length - 1));
      }

      @Override
      public long[] read(int first, int count) {
        return first + count < length
            ? now.read(first + 1, count)
            : Column.super.read(first, count);
      }

      @Override
      public int within(int cycle, long low, long high) {
        return cycle + 1 == length ? length : now.within(cycle + 1, low, high) - 1;
      }
    };
  }

  @Override
  public String toString() {
    return (output ? "o" : "i") + port + (low > 0 ? "." + low : "") + (ahead ? "'" : "");
  }
}
