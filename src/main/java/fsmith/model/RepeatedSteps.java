package fsmith.model;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.Stream;

/** Steps of which some, or groups of them, are repeated. The repeats are never written out. */
public final class RepeatedSteps extends AbstractList<Step> implements RandomAccess {
  /** The most cycles in all examples together, as cycles are counted in 31 bits. */
  public static final int MOST_CYCLES = 2_000_000_000;

  /** The written steps from one up to another, so many times. */
  public record Repeat(int from, int to, int count) {}

  /** One written step, or some blocks in a row, so many times. */
  private static final class Block {
    final int first;
    final List<Block> parts;
    final int[] starts;
    final int once;
    final int count;

    Block(int first, List<Block> parts, int count) {
      this.first = first;
      this.parts = List.copyOf(parts);
      this.count = count;
      starts = new int[parts.size()];
      int length = 0;
      for (int index = 0; index < starts.length; index++) {
        starts[index] = length;
        length += parts.get(index).once * parts.get(index).count;
      }
      once = Math.max(1, length);
    }

    int part(int cycle) {
      int found = Arrays.binarySearch(starts, cycle);
      return found >= 0 ? found : -found - 2;
    }

    int written(int cycle) {
      if (parts.isEmpty()) {
        return first;
      }
      int part = part(cycle % once);
      return parts.get(part).written(cycle % once - starts[part]);
    }

    /** For how many cycles from one on the written step stays. */
    int stay(int cycle) {
      if (parts.size() <= 1 && (parts.isEmpty() || parts.getFirst().stay(0) == once)) {
        return once * count - cycle;
      }
      int part = part(cycle % once);
      return parts.get(part).stay(cycle % once - starts[part]);
    }
  }

  private final List<Step> written;
  private final Block root;
  private final int offset;
  private final int size;

  private RepeatedSteps(List<Step> written, Block root, int offset, int size) {
    this.written = written;
    this.root = root;
    this.offset = offset;
    this.size = size;
  }

  /** The repeats nest, and each comes after those that are inside it or before it. */
  public static RepeatedSteps of(List<Step> written, List<Repeat> repeats) {
    List<Block> blocks = new ArrayList<>();
    int next = 0;
    for (Repeat repeat :
        Stream.concat(repeats.stream(), Stream.of(new Repeat(0, written.size(), 1))).toList()) {
      while (next < repeat.to) {
        blocks.add(new Block(next++, List.of(), 1));
      }
      int from = blocks.size();
      while (from > 0 && blocks.get(from - 1).first >= repeat.from) {
        from--;
      }
      Block whole = new Block(repeat.from, blocks.subList(from, blocks.size()), repeat.count);
      blocks.subList(from, blocks.size()).clear();
      blocks.add(whole);
    }
    return new RepeatedSteps(written, blocks.getFirst(), 0, blocks.getFirst().once);
  }

  /** The place among the written steps of a cycle's step. */
  public int place(int cycle) {
    return root.written(offset + Objects.checkIndex(cycle, size));
  }

  List<Step> written() {
    return written;
  }

  RepeatedSteps with(List<Step> others) {
    return new RepeatedSteps(others, root, offset, size);
  }

  int sameUntil(int cycle) {
    return Math.min(size, cycle + root.stay(offset + cycle));
  }

  @Override
  public Step get(int cycle) {
    return written.get(place(cycle));
  }

  @Override
  public List<Step> subList(int from, int to) {
    return new RepeatedSteps(written, root, offset + from, to - from);
  }

  @Override
  public int size() {
    return size;
  }
}
