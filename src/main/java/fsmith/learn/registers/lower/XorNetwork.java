package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Expr;
import fsmith.model.Operator;
import fsmith.model.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes an affine map with slices as wide as its bits allow, and with masks for long parities. */
final class XorNetwork {
  /** More bits of one signal than this are selected by a mask. */
  private static final int MOST_LISTED = 3;

  private static final Comparator<Bit> ORDER =
      Comparator.comparing((Bit each) -> each.signal.name()).thenComparingInt(each -> -each.index);

  private record Bit(Term.Signal signal, int index) {
    static Bit of(Term term) {
      return term instanceof Term.Slice slice
          ? new Bit(slice.signal(), slice.low().value())
          : new Bit((Term.Signal) term, 0);
    }
  }

  private XorNetwork() {}

  /** {@code bits} gives each source as one bit of a signal, and {@code wires} names a term. */
  static Term of(
      Affine map, Function<Affine.Source, Term> bits, Function<Term, Term.Signal> wires) {
    List<List<Bit>> rows = new ArrayList<>();
    for (int bit = 0; bit < map.width; bit++) {
      rows.add(new ArrayList<>(map.sources(bit).stream().map(bits.andThen(Bit::of)).toList()));
    }
    share(rows, wires);
    return word(rows, map.flips);
  }

  /** Bits that are always summed together, as a CRC's top bits are with its data, get a wire. */
  private static void share(List<List<Bit>> rows, Function<Term, Term.Signal> wires) {
    Map<List<Integer>, List<Bit>> groups = new LinkedHashMap<>();
    for (Bit bit :
        rows.stream().flatMap(List::stream).distinct().sorted(ORDER).toList().reversed()) {
      List<Integer> users =
          IntStream.range(0, rows.size())
              .filter(row -> rows.get(row).contains(bit))
              .boxed()
              .toList();
      groups.computeIfAbsent(users, _ -> new ArrayList<>()).add(bit);
    }
    groups.entrySet().removeIf(group -> group.getKey().size() < 2 || group.getValue().size() < 2);
    List<List<Bit>> sums = List.copyOf(groups.values());
    if (sums.size() > 1) {
      Term.Signal wire = wires.apply(word(sums, 0));
      groups.forEach((users, sum) -> {
        for (int row : users) {
          rows.get(row).removeAll(sum);
          rows.get(row).add(new Bit(wire, sums.indexOf(sum)));
        }
      });
    }
  }

  private static Term word(List<List<Bit>> given, long flips) {
    List<List<Bit>> rows = given.stream().map(row -> row.stream().sorted(ORDER).toList()).toList();
    List<Term> fields = new ArrayList<>();
    int low = 0;
    while (low < rows.size()) {
      int width = rows.get(low).size() > MOST_LISTED ? 1 : run(rows, low);
      fields.addFirst(field(rows.get(low), width, (flips >>> low) & Expr.mask(width)));
      low += width;
    }
    return fields.size() == 1
        ? fields.getFirst()
        : new Term.Operation(Operator.CONCATENATE, fields);
  }

  /** How many rows from one on each have the bits next above those of the row below. */
  private static int run(List<List<Bit>> rows, int first) {
    int end = first + 1;
    while (end < rows.size()
        && rows.get(end)
            .equals(
                rows.get(end - 1).stream()
                    .map(bit -> new Bit(bit.signal, bit.index + 1))
                    .toList())) {
      end++;
    }
    return end - first;
  }

  private static Term field(List<Bit> row, int width, long flips) {
    List<Term> operands = new ArrayList<>();
    for (Term.Signal signal : row.stream().map(Bit::signal).distinct().toList()) {
      List<Integer> indexes =
          row.stream().filter(bit -> bit.signal.equals(signal)).map(Bit::index).toList();
      if (width == 1 && indexes.size() > MOST_LISTED) {
        BigInteger mask =
            indexes.stream().map(BigInteger.ONE::shiftLeft).reduce(BigInteger.ZERO, BigInteger::or);
        operands.add(
            Operator.PARITY.of(
                Operator.AND.of(signal, new Term.Literal(mask, signal.width(), Term.Radix.HEX))));
      } else {
        indexes.forEach(index -> operands.add(signal.bits(index + width - 1, index)));
      }
    }
    if (operands.isEmpty() || (flips != 0 && flips != Expr.mask(width))) {
      operands.add(TermLowering.literal(flips, width, Term.Radix.HEX));
    }
    Term sum =
        operands.size() == 1 ? operands.getFirst() : new Term.Operation(Operator.XOR, operands);
    return flips == Expr.mask(width) && !row.isEmpty() ? Term.not(sum) : sum;
  }
}
