package fsmith.format.trace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A long list of numbers that lie close to their neighbours, such as line numbers, in
 * frame-of-reference coding. Each full page keeps its least number and only as many bytes as the
 * differences need, often one or none.
 */
final class DeltaList {
  /** A longer page has less overhead, and a shorter one smaller differences. */
  private static final int PAGE = 4096;

  /** Its differences lie {@code bytesEach} apart, each in the low bytes of a long. */
  private record Page(int least, int bytesEach, ByteBuffer differences) {}

  private final List<Page> pages = new ArrayList<>();
  private final int[] last = new int[PAGE];
  private int size;

  void add(int number) {
    last[size++ % PAGE] = number;
    if (size % PAGE == 0) {
      int least = Integer.MAX_VALUE;
      int most = Integer.MIN_VALUE;
      for (int each : last) {
        least = Math.min(least, each);
        most = Math.max(most, each);
      }
      int span = most - least;
      int bytesEach = (Integer.SIZE - Integer.numberOfLeadingZeros(span) + 7) / 8;
      ByteBuffer differences =
          ByteBuffer.allocate(PAGE * bytesEach + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      for (int place = 0; place < PAGE && bytesEach > 0; place++) {
        differences.putLong(place * bytesEach, last[place] - least);
      }
      pages.add(new Page(least, bytesEach, differences));
    }
  }

  int get(int index) {
    if (index / PAGE == pages.size()) {
      return last[index % PAGE];
    }
    Page page = pages.get(index / PAGE);
    long mask = (1L << (Byte.SIZE * page.bytesEach)) - 1;
    return page.least + (int) (page.differences.getLong(index % PAGE * page.bytesEach) & mask);
  }

  int size() {
    return size;
  }
}
