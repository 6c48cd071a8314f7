package fsmith.learn.registers.signal;

import fsmith.model.Bus;
import fsmith.model.Cube;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the values of a bus, cycle by cycle, into a column for each piece of each port. */
final class BusColumns {
  private final int length;
  private final List<Piece> pieces = new ArrayList<>();
  private @Nullable Cube last;

  BusColumns(Bus bus, boolean output, int length) {
    this.length = length;
    int end = 0;
    for (int port = 0; port < bus.ports().size(); port++) {
      int width = bus.ports().get(port).width();
      end += width;
      for (int low = 0; low < width; low += Long.SIZE) {
        Pin pin = new Pin(output, port, low, Math.min(Long.SIZE, width - low), false);
        pieces.add(new Piece(pin, end - low - pin.width));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Readers share equal values, so this skips most cycles.
  void add(int cycle, Cube value) {
    if (value != last) {
      last = value;
      for (Piece piece : pieces) {
        piece.add(cycle, value);
      }
    }
  }

  /** Adds each piece's values, and the cycles in which it has no free bit. */
  List<Pin> finish(Map<Pin, Column> columns, Map<Pin, Bits> known) {
    for (Piece piece : pieces) {
      columns.put(piece.pin, piece.pin.width == 1 ? piece.high.build() : piece.words.build());
      known.put(piece.pin, piece.known.build());
    }
    return pieces.stream().map(piece -> piece.pin).toList();
  }

  private final class Piece {
    final Pin pin;
    final int position;
    final Segments.Builder words;
    final Level high = new Level();
    final Level known = new Level();

    Piece(Pin pin, int position) {
      this.pin = pin;
      this.position = position;
      words = new Segments.Builder(length, pin.width);
    }

    void add(int cycle, Cube value) {
      long ones = value.ones(position, pin.width);
      known.set(cycle, value.fixed(position, pin.width) == Expr.mask(pin.width));
      if (pin.width == 1) {
        high.set(cycle, ones != 0);
      } else {
        words.add(cycle, ones, Slope.FLAT);
      }
    }
  }

  /** Collects the cycles in which something holds from the cycles in which it changes. */
  private final class Level {
    private final Bits.Builder cycles = new Bits.Builder(length);
    private int since = -1;

    void set(int cycle, boolean holds) {
      if (holds && since < 0) {
        since = cycle;
      } else if (!holds && since >= 0) {
        cycles.add(since, cycle);
        since = -1;
      }
    }

    Bits build() {
      set(length, false);
      return cycles.build();
    }
  }
}
