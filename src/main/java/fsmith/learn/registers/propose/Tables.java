package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Cost;
import fsmith.learn.registers.fit.Leaf;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Slice;
import fsmith.learn.registers.signal.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tables whose key is a field of a word, in a leaf or in the part of one that a selector picks. */
final class Tables implements Proposer {
  private static final int WIDEST_KEY = 8;
  private static final int FIELD = 4;
  private static final int ROWS = 200;

  /** The rows for each entry from which a table is filled. */
  private static final int ROWS_PER_ENTRY = 100;

  /** A word with at most so many values may select among keys. */
  private static final int MOST_SELECTED = 8;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Proposal> proposals = new ArrayList<>();
    for (Leaf leaf :
        residual.tree.impure().stream().limit(residual.target.width() > 2 ? 2 : 0).toList()) {
      List<List<Bits>> partitions = new ArrayList<>(List.of(List.of(leaf.cycles)));
      residual
          .vocabulary
          .signals()
          .forEach(word -> partitions.add(parts(residual, word, leaf.cycles)));
      partitions.stream()
          .map(parts -> parts.stream().flatMap(part -> table(residual, part).stream()).toList())
          .filter(tables -> !tables.isEmpty())
          .findFirst()
          .map(tables -> new Proposal(tables, leaf.bits - Cost.of(tables)))
          .ifPresent(proposals::add);
    }
    return proposals;
  }

  private static List<Bits> parts(Residual residual, Expr selector, Bits cycles) {
    long[] values =
        Arrays.stream(residual.recording.sample(selector, Sample.drawn(cycles, ROWS)))
            .distinct()
            .toArray();
    return Arrays.stream(values)
        .filter(_ -> values.length > 1 && values.length <= MOST_SELECTED)
        .mapToObj(value -> cycles.and(residual.recording.bits(Logic.equal(selector, value))))
        .toList();
  }

  private static Optional<Expr> table(Residual residual, Bits cycles) {
    int[] rows = Sample.drawn(cycles, ROWS);
    return keys(residual).stream()
        .filter(key -> filled(residual, key, rows).isPresent())
        .flatMap(key ->
            filled(residual, key, Sample.drawn(cycles, ROWS_PER_ENTRY << key.width)).stream())
        .findFirst();
  }

  /** The narrowest first. */
  private static List<Expr> keys(Residual residual) {
    List<Expr> keys = new ArrayList<>();
    for (Expr word : residual.vocabulary.words()) {
      for (int width = 3; width <= Math.min(WIDEST_KEY, word.width); width++) {
        keys.add(Logic.resized(word, width));
      }
      for (int low = FIELD; low + FIELD <= word.width && !Logic.isCount(word); low += FIELD) {
        keys.add(Slice.of(word, low, FIELD));
      }
    }
    keys.sort(Comparator.comparingInt(key -> key.width));
    return keys;
  }

  /** The table, if the key decides the target in some rows and gives it several values. */
  private static Optional<Expr> filled(Residual residual, Expr key, int[] rows) {
    long[] keys = residual.recording.sample(key, rows);
    long[] wanted = residual.recording.sample(residual.target.pin(), rows);
    long[] values = new long[1 << key.width];
    IntStream.range(0, rows.length).forEach(row -> values[(int) keys[row]] = wanted[row]);
    boolean decides =
        IntStream.range(0, rows.length).allMatch(row -> values[(int) keys[row]] == wanted[row]);
    return decides && Arrays.stream(wanted).distinct().count() > FIELD
        ? Optional.of(new Table(key, residual.target.width(), values))
        : Optional.empty();
  }
}
