package fsmith.learn;

import java.util.Arrays;

/** A growing list of unboxed integers, for the learners' stacks and trails. */
public final class IntList {
  private int[] items = new int[16];
  private int size;

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size + size / 2);
    }
    items[size++] = item;
  }

  public int get(int index) {
    return items[index];
  }

  public int pop() {
    return items[--size];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** Keeps the first {@code length} items. */
  public void truncate(int length) {
    size = length;
  }

  public int[] toArray() {
    return Arrays.copyOf(items, size);
  }
}
