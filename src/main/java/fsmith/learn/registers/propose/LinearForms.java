package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Slice;
import fsmith.learn.registers.signal.Tap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sums of words with integer weights, such as a filter or a count of ones, by Gaussian elimination
 * modulo a power of two. The words are the present ones, with the stages of one delay line or with
 * the bits of one word.
 */
final class LinearForms implements Proposer {
  private static final int ROWS = 100;
  private static final int STAGES = 16;
  private static final int EVENTS = 4;
  private static final int MOST_DROPPED = 6;

  /** A solution counts only with so many more equations than weights. */
  private static final int SPARE = 24;

  @Override
  public List<Proposal> propose(Residual residual) {
    int width = residual.target.width();
    List<Expr> present =
        residual.vocabulary.words().stream().filter(word -> word instanceof Pin).toList();
    List<List<Expr>> choices = new ArrayList<>(List.of(present));
    for (Pin input : residual.recording.inputs()) {
      for (Expr event :
          input.width > 1 ? residual.events.orAlways(EVENTS << residual.effort) : List.<Expr>of()) {
        Stream<Expr> stages =
            IntStream.rangeClosed(1, STAGES).mapToObj(new Tap(input, event, 1, 0)::stage);
        choices.add(Stream.concat(present.stream(), stages).toList());
      }
      choices.add(IntStream.range(0, input.width).mapToObj(bit -> Logic.bit(input, bit)).toList());
    }
    List.copyOf(choices)
        .forEach(words ->
            choices.add(
                words.stream()
                    .map(word ->
                        word.width > 1
                            ? Logic.signExtended(word, Math.max(width, word.width))
                            : word)
                    .toList()));
    List<List<Expr>> found = new ArrayList<>();
    for (Bits cycles : width > 1 ? residual.domains() : List.<Bits>of()) {
      int[] rows = Sample.drawn(cycles, ROWS);
      choices.stream()
          .distinct()
          .filter(words -> words.size() + SPARE <= rows.length)
          .flatMap(words ->
              solved(residual, words, rows).or(() -> scaled(residual, words, rows)).stream())
          .findFirst()
          .ifPresent(form -> found.add(List.of(form)));
    }
    return residual.bestOf(found, 2);
  }

  private static Optional<Expr> solved(Residual residual, List<Expr> words, int[] cycles) {
    int width = residual.target.width();
    List<Expr> columns = new ArrayList<>(List.of(new Constant(1, width)));
    words.forEach(word -> columns.add(Logic.resized(word, width)));
    int last = columns.size();
    long[][] rows = new long[cycles.length][last + 1];
    for (int column = 0; column <= last; column++) {
      long[] values =
          residual.recording.sample(
              column < last ? columns.get(column) : residual.target.pin(), cycles);
      for (int row = 0; row < rows.length; row++) {
        rows[row][column] = values[row];
      }
    }
    List<long[]> open = new ArrayList<>(List.of(rows));
    SequencedMap<Expr, long[]> pivots = new LinkedHashMap<>();
    for (int column = 0; column < last; column++) {
      int own = column;
      open.stream()
          .filter(row -> (row[own] & 1) == 1)
          .findFirst()
          .ifPresent(pivot -> {
            eliminate(rows, pivot, own);
            open.remove(pivot);
            pivots.put(columns.get(own), pivot);
          });
    }
    if (open.stream().anyMatch(row -> (row[last] & Expr.mask(width)) != 0)) {
      return Optional.empty();
    }
    SequencedMap<Expr, Constant> weights = new LinkedHashMap<>();
    pivots.reversed().forEach((word, row) -> weights.put(word, new Constant(row[last], width)));
    return Optional.of(sum(weights, width)).filter(Apply.class::isInstance);
  }

  /** A sum whose lowest bits are dropped, as in an average. Least squares give its weights. */
  private static Optional<Expr> scaled(Residual residual, List<Expr> words, int[] cycles) {
    long[] wanted = residual.recording.sample(residual.target.pin(), cycles);
    double[] weights =
        LeastSquares.weights(
            words.stream().map(word -> residual.recording.sample(word, cycles)).toList(),
            wanted,
            true);
    for (int dropped = 1;
        dropped <= MOST_DROPPED && residual.target.width() + dropped < Register.COUNT;
        dropped++) {
      int width = residual.target.width() + dropped;
      Map<Expr, Constant> rounded = new LinkedHashMap<>();
      for (int column = 0; column < words.size(); column++) {
        rounded.put(
            Logic.resized(words.get(column), width),
            new Constant(Math.round(Math.scalb(weights[column], dropped)), width));
      }
      for (long half : new long[] {0, 1L << (dropped - 1), (1L << dropped) - 1}) {
        Expr form =
            Slice.of(
                Logic.apply(Op.ADD, sum(rounded, width), new Constant(half, width)),
                dropped,
                residual.target.width());
        if (!(form instanceof Constant)
            && Arrays.equals(residual.recording.sample(form, cycles), wanted)) {
          return Optional.of(form);
        }
      }
    }
    return Optional.empty();
  }

  /** An odd number has an inverse modulo a power of two. */
  private static void eliminate(long[][] rows, long[] pivot, int column) {
    long inverse =
        BigInteger.valueOf(pivot[column])
            .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
            .longValue();
    long[] unit = Arrays.stream(pivot).map(value -> value * inverse).toArray();
    for (long[] row : rows) {
      long factor = row[column];
      Arrays.setAll(row, at -> row[at] - factor * unit[at]);
    }
    System.arraycopy(unit, 0, pivot, 0, unit.length);
  }

  /** Words of equal weight are added before they are scaled. */
  private static Expr sum(Map<Expr, Constant> weights, int width) {
    Map<Long, Expr> groups = new TreeMap<>();
    weights.forEach((word, weight) ->
        groups.merge(weight.value, word, (one, other) -> Logic.apply(Op.ADD, one, other)));
    groups.remove(0L);
    Expr sum = null;
    for (Map.Entry<Long, Expr> group : groups.entrySet()) {
      boolean negative = sum != null && group.getKey() > Expr.mask(width) >>> 1;
      Constant weight = new Constant(negative ? -group.getKey() : group.getKey(), width);
      Expr term =
          weight.value == 1 ? group.getValue() : Logic.apply(Op.MULTIPLY, group.getValue(), weight);
      sum = sum == null ? term : Logic.apply(negative ? Op.SUBTRACT : Op.ADD, sum, term);
    }
    return sum == null ? new Constant(0, width) : sum;
  }
}
