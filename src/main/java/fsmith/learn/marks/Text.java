package fsmith.learn.marks;

import fsmith.format.pattern.PatternText;
import fsmith.learn.DescriptionLength;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The symbols of some streams as numbers, one stream after the other, and the classes that they may
 * form.
 */
final class Text {
  /** What stands before each stream. It is in no class. */
  static final int START = 0;

  /** A set of symbols, the bits to name it, and its share of the text. */
  record Symbols(BitSet members, List<Cube> values, double bits, double share) {}

  private static final List<String> USUAL =
      List.of(
          "[0-9]",
          "[a-z]",
          "[A-Z]",
          "[0-9a-f]",
          "[0-9A-F]",
          "[A-Za-z]",
          "[0-9A-Za-z]",
          "\\w",
          "[ -~]");

  /** The bits for the kind of a part, or for one of the usual classes. */
  static final double PART_BITS = 3;

  final int[] symbols;
  private final List<Cube> values = new ArrayList<>(List.of(Cube.free(0)));
  private final int[] counts;
  private final List<Symbols> usual = new ArrayList<>();
  private final int width;

  Text(Examples examples) {
    Bus input = examples.ports().inputs();
    width = input.width();
    symbols = new int[(int) examples.steps() + examples.traces().size()];
    Map<Cube, Integer> numbers = new HashMap<>();
    int place = 0;
    for (Trace trace : examples.traces()) {
      place++;
      for (Step step : trace.steps()) {
        symbols[place] = numbers.computeIfAbsent(step.input(), _ -> values.size());
        if (symbols[place++] == values.size()) {
          values.add(step.input());
        }
      }
    }
    counts = new int[values.size()];
    Arrays.stream(symbols).forEach(symbol -> counts[symbol]++);
    usual.add(named(input.legal(input.free())));
    for (String form : PatternText.isByte(input.ports().getFirst()) ? USUAL : List.<String>of()) {
      usual.add(named(PatternText.bytesOf(form)));
    }
  }

  private Symbols named(List<Cube> cubes) {
    BitSet members = new BitSet();
    for (int symbol = START + 1; symbol < values.size(); symbol++) {
      Cube value = values.get(symbol);
      members.set(symbol, cubes.stream().anyMatch(cube -> cube.contains(value)));
    }
    return new Symbols(members, cubes, PART_BITS, share(members));
  }

  private double share(BitSet members) {
    return members.stream().map(symbol -> counts[symbol]).sum() / (double) symbols.length;
  }

  /** Just these symbols. */
  Symbols listed(BitSet members) {
    return new Symbols(
        members,
        members.stream().mapToObj(values::get).sorted().toList(),
        members.cardinality() * (width + 1.0),
        share(members));
  }

  /** The usual classes that have all of some symbols. */
  List<Symbols> around(BitSet seen) {
    return usual.stream().filter(each -> seen.stream().allMatch(each.members::get)).toList();
  }

  List<Symbols> usual() {
    return usual;
  }

  /**
   * The class that best describes so many draws of some symbols: a wide one makes each draw costly.
   */
  Symbols likeliest(BitSet seen, int draws) {
    return Stream.concat(around(seen).stream(), Stream.of(listed(seen)))
        .min(
            Comparator.comparingDouble(
                each -> each.bits + draws * DescriptionLength.log2(each.share)))
        .orElseThrow();
  }
}
