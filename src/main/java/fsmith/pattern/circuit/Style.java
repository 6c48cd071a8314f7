package fsmith.pattern.circuit;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The choices that hold for all patterns of a detector.
 *
 * @param banks the delays at which symbols are decoded, ascending from 0
 * @param clears whether the synchronous reset of a flip-flop may test a symbol
 * @param block how many lanes of narrow symbols are decoded together
 * @param parts into how many a word with errors is cut, or 0 for a bit for each count of errors
 * @param halves whether the present symbol is decoded only to its two halves, which each user joins
 * @param progress whether a long word of bits gets a counter of its progress
 */
record Style(
    List<Integer> banks, boolean clears, int block, int parts, boolean progress, boolean halves) {
  /** A flip-flop for each position. */
  static final Style PLAIN = new Style(List.of(0), false, 1, 0, false, false);

  /** With so many further banks, a step apart. */
  Style spaced(int step, int count) {
    return new Style(
        IntStream.rangeClosed(0, count).mapToObj(bank -> bank * step).toList(),
        clears,
        block,
        parts,
        progress,
        halves);
  }

  /** With a bank added or removed. */
  Style toggled(int delay) {
    Set<Integer> others = new TreeSet<>(banks);
    if (!others.remove(delay)) {
      others.add(delay);
    }
    return new Style(List.copyOf(others), clears, block, parts, progress, halves);
  }

  Style withClears(boolean other) {
    return new Style(banks, other, block, parts, progress, halves);
  }

  Style withBlock(int other) {
    return new Style(banks, clears, other, parts, progress, halves);
  }

  Style withParts(int other) {
    return new Style(banks, clears, block, other, progress, halves);
  }

  Style withProgress(boolean other) {
    return new Style(banks, clears, block, parts, other, halves);
  }

  Style withHalves(boolean other) {
    return new Style(banks, clears, block, parts, progress, other);
  }
}
