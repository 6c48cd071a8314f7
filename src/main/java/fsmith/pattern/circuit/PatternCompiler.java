package fsmith.pattern.circuit;
import java.util.ArrayList;
import fsmith.model.Circuit;
import java.util.Comparator;
import fsmith.model.Cube;
import fsmith.model.Expression;
import java.util.HashMap;
import java.util.HashSet;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Map;
import fsmith.model.Search;
import java.util.Set;
import java.util.stream.Stream;
import java.util.TreeSet;
import fsmith.model.UnavailableException;

import fsmith.pattern.circuit.Netlist.Style;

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
  private final List<Search.Alternative> sample = new ArrayList<>();
  private final Map<Style, Double> costs = new HashMap<>();

  private PatternCompiler(Search search) {
    this.search = search;
    branches = search.branches();
    blank = blank();
    int step = (int) Math.ceilDiv(search.size() * search.options().lanes() + 1, SAMPLED);
    IntStream.iterate(0, index -> index < branches.size(), index -> index + step).forEach(index -> sample.add(branches.get(index)));
  }

  public static Circuit compile(Search search) {
    long positions = search.branches().stream().mapToLong(each -> Positions.count(each.expression())).sum();
    if (positions * search.options().lanes() * (search.options().errors() + 1) > Positions.MOST) {
      throw new UnavailableException(
          "the patterns have more than " + Positions.MOST + " positions over all lanes and errors, which is the limit",
          "shorten their repeats, or make several modules");
    }
    PatternCompiler compiler = new PatternCompiler(search);
    return new Netlist(search, compiler.branches, compiler.style(), compiler.blank).gates.circuit(search.wired());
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
        .min(Comparator.comparingLong(value -> firsts.stream().filter(first -> first.contains(value)).count()))
        .orElseThrow();
  }

  /** Hill climbing, from one bank of decoders. */
  private Style style() {
    Style best = new Style(List.of(0), 0, false);
    Comparator<Style> cheaper = Comparator.comparingDouble(style -> costs.computeIfAbsent(style, this::cost));
    boolean plain = search.options().overlapping() && !search.options().masked();
    for (Style last = null; plain && !best.equals(last); ) {
      last = best;
      best = Stream.concat(Stream.of(best), neighbours(best)).min(cheaper).orElseThrow();
    }
    return best;
  }

  private Stream<Style> neighbours(Style style) {
    if (search.options().errors() > 0) {
      return Stream.of(1, 2, 3, Integer.MAX_VALUE).map(parts -> new Style(List.of(0), parts, false));
    }
    List<Style> others = new ArrayList<>(List.of(new Style(style.banks(), 0, search.symbol().width() == 1 && !style.progress())));
    for (int delay = 1; delay <= Math.ceilDiv(LONGEST_DELAY, search.options().lanes()); delay++) {
      others.add(toggled(style, delay));
      if (style.banks().contains(delay) != style.banks().contains(delay + 1)) {
        others.add(toggled(toggled(style, delay), delay + 1));
      }
    }
    return others.stream();
  }

  private static Style toggled(Style style, int delay) {
    Set<Integer> banks = new TreeSet<>(style.banks());
    if (!banks.remove(delay)) {
      banks.add(delay);
    }
    return new Style(List.copyOf(banks), style.parts(), style.progress());
  }

  /** The sample's own cells stand for those of all patterns, while the decoders are there once. */
  private double cost(Style style) {
    Netlist netlist = new Netlist(search, sample, style, blank);
    return netlist.decoderCells() + (netlist.gates.cells - netlist.decoderCells()) * branches.size() / sample.size();
  }
}
