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

  public void set(int index, int item) {
    items[index] = item;
  }

  /** Takes the items of another list in place of its own. */
  public void copy(IntList other) {
    items = items.length < other.size ? new int[other.items.length] : items;
    System.arraycopy(other.items, 0, items, 0, other.size);
    size = other.size;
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
