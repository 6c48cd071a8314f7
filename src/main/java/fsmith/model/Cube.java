package fsmith.model;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bit pattern such as {@code 1-0}, standing for every value that matches it. Positions count from
 * the left, so position 0 is the most significant bit.
 */
public final class Cube implements Comparable<Cube> {
  /** The character of a bit that may have either value. */
  public static final char FREE = '-';

  private final int width;

  // For each 64 positions, a word of the bits that are fixed and a word of those fixed to one.
  private final long[] words;

  private Cube(int width, long[] words) {
    this.width = width;
    this.words = words;
  }

  /** The pattern that matches every value. */
  public static Cube free(int width) {
    return new Cube(width, new long[(width + 63) / 64 * 2]);
  }

  /** Reads {@code 0} and {@code 1} as themselves and any other character as a free bit. */
  public static Cube parse(CharSequence bits) {
    Cube cube = free(bits.length());
    for (int position = 0; position < bits.length(); position++) {
      cube.set(position, bits.charAt(position));
    }
    return cube;
  }

  /** The binary digits of a number that fits the width. */
  public static Cube of(int width, BigInteger value) {
    Cube cube = free(width);
    for (int position = 0; position < width; position++) {
      cube.set(position, value.testBit(width - 1 - position) ? '1' : '0');
    }
    return cube;
  }

  /** The binary digits of a number that fits the width. */
  public static Cube of(int width, long value) {
    if (width < 1 || width > Long.SIZE) {
      return of(width, BigInteger.valueOf(value));
    }
    return new Cube(width, new long[] {-1L >>> -width, Long.reverse(value << -width)});
  }

  /** The parts side by side, the first being the most significant. */
  public static Cube join(List<Cube> parts) {
    StringBuilder bits = new StringBuilder();
    parts.forEach(bits::append);
    return parse(bits);
  }

  public int width() {
    return width;
  }

  /** The bit at a position: {@code 0}, {@code 1} or {@link #FREE}. */
  public char at(int position) {
    int word = position / 64 * 2;
    if (((words[word] >>> position) & 1) == 0) {
      return FREE;
    }
    return ((words[word + 1] >>> position) & 1) == 0 ? '0' : '1';
  }

  /** This pattern with one bit replaced. */
  public Cube with(int position, char bit) {
    Cube copy = new Cube(width, words.clone());
    copy.set(position, bit);
    return copy;
  }

  /** The {@code length} bits that start at a position. */
  public Cube slice(int position, int length) {
    return length == width ? this : parse(toString().substring(position, position + length));
  }

  /** The one value in which every free bit is {@code bit}. */
  public Cube filled(char bit) {
    return isConcrete() ? this : parse(toString().replace(FREE, bit));
  }

  /** The smallest value that matches. */
  public BigInteger value() {
    if (width > 0 && width < Long.SIZE) {
      return BigInteger.valueOf(Long.reverse(words[1]) >>> (Long.SIZE - width));
    }
    return new BigInteger("0" + filled('0'), 2);
  }

  /** Up to 64 bits from a position on as a number, with 0 for each free one. */
  public long ones(int position, int length) {
    return field(position, length, 1);
  }

  /** The same with 1 for each bit that is not free. */
  public long fixed(int position, int length) {
    return field(position, length, 0);
  }

  private long field(int position, int length, int side) {
    int word = position / 64 * 2 + side;
    long bits = words[word] >>> position;
    if (position % 64 + length > 64) {
      bits |= words[word + 2] << -position;
    }
    return Long.reverse(bits) >>> -length;
  }

  /** How many bits are free. */
  public int freeBits() {
    int fixed = 0;
    for (int word = 0; word < words.length; word += 2) {
      fixed += Long.bitCount(words[word]);
    }
    return width - fixed;
  }

  /** Whether exactly one value matches. */
  public boolean isConcrete() {
    return words.length == 2 ? Long.bitCount(words[0]) == width : freeBits() == 0;
  }

  /** Whether every value matches. */
  public boolean isFree() {
    return freeBits() == width;
  }

  /** Whether some value matches both patterns. */
  public boolean overlaps(Cube other) {
    for (int word = 0; word < words.length; word += 2) {
      if (((words[word + 1] ^ other.words[word + 1]) & words[word] & other.words[word]) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether every value that matches {@code other} matches this. */
  public boolean contains(Cube other) {
    return overlaps(other) && firstFixedBeyond(other) < 0;
  }

  /** The first position that is fixed here and free in {@code other}, or -1. */
  public int firstFixedBeyond(Cube other) {
    for (int word = 0; word < words.length; word += 2) {
      long extra = words[word] & ~other.words[word];
      if (extra != 0) {
        return word * 32 + Long.numberOfTrailingZeros(extra);
      }
    }
    return -1;
  }

  /** The values that match both patterns, which must overlap. */
  public Cube intersect(Cube other) {
    if (!overlaps(other)) {
      throw new IllegalStateException(this + " and " + other + " have no value in common");
    }
    long[] both = words.clone();
    for (int word = 0; word < both.length; word++) {
      both[word] |= other.words[word];
    }
    return new Cube(width, both);
  }

  /** The smallest pattern that contains both. */
  public Cube supercube(Cube other) {
    return keeping(other, true);
  }

  /** This pattern with the bits free that are free in another. */
  public Cube fixedAlsoIn(Cube other) {
    return keeping(other, false);
  }

  @SuppressWarnings("ReferenceEquality") // The words are copied on the first change.
  private Cube keeping(Cube other, boolean onlyEqual) {
    Cube kept = this;
    for (int word = 0; word < words.length; word += 2) {
      long differing = onlyEqual ? words[word + 1] ^ other.words[word + 1] : 0;
      long fixed = words[word] & other.words[word] & ~differing;
      if (fixed != words[word]) {
        kept = kept.words == words ? new Cube(width, words.clone()) : kept;
        kept.words[word] = fixed;
        kept.words[word + 1] &= fixed;
      }
    }
    return kept;
  }

  private void set(int position, char bit) {
    int word = position / 64 * 2;
    long mask = 1L << position;
    words[word] = bit == '0' || bit == '1' ? words[word] | mask : words[word] & ~mask;
    words[word + 1] = bit == '1' ? words[word + 1] | mask : words[word + 1] & ~mask;
  }

  /** Orders patterns of one width as their text sorts. */
  @Override
  public int compareTo(Cube other) {
    for (int word = 0; word < words.length; word += 2) {
      long differing =
          (words[word] ^ other.words[word]) | (words[word + 1] ^ other.words[word + 1]);
      if (differing != 0) {
        int position = word * 32 + Long.numberOfTrailingZeros(differing);
        return at(position) - other.at(position);
      }
    }
    return 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cube cube && width == cube.width && Arrays.equals(words, cube.words);
  }

  @Override
  public int hashCode() {
    long hash = width;
    for (long word : words) {
      hash = (hash ^ (hash >>> 29) ^ word) * 0x9E3779B97F4A7C15L;
    }
    return Long.hashCode(hash);
  }

  @Override
  public String toString() {
    char[] bits = new char[width];
    for (int position = 0; position < width; position++) {
      bits[position] = at(position);
    }
    return new String(bits);
  }
}
