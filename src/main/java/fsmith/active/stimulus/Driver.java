package fsmith.active.stimulus;

import fsmith.model.Port;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The values of one input port, cycle by cycle, as a constrained-random testbench would drive it.
 */
final class Driver {
  /** How a bit behaves. A word is driven bit by bit in these ways, or as a whole. */
  enum Shape {
    /** Anew in each cycle. */
    NOISE,
    /** Rare, even or frequent for a while. A word is often near its ends or a known constant. */
    PHASES,
    /** Low for long, and high for a cycle. */
    PULSES,
    /** High for long, and low for a cycle. */
    DIPS,
    /** Each value lasts long. */
    LEVELS
  }

  private static final double[] SHARES = {0.05, 0.3, 0.5, 0.7, 0.95};

  private final Port port;
  private final Shape shape;
  private final int scale;
  private final List<BigInteger> constants;
  private final Random random;
  private final List<Driver> lanes = new ArrayList<>();
  private BigInteger value = BigInteger.ZERO;
  private double share;
  private int left;

  /**
   * With durations up to a scale, and often near some constants.
   *
   * @param byLanes whether each bit of a word goes its own way
   */
  Driver(
      Port port,
      Shape shape,
      int scale,
      boolean byLanes,
      List<BigInteger> constants,
      Random random) {
    this.port = port;
    this.shape = shape;
    this.scale = scale;
    this.constants = constants;
    this.random = random;
    for (int bit = 0;
        byLanes && isWord() && port.symbols().isEmpty() && bit < port.width();
        bit++) {
      lanes.add(new Driver(Port.bits("", 1), shape, scale, false, constants, random));
    }
    value = any();
  }

  private boolean isWord() {
    return port.width() > 1 || port.symbols().size() == 1;
  }

  BigInteger next() {
    if (!lanes.isEmpty()) {
      for (int bit = 0; bit < lanes.size(); bit++) {
        value = lanes.get(bit).next().signum() > 0 ? value.setBit(bit) : value.clearBit(bit);
      }
      return value;
    }
    boolean due = --left <= 0;
    if (shape == Shape.NOISE) {
      value = any();
    } else if (shape == Shape.PHASES) {
      share = due ? SHARES[random.nextInt(SHARES.length)] : share;
      left = due ? duration() : left;
      value = isWord() ? corner() : random.nextDouble() < share ? BigInteger.ONE : BigInteger.ZERO;
    } else if (due) {
      value = isWord() ? corner() : value.flipBit(0);
      boolean brief = !isWord() && shape == (value.signum() > 0 ? Shape.PULSES : Shape.DIPS);
      left = brief ? 1 : duration();
    }
    return value;
  }

  /** Spread evenly or by its logarithm, or within two cycles of a constant. */
  private int duration() {
    if (!constants.isEmpty() && random.nextInt(4) == 0) {
      BigInteger near = constants.get(random.nextInt(constants.size()));
      if (near.compareTo(BigInteger.valueOf(2L * scale)) < 0) {
        return near.intValue() + random.nextInt(-2, 3);
      }
    }
    return random.nextInt(3) > 0
        ? 1 + random.nextInt(scale)
        : (int) Math.pow(scale, random.nextDouble());
  }

  BigInteger any() {
    return port.symbols().isEmpty()
        ? new BigInteger(port.width(), random)
        : BigInteger.valueOf(random.nextInt(port.symbols().size()));
  }

  private BigInteger corner() {
    BigInteger end = BigInteger.ONE.shiftLeft(port.width());
    int choice = port.symbols().isEmpty() ? random.nextInt(constants.isEmpty() ? 4 : 6) : 0;
    return switch (choice) {
      case 0, 1 -> any();
      case 2 -> BigInteger.valueOf(random.nextInt(8)).mod(end);
      case 3 -> BigInteger.valueOf(-1 - random.nextInt(8)).mod(end);
      default ->
          constants
              .get(random.nextInt(constants.size()))
              .add(BigInteger.valueOf(random.nextInt(5) / 2 - 1))
              .mod(end);
    };
  }
}
