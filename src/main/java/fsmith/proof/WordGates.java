package fsmith.proof;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Operators on words as gates. A word is an array of signals, the lowest bit first. */
record WordGates(Aig graph) {
  static int[] word(int width, IntUnaryOperator bits) {
    return IntStream.range(0, width).map(bits).toArray();
  }

  static int[] constant(BigInteger value, int width) {
    return word(width, bit -> value.testBit(bit) ? Aig.TRUE : Aig.FALSE);
  }

  int[] mux(int select, int[] then, int[] otherwise) {
    return word(then.length, bit -> graph.mux(select, then[bit], otherwise[bit]));
  }

  int xor(int one, int other) {
    return graph.mux(one, Aig.not(other), other);
  }

  int is(int[] word, int value) {
    return equal(word, constant(BigInteger.valueOf(value), word.length));
  }

  int equal(int[] one, int[] other) {
    return IntStream.range(0, one.length)
        .map(bit -> Aig.not(xor(one[bit], other[bit])))
        .reduce(Aig.TRUE, graph::and);
  }

  /** The highest bit that differs decides, and a sign bit decides the other way. */
  int less(int[] one, int[] other, boolean signed) {
    int less = Aig.FALSE;
    for (int bit = 0; bit < one.length; bit++) {
      less =
          graph.mux(
              xor(one[bit], other[bit]),
              signed && bit == one.length - 1 ? one[bit] : other[bit],
              less);
    }
    return less;
  }

  int[] sum(int[] one, int[] other, int carryIn) {
    int[] sum = new int[one.length];
    for (int bit = 0, carry = carryIn; bit < sum.length; bit++) {
      int differ = xor(one[bit], other[bit]);
      sum[bit] = xor(differ, carry);
      carry = graph.mux(differ, carry, one[bit]);
    }
    return sum;
  }

  int[] difference(int[] one, int[] other) {
    return sum(one, Arrays.stream(other).map(Aig::not).toArray(), Aig.TRUE);
  }

  int[] product(int[] one, int[] other) {
    int[] zero = constant(BigInteger.ZERO, one.length);
    int[] product = zero;
    for (int bit = 0; bit < other.length; bit++) {
      product = sum(product, mux(other[bit], moved(one, bit), zero), Aig.FALSE);
    }
    return product;
  }

  /** The quotient and the remainder, by restoring division. */
  List<int[]> division(int[] dividend, int[] given) {
    int width = dividend.length;
    int[] divisor = word(width + 1, bit -> bit < width ? given[bit] : Aig.FALSE);
    divisor = mux(is(given, 0), constant(BigInteger.ONE, width + 1), divisor);
    int[] quotient = new int[width];
    int[] rest = constant(BigInteger.ZERO, width + 1);
    for (int bit = width - 1; bit >= 0; bit--) {
      rest = moved(rest, 1);
      rest[0] = dividend[bit];
      quotient[bit] = Aig.not(less(rest, divisor, false));
      rest = mux(quotient[bit], difference(rest, divisor), rest);
    }
    return List.of(quotient, Arrays.copyOf(rest, width));
  }

  /** A barrel shifter. The direction is 1 for up and -1 for down. */
  int[] shifted(int[] word, int[] places, int direction) {
    int[] result = word;
    for (int bit = 0; bit < places.length; bit++) {
      result = mux(places[bit], moved(result, direction << bit), result);
    }
    return result;
  }

  private static int[] moved(int[] word, int up) {
    return word(
        word.length, bit -> bit - up >= 0 && bit - up < word.length ? word[bit - up] : Aig.FALSE);
  }
}
