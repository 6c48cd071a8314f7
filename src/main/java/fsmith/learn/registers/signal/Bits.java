package fsmith.learn.registers.signal;

import java.util.Arrays;

/**
 * An immutable set of cycles, with rank in constant time. Chunks that are empty or full are shared,
 * so a signal that rarely changes costs little memory and time, however long it is.
 */
@SuppressWarnings("ReferenceEquality") // The shared chunks are known by identity.
public final class Bits implements Column {
  private static final int SHIFT = 12;
  private static final int CHUNK = 1 << SHIFT;
  private static final int WORDS = CHUNK / Long.SIZE;

  /** After a chunk's words come the number of ones before each, four to a long, and their total. */
  private static final int TOTAL = WORDS + WORDS / 4;

  /** Where a column may change, so many of its cycles are read at once. */
  private static final int BLOCK = 2 * Long.SIZE;

  private static final long[] EMPTY = new long[TOTAL + 1];
  private static final long[] FULL = full();

  private final int length;
  private final long[][] chunks;
  private final int[] before;

  private Bits(int length, long[][] chunks) {
    this.length = length;
    this.chunks = chunks;
    before = new int[chunks.length + 1];
    for (int index = 0; index < chunks.length; index++) {
      before[index + 1] = before[index] + (int) chunks[index][TOTAL];
    }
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

  private static long[] sealed(long[] chunk) {
    int total = index(chunk);
    return total == 0 ? EMPTY : total == CHUNK ? FULL : chunk;
  }

  private static int ones(long[] chunk, int word) {
    return (char) (chunk[WORDS + (word >> 2)] >>> ((word & 3) << 4));
  }

  /** Collects a set, of whose cycles none is added twice. */
  public static final class Builder {
    private final int length;
    private final long[][] chunks;

    public Builder(int length) {
      this.length = length;
      chunks = new long[(length >> SHIFT) + 1][];
      Arrays.fill(chunks, EMPTY);
    }

    /** Adds those of the 64 cycles from a multiple of 64 on whose bits are set. */
    void addWord(int first, long bits) {
      if (bits != 0) {
        if (chunks[first >> SHIFT] == EMPTY) {
          chunks[first >> SHIFT] = new long[TOTAL + 1];
        }
        chunks[first >> SHIFT][(first >> 6) & (WORDS - 1)] |= bits;
      }
    }

    public Builder add(int from, int to) {
      for (int cycle = from; cycle < to; ) {
        if (cycle % CHUNK == 0 && to - cycle >= CHUNK) {
          chunks[cycle >> SHIFT] = FULL;
          cycle += CHUNK;
        } else {
          int count = Math.min(to - cycle, Long.SIZE - (cycle & 63));
          addWord(cycle & ~63, (-1L >>> -count) << cycle);
          cycle += count;
        }
      }
      return this;
    }

    public Bits build() {
      Arrays.setAll(
          chunks,
          at -> chunks[at] == EMPTY || chunks[at] == FULL ? chunks[at] : sealed(chunks[at]));
      return new Bits(length, chunks);
    }
  }

  /** The cycles in which a column is not 0. */
  static Bits of(Column column, int length) {
    Builder builder = new Builder(length);
    for (int cycle = 0; cycle < length; ) {
      int until = Math.min(length, column.steady(cycle)) & ~63;
      if (until > cycle) {
        builder.add(cycle, column.at(cycle) == 0 ? cycle : until);
        cycle = until;
      } else {
        long[] values = column.read(cycle, Math.min(BLOCK, length - cycle));
        for (int first = 0; first < values.length; first += Long.SIZE) {
          long word = 0;
          for (int bit = Math.min(Long.SIZE, values.length - first) - 1; bit >= 0; bit--) {
            word = (word << 1) | values[first + bit];
          }
          builder.addWord(cycle + first, word);
        }
        cycle += BLOCK;
      }
    }
    return builder.build();
  }

  public Bits and(Bits other) {
    return combined(other, 0, 0, -1);
  }

  public Bits or(Bits other) {
    return combined(other, -1, -1, -1);
  }

  public Bits xor(Bits other) {
    return combined(other, -1, -1, 0);
  }

  public Bits andNot(Bits other) {
    return combined(other, -1, 0, 0);
  }

  /** Each mask says whether cycles are kept that are only here, only there, or in both. */
  private Bits combined(Bits other, long here, long there, long both) {
    long[][] result = new long[chunks.length][];
    for (int index = 0; index < chunks.length; index++) {
      long[] left = chunks[index];
      long[] right = other.chunks[index];
      if (left == EMPTY || right == EMPTY) {
        result[index] = (left == EMPTY ? there : here) == 0 ? EMPTY : left == EMPTY ? right : left;
      } else if (left == FULL && here == 0 && both != 0) {
        result[index] = right;
      } else if (right == FULL && there == 0) {
        result[index] = both == 0 ? EMPTY : left;
      } else {
        long[] chunk = new long[TOTAL + 1];
        for (int word = 0; word < WORDS; word++) {
          long one = left[word];
          long two = right[word];
          chunk[word] = (one & ~two & here) | (~one & two & there) | (one & two & both);
        }
        result[index] = sealed(chunk);
      }
    }
    return new Bits(length, result);
  }

  /** The cycles just before or just after one of these. */
  public Bits neighbours() {
    Builder builder = new Builder(length);
    for (int cycle = 0; cycle < length; cycle += Long.SIZE) {
      long word = word(cycle);
      long near = (word << 1) | (word >>> 1) | (word(cycle - 1) >>> 63) | (word(cycle + 64) << 63);
      builder.addWord(cycle, length - cycle < Long.SIZE ? near & ~(-1L << length) : near);
      int rest = cycle % CHUNK == 0 && cycle + CHUNK < length ? CHUNK - 2 * Long.SIZE : 0;
      if (rest > 0 && (chunks[cycle >> SHIFT] == EMPTY || chunks[cycle >> SHIFT] == FULL)) {
        builder.add(cycle + Long.SIZE, cycle + Long.SIZE + (word == 0 ? 0 : rest));
        cycle += rest;
      }
    }
    return builder.build();
  }

  private long word(int cycle) {
    return cycle < 0 || cycle >= length ? 0 : chunks[cycle >> SHIFT][(cycle >> 6) & (WORDS - 1)];
  }

  public int count() {
    return before[chunks.length];
  }

  public boolean isEmpty() {
    return count() == 0;
  }

  public boolean has(int cycle) {
    return at(cycle) != 0;
  }

  @Override
  public long at(int cycle) {
    return (chunks[cycle >> SHIFT][(cycle >> 6) & (WORDS - 1)] >>> cycle) & 1;
  }

  @Override
  public int within(int cycle, long low, long high) {
    return low <= 0 && high >= 1 ? length : seek(cycle, length, -at(cycle));
  }

  /** How many of its cycles come before one. */
  public int rank(int cycle) {
    long[] chunk = chunks[cycle >> SHIFT];
    int word = (cycle >> 6) & (WORDS - 1);
    return before[cycle >> SHIFT]
        + ones(chunk, word)
        + Long.bitCount(chunk[word] & ~(-1L << cycle));
  }

  /** Its cycle of some rank, or the length if it has too few. */
  public int select(long rank) {
    if (rank >= count()) {
      return length;
    }
    int index = 0;
    for (int step = Integer.highestOneBit(chunks.length); step > 0; step >>= 1) {
      index += index + step < chunks.length && before[index + step] <= rank ? step : 0;
    }
    long[] chunk = chunks[index];
    int rest = (int) rank - before[index];
    int word = 0;
    for (int step = WORDS / 2; step > 0; step >>= 1) {
      word += ones(chunk, word + step) <= rest ? step : 0;
    }
    long bit = Long.expand(1L << (rest - ones(chunk, word)), chunk[word]);
    return (index << SHIFT) + (word << 6) + Long.numberOfTrailingZeros(bit);
  }

  /** Its first cycle from one on, or the limit if that comes sooner. */
  public int next(int from, int limit) {
    if (from >= limit) {
      return limit;
    }
    long word = word(from) >>> from;
    int found =
        word != 0
            ? from + Long.numberOfTrailingZeros(word)
            : rank(from) == rank(limit) ? limit : select(rank(from));
    return Math.min(limit, found);
  }

  /** Its last cycle before one, or -1. */
  public int previous(int cycle) {
    long word = word(cycle - 1) << -cycle;
    if (word != 0) {
      return cycle - 1 - Long.numberOfLeadingZeros(word);
    }
    int rank = rank(cycle);
    return rank == 0 ? -1 : select(rank - 1);
  }

  /** The first cycle from one on whose bit is not that of {@code same}, or the limit. */
  int seek(int from, int limit, long same) {
    for (int cycle = from; cycle < limit; ) {
      long differing = (word(cycle) ^ same) >>> cycle;
      if (differing != 0) {
        return Math.min(limit, cycle + Long.numberOfTrailingZeros(differing));
      }
      long[] chunk = chunks[cycle >> SHIFT];
      cycle = (cycle | (chunk == EMPTY || chunk == FULL ? CHUNK - 1 : 63)) + 1;
    }
    return limit;
  }

  /** About how much memory it takes. */
  long bytes() {
    long bytes = (long) Long.BYTES * chunks.length;
    for (long[] chunk : chunks) {
      bytes += chunk == EMPTY || chunk == FULL ? 0 : Long.BYTES * chunk.length;
    }
    return bytes;
  }
}
