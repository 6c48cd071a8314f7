package fsmith.learn.marks;

import fsmith.learn.Budget;
import fsmith.learn.DescriptionLength;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds short rows of symbols and classes that end at each marked place of a text and at no
 * unmarked one. It reads backwards from all those places at once, and branches where the marked
 * ones differ.
 */
final class ContextSearch {
  /** A class, once or repeated. */
  record Part(Text.Symbols symbols, boolean repeated) {}

  /**
   * A row, from its last part to its first.
   *
   * @param marks how many it explains
   * @param spare how many of its first symbols no unmarked place calls for
   */
  record Row(List<Part> reversed, int marks, int spare) {
    double bits() {
      return reversed.stream()
              .mapToDouble(part -> part.symbols.bits() + (part.repeated ? Text.PART_BITS : 0))
              .sum()
          + Text.PART_BITS;
    }
  }

  /** The places that are read next, and the parts that led there. */
  @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared.
  private record Node(int[] marked, int[] unmarked, List<Part> reversed) {}

  private static final int LONGEST = 512;

  /**
   * A symbol that all marks share is taken for part of the row if chance would take so many bits
   * for that.
   */
  private static final double SURPRISE = 16;

  /** It gives up after reading so many symbols for each of the text. */
  private static final int WORK_PER_SYMBOL = 400;

  private final Text text;
  private final Budget budget;
  private long work;

  ContextSearch(Text text, Budget budget) {
    this.text = text;
    this.budget = budget;
  }

  /** The shortest rows that are found, if they take fewer than so many bits. */
  Optional<List<Row>> rows(int[] marked, int[] unmarked, double most) {
    work = (long) WORK_PER_SYMBOL * text.symbols.length;
    return marked.length == 0
        ? Optional.of(List.of())
        : rows(new Node(marked, unmarked, List.of()), most);
  }

  static double bits(List<Row> rows) {
    return rows.stream().mapToDouble(Row::bits).sum();
  }

  private Optional<List<Row>> rows(Node start, double most) {
    Node node = start;
    int spare = 0;
    for (BitSet seen = seen(node.marked, 0);
        isShared(seen) && node.reversed.size() < LONGEST;
        seen = seen(node.marked, 0)) {
      if (node.unmarked.length == 0 && !isSurprising(seen, node.marked.length)) {
        break;
      }
      spare += node.unmarked.length == 0 ? 1 : 0;
      node = after(node, new Part(text.listed(seen), false));
    }
    Row row = new Row(node.reversed, node.marked.length, spare);
    if (row.bits() >= most || work < 0 || budget.isSpent()) {
      return Optional.empty();
    } else if (node.unmarked.length == 0) {
      return Optional.of(List.of(row));
    } else if (node.reversed.size() >= LONGEST || seen(node.marked, 0).get(Text.START)) {
      return Optional.empty();
    }
    Optional<List<Row>> best = Optional.empty();
    for (Node next :
        Stream.of(overRun(node), overGap(node), overClass(node))
            .flatMap(Optional::stream)
            .toList()) {
      Optional<List<Row>> own = rows(next, best.map(ContextSearch::bits).orElse(most));
      best = own.isPresent() ? own : best;
    }
    Optional<List<Row>> apart = apart(node, best.map(ContextSearch::bits).orElse(most));
    return apart.isPresent() ? apart : best;
  }

  /** Rows of their own for each next symbol. */
  private Optional<List<Row>> apart(Node node, double most) {
    List<Row> all = new ArrayList<>();
    BitSet seen = seen(node.marked, 0);
    double least = new Row(node.reversed, 0, 0).bits();
    int left = seen.cardinality();
    for (int symbol : seen.stream().toArray()) {
      BitSet single = new BitSet();
      single.set(symbol);
      double allowed = most - bits(all) - least * --left;
      Optional<List<Row>> own =
          allowed <= least
              ? Optional.empty()
              : rows(after(node, new Part(text.listed(single), false)), allowed);
      if (own.isEmpty()) {
        return own;
      }
      all.addAll(own.get());
    }
    return Optional.of(all);
  }

  /** Past a repeat of one class, before which all marks have the same symbol. */
  private Optional<Node> overRun(Node node) {
    BitSet seen = seen(node.marked, 0);
    Node marks = new Node(node.marked, new int[0], List.of());
    return text.around(seen).stream()
        .sorted(Comparator.comparingDouble(Text.Symbols::share))
        .map(each -> new Part(each, true))
        .filter(part -> {
          int[] ends = after(marks, part).marked;
          boolean varies =
              IntStream.range(0, ends.length)
                      .map(index -> node.marked[index] - ends[index])
                      .distinct()
                      .count()
                  > 1;
          return varies && isAnchor(seen(ends, 0), ends.length);
        })
        .findFirst()
        .map(part -> after(node, part));
  }

  /** Past some classes, up to the nearest place at which all marks have the same symbol. */
  private Optional<Node> overGap(Node node) {
    List<BitSet> gap = new ArrayList<>();
    for (BitSet seen = seen(node.marked, 0);
        !isAnchor(seen, node.marked.length);
        seen = seen(node.marked, gap.size())) {
      if (seen.get(Text.START) || node.reversed.size() + gap.size() == LONGEST) {
        return Optional.empty();
      }
      gap.add(seen);
    }
    Node next = node;
    for (BitSet seen : gap) {
      if (isTied(next)) {
        return Optional.empty();
      }
      next = after(next, new Part(text.likeliest(seen, node.marked.length), false));
    }
    return Optional.of(next);
  }

  /** Past one class that rules out some unmarked places. */
  private Optional<Node> overClass(Node node) {
    Text.Symbols symbols = text.likeliest(seen(node.marked, 0), node.marked.length);
    boolean likely =
        -node.marked.length * DescriptionLength.log2(symbols.share()) > symbols.bits() + SURPRISE;
    return likely && !isTied(node)
        ? Optional.of(after(node, new Part(symbols, false)))
            .filter(next -> next.unmarked.length < node.unmarked.length)
        : Optional.empty();
  }

  /**
   * Whether the symbol that was just read varies and tells the next, as it does in different words.
   */
  private boolean isTied(Node node) {
    if (node.reversed.isEmpty() || node.reversed.getLast().repeated) {
      return false;
    }
    long read = Arrays.stream(node.marked).map(place -> text.symbols[place + 1]).distinct().count();
    long pairs =
        Arrays.stream(node.marked)
            .mapToObj(place -> List.of(text.symbols[place], text.symbols[place + 1]))
            .distinct()
            .count();
    return read > 1 && pairs == read && node.marked.length >= 2 * pairs;
  }

  private static boolean isShared(BitSet seen) {
    return seen.cardinality() == 1 && !seen.get(Text.START);
  }

  private boolean isSurprising(BitSet seen, int marks) {
    return -(marks - 1) * DescriptionLength.log2(text.listed(seen).share()) > SURPRISE;
  }

  private boolean isAnchor(BitSet seen, int marks) {
    return isShared(seen) && isSurprising(seen, marks);
  }

  /** The symbols at some distance before some places. */
  private BitSet seen(int[] places, int distance) {
    BitSet seen = new BitSet();
    work -= places.length;
    for (int place : places) {
      seen.set(text.symbols[place - distance]);
    }
    return seen;
  }

  private Node after(Node node, Part part) {
    return new Node(
        after(node.marked, part),
        after(node.unmarked, part),
        Stream.concat(node.reversed.stream(), Stream.of(part)).toList());
  }

  /** A repeat takes all that it can, which is exact as the symbol before it is not in its class. */
  private int[] after(int[] places, Part part) {
    BitSet members = part.symbols.members();
    int[] next = new int[places.length];
    int count = 0;
    for (int place : places) {
      int end = place;
      while (members.get(text.symbols[end])
          && (end == place || (part.repeated && place - end < LONGEST))) {
        end--;
      }
      work -= place - end + 1;
      next[count] = end;
      count += end < place ? 1 : 0;
    }
    return Arrays.copyOf(next, count);
  }
}
