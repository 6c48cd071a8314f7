package fsmith.pattern.circuit;

import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Search;
import fsmith.model.UnavailableException;
import fsmith.rtl.DesignRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles patterns to a circuit, in time linear in their size and without their deterministic
 * machine. It tries styles on a sample of the patterns, and builds the one with the fewest cells.
 */
public final class PatternCompiler {
  /** The symbols of a sample, over all its lanes. */
  private static final int SAMPLED = 1_000;

  private static final int LONGEST_DELAY = 16;

  /** So many values are considered as the one that stands for no symbol. */
  private static final int BLANKS = 256;

  private final Search search;
  private final List<Search.Alternative> branches;
  private final Cube blank;
  private final boolean mayClear;
  private final List<Search.Alternative> sample = new ArrayList<>();
  private final Map<Style, Double> costs = new HashMap<>();

  private PatternCompiler(Search search, boolean mayClear) {
    this.mayClear = mayClear;
    this.search = search;
    branches = search.branches();
    blank = blank();
    int step = (int) Math.ceilDiv(search.size() * search.options().lanes() + 1, SAMPLED);
    IntStream.iterate(0, index -> index < branches.size(), index -> index + step)
        .forEach(index -> sample.add(branches.get(index)));
  }

  /**
   * {@code mayClear} says that the flip-flops will have a synchronous reset and no clock enable.
   */
  public static Circuit compile(Search search, boolean mayClear) {
    long positions =
        search.branches().stream().mapToLong(each -> Positions.count(each.expression())).sum();
    if (positions * search.options().lanes() * (search.options().errors() + 1) > Positions.MOST) {
      throw new UnavailableException(
          "the patterns have more than "
              + Positions.MOST
              + " positions over all lanes and errors, which is the limit",
          "shorten their repeats, or make several modules");
    }
    PatternCompiler compiler = new PatternCompiler(search, mayClear);
    Circuit circuit =
        new Netlist(search, compiler.branches, compiler.style(), compiler.blank)
            .gates.circuit(search.wired());
    DesignRules.violation(circuit)
        .ifPresent(cause -> {
          throw new UnavailableException(
              "the patterns give a circuit that cannot be built: " + cause,
              "use fewer lanes, or fewer optional parts in a row");
        });
    return circuit;
  }

  /** A value with which few patterns start, as the others need not know when reset was. */
  private Cube blank() {
    Set<Cube> firsts = new HashSet<>();
    for (Search.Alternative branch : branches) {
      Expression first = branch.expression();
      while (!first.parts().isEmpty()) {
        first = first.parts().getFirst();
      }
      firsts.addAll(first instanceof Expression.Symbol symbol ? symbol.values() : List.of());
    }
    int width = search.symbol().width();
    return IntStream.range(0, Math.min(BLANKS, 1 << Math.min(width, Byte.SIZE)))
        .mapToObj(value -> Cube.of(width, value))
        .min(
            Comparator.comparingLong(
                value -> firsts.stream().filter(first -> first.contains(value)).count()))
        .orElseThrow();
  }

  /** Hill climbing, from the best of some evenly spaced banks. */
  private Style style() {
    if (!search.options().overlapping() || search.options().masked()) {
      return Style.PLAIN;
    } else if (search.options().errors() > 0) {
      return cheapest(Stream.of(0, 1, 2, 3, Integer.MAX_VALUE).map(Style.PLAIN::withParts));
    }
    int longest = Math.ceilDiv(LONGEST_DELAY, search.options().lanes());
    Stream<Style> spaced =
        IntStream.rangeClosed(2, longest / 2)
            .boxed()
            .flatMap(step ->
                IntStream.of(1, Math.min(Gates.INPUTS, longest / step))
                    .mapToObj(count -> Style.PLAIN.spaced(step, count).withClears(mayClear)));
    Style best =
        cheapest(
            Stream.concat(
                Stream.of(
                    Style.PLAIN,
                    Style.PLAIN.withHalves(true),
                    Style.PLAIN.spaced(1, longest).withClears(mayClear)),
                spaced));
    for (Style last = null; !best.equals(last); ) {
      last = best;
      for (UnaryOperator<Style> move : moves(longest)) {
        best = cheapest(Stream.of(best, move.apply(best)));
      }
    }
    return best;
  }

  /** The first of the cheapest. */
  private Style cheapest(Stream<Style> styles) {
    return styles
        .min(Comparator.comparingDouble(style -> costs.computeIfAbsent(style, this::cost)))
        .orElseThrow();
  }

  private List<UnaryOperator<Style>> moves(int longest) {
    int width = search.symbol().width();
    List<UnaryOperator<Style>> moves = new ArrayList<>();
    moves.add(style -> style.withClears(mayClear && !style.clears()));
    moves.add(style -> style.withHalves(width > Gates.INPUTS && !style.halves()));
    moves.add(style -> style.withProgress(width == 1));
    IntStream.rangeClosed(2, Math.min(Gates.INPUTS / width, search.options().lanes()))
        .forEach(block -> moves.add(style -> style.withBlock(block)));
    IntStream.rangeClosed(1, longest)
        .forEach(delay -> {
          moves.add(style -> style.toggled(delay));
          moves.add(style ->
              style.banks().contains(delay) ? style.toggled(delay).toggled(delay + 1) : style);
        });
    return moves;
  }

  /** The sample's own cells stand for those of all patterns, while the decoders are there once. */
  private double cost(Style style) {
    Netlist netlist = new Netlist(search, sample, style, blank);
    return netlist.gates.clearingCells()
        + netlist.decoderCells()
        + (netlist.gates.cells - netlist.decoderCells()) * branches.size() / sample.size();
  }
}
