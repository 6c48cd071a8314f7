package fsmith.rtl;

import fsmith.model.Cube;
import java.math.BigInteger;
import java.util.function.IntToLongFunction;

/** The value of a signal in an {@link Evaluator}: a long, or a big integer if it is wide. */
final class Slot {
  /** A signal of at most so many bits is narrow, so that a long holds it with or without a sign. */
  static final int NARROW = Long.SIZE - 1;

  final int width;
  final boolean signed;

  /** The value of a narrow one. */
  long low;

  private BigInteger wide = BigInteger.ZERO;

  Slot(int width, boolean signed) {
    this.width = width;
    this.signed = signed;
  }

  static long wrapped(long value, int width, boolean signed) {
    return signed ? value << -width >> -width : value << -width >>> -width;
  }

  static BigInteger wrapped(BigInteger value, int width, boolean signed) {
    BigInteger span = BigInteger.ONE.shiftLeft(width);
    BigInteger bits = value.and(span.subtract(BigInteger.ONE));
    return signed && bits.testBit(width - 1) ? bits.subtract(span) : bits;
  }

  BigInteger whole() {
    return width > NARROW ? wide : BigInteger.valueOf(low);
  }

  void set(BigInteger value) {
    if (width > NARROW) {
      wide = wrapped(value, width, signed);
    } else {
      low = wrapped(value.longValue(), width, signed);
    }
  }

  /** Takes its bits of a bus. */
  void set(Cube bus, int position) {
    if (width > NARROW) {
      wide = field(from -> bus.ones(position + from, Math.min(NARROW, width - from)));
    } else {
      low = bus.ones(position, width);
    }
  }

  boolean matches(Cube bus, int position) {
    if (width <= NARROW) {
      return (low & bus.fixed(position, width)) == bus.ones(position, width);
    }
    return wide.and(field(from -> bus.fixed(position + from, Math.min(NARROW, width - from))))
        .equals(field(from -> bus.ones(position + from, Math.min(NARROW, width - from))));
  }

  /** A wide number from its pieces, which are counted from the left. */
  private BigInteger field(IntToLongFunction pieces) {
    BigInteger value = BigInteger.ZERO;
    for (int from = 0; from < width; from += NARROW) {
      value =
          value
              .shiftLeft(Math.min(NARROW, width - from))
              .or(BigInteger.valueOf(pieces.applyAsLong(from)));
    }
    return value;
  }

  void copy(Slot other) {
    low = other.low;
    if (width > NARROW) {
      wide = other.wide;
    }
  }

  boolean isSame(Slot other) {
    return low == other.low && (width <= NARROW || wide.equals(other.wide));
  }
}
