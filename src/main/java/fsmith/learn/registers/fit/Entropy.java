package fsmith.learn.registers.fit;

import fsmith.learn.DescriptionLength;
import java.util.stream.IntStream;

/** A quick logarithm by table, which gives the same result on every machine. */
final class Entropy {
  private static final int BITS = 10;
  private static final int FRACTION = 52;
  private static final double[] LOGARITHMS =
      IntStream.rangeClosed(0, 1 << BITS)
          .mapToDouble(step -> DescriptionLength.log2(1 + (double) step / (1 << BITS)))
          .toArray();

  private Entropy() {}

  /** A count times its binary logarithm. */
  static double weighted(double count) {
    if (count < 1e-6) {
      return 0;
    }
    long raw = Double.doubleToRawLongBits(count);
    int step = (int) (raw >>> (FRACTION - BITS)) & ((1 << BITS) - 1);
    double rest = (raw & ((1L << (FRACTION - BITS)) - 1)) / (double) (1L << (FRACTION - BITS));
    double fraction = LOGARITHMS[step] + rest * (LOGARITHMS[step + 1] - LOGARITHMS[step]);
    return count * (Math.getExponent(count) + fraction);
  }

  /** The bits for a list of labels, each coded by how often it occurs. */
  static double of(double... counts) {
    double total = 0;
    double bits = 0;
    for (double count : counts) {
      total += count;
      bits -= weighted(count);
    }
    return bits + weighted(total);
  }
}
