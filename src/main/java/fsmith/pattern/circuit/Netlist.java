package fsmith.pattern.circuit;

import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Symbol;
import fsmith.model.Port;
import fsmith.model.Search;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The detector for some patterns under one {@link Style}. Patterns that end alike share that end.
 */
final class Netlist {
  /** The first parts of a pattern. */
  private record Prefix(List<Expression> parts, String text) {
    Prefix shorter(int by) {
      return new Prefix(parts.subList(0, parts.size() - by), text);
    }
  }

  /**
   * With more patterns, several share a vector of registers, as each vector takes time to print.
   */
  private static final int MOST_VECTORS = 500;

  private static final int LONGEST_REMARK = 200;
  private static final int DEEPEST_SHARED = 64;
  private static final int SHORTEST_PROGRESS = 12;
  private static final int LONGEST_PROGRESS = 1_024;

  final Gates gates;
  private final Search search;
  private final Style style;
  private final Decoders decoders;
  private final Chains chains;
  private final int patternsPerVector;
  private int patterns;

  Netlist(Search search, List<Search.Alternative> branches, Style style, Cube blank) {
    this.search = search;
    this.style = style;
    gates = new Gates(search.wired(), style.clears());
    decoders = new Decoders(gates, search, style, blank);
    chains = new Chains(gates, decoders, style, search.options().lanes());
    patternsPerVector = Math.ceilDiv(branches.size(), MOST_VECTORS);
    Map<Integer, List<Search.Alternative>> outputs =
        branches.stream().collect(Collectors.groupingBy(Search.Alternative::output));
    List<Port> ports = search.wired().outputs().ports();
    for (int output = 0; output < ports.size(); output++) {
      addOutput(ports.get(output), outputs.getOrDefault(output, List.of()));
    }
  }

  double decoderCells() {
    return decoders.cells;
  }

  private void addOutput(Port port, List<Search.Alternative> own) {
    int count = search.options().lanes();
    boolean overlapping = search.options().overlapping();
    List<Term> matches =
        IntStream.range(0, count)
            .<Term>mapToObj(
                _ -> overlapping ? Literal.FALSE : gates.signal(port.name() + "_match", "", 1))
            .toList();
    Lanes lanes = new Lanes(gates, search, matches);
    List<Term> ends =
        any(
            own.stream()
                .map(each -> new Prefix(Rows.of(each.expression(), lanes), each.text()))
                .toList(),
            lanes,
            0);
    List<Term> verdicts = new ArrayList<>();
    gates.begin(port.name() + "_late", "");
    for (int lane = 0; lane < count; lane++) {
      Term verdict = Term.and(lanes.isKept(lane), ends.get(lane));
      if (!overlapping) {
        gates.drive((Signal) matches.get(lane), verdict);
        verdict = matches.get(lane);
      }
      verdicts.add(search.options().moore() ? gates.delayed(verdict) : verdict);
    }
    gates.drive(Signal.of(port), Gates.word(verdicts));
  }

  /** For each lane, whether any of some prefixes ends there. */
  private List<Term> any(List<Prefix> prefixes, Lanes lanes, int depth) {
    Map<Object, List<Prefix>> byEnd = new LinkedHashMap<>();
    for (Prefix prefix : prefixes) {
      boolean shares =
          lanes.errors == 0
              && depth < DEEPEST_SHARED
              && prefix.parts.size() > 1
              && prefix.parts.getLast() instanceof Symbol
              && !new Expression.Sequence(prefix.shorter(1).parts).matchesEmpty();
      byEnd
          .computeIfAbsent(shares ? prefix.parts.getLast() : byEnd.size(), _ -> new ArrayList<>())
          .add(prefix);
    }
    List<List<Term>> options = new ArrayList<>();
    for (List<Prefix> group : byEnd.values()) {
      if (group.size() == 1) {
        options.add(alone(group.getFirst(), lanes));
      } else {
        Positions positions = new Positions(gates, decoders, lanes, 0);
        List<Term> earlier =
            any(group.stream().map(prefix -> prefix.shorter(1)).toList(), lanes, depth + 1);
        options.add(positions.ends(group.getFirst().parts.getLast(), positions.after(earlier)));
      }
    }
    return IntStream.range(0, lanes.count)
        .mapToObj(lane -> gates.any(options.stream().map(option -> option.get(lane)).toList()))
        .toList();
  }

  private List<Term> alone(Prefix prefix, Lanes lanes) {
    if (patterns++ % patternsPerVector == 0) {
      gates.begin(
          "match",
          patternsPerVector == 1 && prefix.text.length() <= LONGEST_REMARK ? prefix.text : "");
    }
    List<Expression> parts = prefix.parts;
    if (lanes.arePlain()
        && style.parts() > 0
        && !parts.isEmpty()
        && parts.stream().allMatch(Symbol.class::isInstance)) {
      return new Tallies(gates, decoders, lanes.count, lanes.errors)
          .build(symbols(parts), style.parts());
    }
    Expression whole = new Expression.Sequence(parts);
    if (lanes.arePlain()
        && lanes.errors == 0
        && !whole.matchesEmpty()
        && whole.flattened().stream().noneMatch(Expression.Reset.class::isInstance)) {
      return ends(parts, lanes);
    }
    Positions positions = new Positions(gates, decoders, lanes, 0);
    List<Term> ends = positions.ends(whole, positions.anywhere());
    return ends.subList(ends.size() - lanes.count, ends.size());
  }

  private static List<Symbol> symbols(List<Expression> parts) {
    return parts.stream().map(Symbol.class::cast).toList();
  }

  /**
   * Plans the parts from the last, as each row adds to the lag, and then builds them from the
   * first.
   */
  private List<Term> ends(List<Expression> parts, Lanes lanes) {
    Deque<UnaryOperator<List<Term>>> steps = new ArrayDeque<>();
    int lag = 0;
    for (int end = parts.size(); end > 0; ) {
      int from = end;
      while (from > 0 && end - from < Chains.LONGEST && parts.get(from - 1) instanceof Symbol) {
        from--;
      }
      Positions positions = new Positions(gates, decoders, lanes, lag);
      int unique = progressFrom(parts.subList(0, end), lanes);
      if (unique < end) {
        List<Symbol> rest = symbols(parts.subList(unique, end));
        steps.push(before -> positions.progress(rest, positions.after(before).getFirst()));
        from = unique;
      } else if (from < end) {
        List<Symbol> row = symbols(parts.subList(from, end));
        Chains.Plan plan = chains.plan(row, lag, from == 0);
        steps.push(before -> chains.build(row, plan, before));
        lag = plan.before();
      } else {
        Expression part = parts.get(--from);
        steps.push(before -> {
          List<Term> earlier =
              Positions.isOptional(part)
                  ? before.stream().map(bit -> gates.wire("reached", bit)).toList()
                  : before;
          List<Term> own =
              positions.ends(
                  part, before.isEmpty() ? positions.anywhere() : positions.after(earlier));
          return Positions.isOptional(part)
              ? IntStream.range(0, lanes.count)
                  .mapToObj(lane -> Term.or(earlier.get(lane), own.get(lane)))
                  .toList()
              : own;
        });
      }
      end = from;
    }
    List<Term> ends = List.of();
    for (UnaryOperator<List<Term>> step : steps) {
      ends = step.apply(ends);
    }
    return ends;
  }

  /** Where a counter of progress takes over in a word of bits, or else its length. */
  private int progressFrom(List<Expression> parts, Lanes lanes) {
    boolean suits =
        style.progress()
            && lanes.count == 1
            && search.symbol().width() == 1
            && parts.size() <= LONGEST_PROGRESS
            && parts.stream()
                .allMatch(part -> part instanceof Symbol symbol && !decoders.isAny(symbol));
    int unique = suits ? Rows.uniquePrefix(symbols(parts)) : parts.size();
    return parts.size() - unique >= SHORTEST_PROGRESS ? unique : parts.size();
  }
}
