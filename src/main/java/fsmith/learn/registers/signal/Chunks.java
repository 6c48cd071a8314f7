package fsmith.learn.registers.signal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A long row of bits in chunks of 4,096, each with an index for rank. Chunks that are empty or full
 * are shared, and long stretches of them take one slot.
 */
@SuppressWarnings("ReferenceEquality") // The shared chunks are known by identity.
final class Chunks {
  static final int SHIFT = 12;
  static final int CHUNK = 1 << SHIFT;
  static final int WORDS = CHUNK / Long.SIZE;

  /** After a chunk's words come the number of ones before each, four to a long, and their total. */
  static final int TOTAL = WORDS + WORDS / 4;

  static final long[] EMPTY = new long[TOTAL + 1];
  static final long[] FULL = full();

  /** Slots are searched for, in place of one for each chunk, where they are so many times fewer. */
  private static final int SPARSE = 64;

  private final int total;
  private int[] firsts = new int[8];
  private long[][] chunks = new long[8][];
  private int size;

  /** Collects so many chunks in order. */
  Chunks(int total) {
    this.total = total;
  }

  private static long[] full() {
    long[] chunk = new long[TOTAL + 1];
    Arrays.fill(chunk, 0, WORDS, -1);
    index(chunk);
    return chunk;
  }

  private static int index(long[] chunk) {
    long total = 0;
    for (int word = 0; word < WORDS; word++) {
      chunk[WORDS + (word >> 2)] |= total << ((word & 3) << 4);
      total += Long.bitCount(chunk[word]);
    }
    chunk[TOTAL] = total;
    return (int) total;
  }

  /** A chunk whose words are final, with its index. */
  static long[] sealed(long[] chunk) {
    int total = index(chunk);
    return total == 0 ? EMPTY : total == CHUNK ? FULL : chunk;
  }

  static boolean isShared(long[] chunk) {
    return chunk == EMPTY || chunk == FULL;
  }

  /** The ones before a word of a chunk. */
  static int ones(long[] chunk, int word) {
    return (char) (chunk[WORDS + (word >> 2)] >>> ((word & 3) << 4));
  }

  /**
   * Each mask says whether bits are kept that are only on the left, only on the right, or in both.
   */
  static long[] combined(long[] left, long[] right, long here, long there, long both) {
    if (left == EMPTY || right == EMPTY) {
      return (left == EMPTY ? there : here) == 0 ? EMPTY : left == EMPTY ? right : left;
    } else if (left == FULL && here == 0 && both != 0) {
      return right;
    } else if (right == FULL && (there == 0 || left == FULL)) {
      return both == 0 ? EMPTY : left;
    }
    long[] chunk = new long[TOTAL + 1];
    for (int word = 0; word < WORDS; word++) {
      long one = left[word];
      long two = right[word];
      chunk[word] = (one & ~two & here) | (~one & two & there) | (one & two & both);
    }
    return sealed(chunk);
  }

  /** A sealed chunk stands from some place up to the next one that is added. */
  void add(int first, long[] chunk) {
    if (size > 0 && chunks[size - 1] == chunk && isShared(chunk)) {
      return;
    } else if (size == chunks.length) {
      firsts = Arrays.copyOf(firsts, 2 * size);
      chunks = Arrays.copyOf(chunks, 2 * size);
    }
    firsts[size] = first;
    chunks[size++] = chunk;
  }

  /** The first chunk of each slot, or null if each chunk has a slot. */
  int @Nullable [] firsts() {
    return SPARSE * size > total ? null : Arrays.copyOf(firsts, size);
  }

  long[][] slots() {
    if (SPARSE * size <= total) {
      return Arrays.copyOf(chunks, size);
    }
    long[][] all = new long[total][];
    for (int slot = 0; slot < size; slot++) {
      Arrays.fill(all, firsts[slot], slot + 1 < size ? firsts[slot + 1] : total, chunks[slot]);
    }
    return all;
  }
}
