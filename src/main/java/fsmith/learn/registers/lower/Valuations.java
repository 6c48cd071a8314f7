package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The outcomes that some conditions can have together, each as a number with a bit for each. */
final class Valuations {
  private Valuations() {}

  /** Those that occur in some cycles. */
  static Set<Long> seen(Recording recording, Bits cycles, List<Expr> conditions) {
    Set<Long> found = new TreeSet<>();
    collect(conditions.stream().map(recording::bits).toList(), 0, cycles, 0, found);
    return found;
  }

  private static void collect(
      List<Bits> sets, int bit, Bits cycles, long valuation, Set<Long> found) {
    if (bit == sets.size() && !cycles.isEmpty()) {
      found.add(valuation);
    } else if (!cycles.isEmpty()) {
      collect(sets, bit + 1, cycles.and(sets.get(bit)), valuation | (1L << bit), found);
      collect(sets, bit + 1, cycles.andNot(sets.get(bit)), valuation, found);
    }
  }

  /** Those that any inputs give, in the states that the circuit has in some cycles. */
  static Set<Long> reachable(Recording recording, Bits cycles, List<Expr> conditions) {
    Map<Integer, List<Expr>> groups = new TreeMap<>();
    conditions.stream()
        .flatMap(condition -> Logic.tests(condition).stream())
        .distinct()
        .forEach(test ->
            groups.computeIfAbsent(input(test).orElse(-1), _ -> new ArrayList<>()).add(test));
    Set<List<Expr>> partial = Set.of(conditions);
    for (Map.Entry<Integer, List<Expr>> group : groups.entrySet()) {
      Set<List<Expr>> further = new HashSet<>();
      for (long valuation :
          seen(recording, group.getKey() < 0 ? cycles : recording.all(), group.getValue())) {
        Map<Expr, Expr> values = constants(group.getValue(), valuation);
        partial.forEach(
            some -> further.add(some.stream().map(each -> each.replace(values)).toList()));
      }
      partial = further;
    }
    Set<Long> found = new TreeSet<>();
    for (List<Expr> values : partial) {
      found.add(
          IntStream.range(0, values.size())
              .mapToLong(bit -> ((Constant) values.get(bit)).value << bit)
              .sum());
    }
    return found;
  }

  static Map<Expr, Expr> constants(List<Expr> tests, long valuation) {
    Map<Expr, Expr> values = new HashMap<>();
    IntStream.range(0, tests.size())
        .forEach(bit -> values.put(tests.get(bit), new Constant(valuation >> bit, 1)));
    return values;
  }

  /** The input port that alone decides a test, if one does. */
  static OptionalInt input(Expr test) {
    List<Expr> leaves =
        test.nodes().stream()
            .filter(
                node -> node.holdsState() || (node.parts.isEmpty() && !(node instanceof Constant)))
            .toList();
    return leaves.size() == 1 && leaves.getFirst() instanceof Pin pin && !pin.output
        ? OptionalInt.of(pin.port)
        : OptionalInt.empty();
  }
}
