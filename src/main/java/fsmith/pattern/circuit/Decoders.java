package fsmith.pattern.circuit;

import fsmith.model.Cube;
import fsmith.model.Expression.Symbol;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Regions;
import fsmith.model.Search;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Tells whether the symbol of some lane and some cycles ago is in a class. All patterns share these
 * bits (Sourdis and Pnevmatikatos, 2004). Each comes from the one a cycle younger where that
 * exists, and otherwise from a shift register of the input.
 */
final class Decoders {
  private record Key(Symbol symbol, int lane, int delay) {}

  /** For more cycles, a counter is smaller than a line of bits. */
  private static final int LONGEST_LINE = 6;

  private static final Pattern FIELD = Pattern.compile("[01]+");

  /** Its own share of the cells. */
  double cells;

  private final Gates gates;
  private final Signal input;
  private final int width;
  private final int lanes;
  private final Style style;
  private final Cube blank;
  private final List<Signal> past = new ArrayList<>();
  private final Map<Key, Term> known = new HashMap<>();
  private final Map<Symbol, Boolean> whole = new HashMap<>();
  private final Map<Integer, Term> ages = new HashMap<>();

  /**
   * Makes each decoder when it is first asked for.
   *
   * @param blank the symbol with which reset fills the shift register
   */
  Decoders(Gates gates, Search search, Style style, Cube blank) {
    this.gates = gates;
    this.style = style;
    this.blank = blank;
    input = Signal.of(search.wired().inputs().ports().getFirst());
    width = search.symbol().width();
    lanes = search.options().lanes();
    past.add(input);
  }

  /** Whether every code is in a class. */
  boolean isAny(Symbol symbol) {
    return whole.computeIfAbsent(
        symbol, _ -> Regions.outside(Cube.free(width), symbol.values()).isEmpty());
  }

  /** Whether a class has what stands in for the symbols before reset. */
  boolean takesBlank(Symbol symbol) {
    return symbol.values().stream().anyMatch(value -> value.contains(blank));
  }

  Term of(Symbol symbol, int lane, int delay) {
    Key key = new Key(symbol, lane, delay);
    Term bit = known.get(key);
    if (bit == null) {
      double others = gates.cells - cells;
      if (isAny(symbol)) {
        bit = Literal.TRUE;
      } else if (delay == 0 && style.halves() && hasHalves(symbol)) {
        bit =
            Term.and(
                gates.wire("high", half(symbol, true, input, lane)),
                gates.wire("low", half(symbol, false, input, lane)));
      } else if (delay == 0 || width == 1) {
        bit =
            gates.wire(
                name(symbol) + (lanes > 1 ? "_lane" + lane : ""), test(symbol, past(delay), lane));
      } else if (delay == 1 || style.banks().contains(delay - 1)) {
        bit = gates.delayed("decoded", of(symbol, lane, delay - 1));
      } else {
        bit = gates.delayed("decoded", registered(symbol, past(delay - 1), lane));
      }
      known.put(key, bit);
      cells = gates.cells - others;
    }
    return bit;
  }

  private String name(Symbol symbol) {
    Cube first = symbol.values().getFirst();
    if (width > Long.SIZE) {
      return "in_class";
    }
    String lowest = first.value().toString(16);
    return symbol.values().size() == 1 && first.isConcrete()
        ? "is_" + lowest
        : "in_" + lowest + "_" + symbol.values().getLast().filled('1').value().toString(16);
  }

  /** A test for a flip-flop, whose table can take the low bits while the high ones clear it. */
  private Term registered(Symbol symbol, Signal word, int lane) {
    return gates.clears && hasHalves(symbol)
        ? gates.clearedUnless(
            gates.wire("high", half(symbol, true, word, lane)), half(symbol, false, word, lane))
        : test(symbol, word, lane);
  }

  /** Whether a class is one value, of more bits than a table has inputs. */
  private boolean hasHalves(Symbol symbol) {
    return width > Gates.INPUTS
        && symbol.values().size() == 1
        && symbol.values().getFirst().freeBits() < width - Gates.INPUTS;
  }

  /** The test of as many low bits as a table has inputs, or of the others. */
  private Term half(Symbol symbol, boolean upper, Signal word, int lane) {
    Cube value = symbol.values().getFirst();
    int high = width - Gates.INPUTS;
    List<Cube> fields =
        upper
            ? List.of(value.slice(0, high), Cube.free(Gates.INPUTS))
            : List.of(Cube.free(high), value.slice(high, Gates.INPUTS));
    return among(List.of(Cube.join(fields)), word, lane);
  }

  private Signal past(int delay) {
    while (past.size() <= delay) {
      Signal stage = gates.scope.signal(input.name() + "_" + past.size() + "_q", input.width());
      Literal reset =
          new Literal(
              Cube.join(Collections.nCopies(lanes, blank)).value(), input.width(), Term.Radix.HEX);
      gates.register(
          stage,
          reset,
          past.getLast(),
          past.size() == 1
              ? "holds the input of the last cycle, and the next ones those before"
              : "");
      past.add(stage);
    }
    return past.get(delay);
  }

  private Term test(Symbol symbol, Signal word, int lane) {
    List<Cube> others = Regions.outside(Cube.free(width), symbol.values());
    return others.size() < symbol.values().size()
        ? Term.not(among(others, word, lane))
        : among(symbol.values(), word, lane);
  }

  private Term among(List<Cube> values, Signal word, int lane) {
    List<Term> tests = new ArrayList<>();
    for (Cube value : values) {
      List<Term> fields = new ArrayList<>();
      for (MatchResult field : FIELD.matcher(value.toString()).results().toList()) {
        Term bits =
            word.bits((lane + 1) * width - 1 - field.start(), (lane + 1) * width - field.end());
        Literal wanted =
            new Literal(new BigInteger(field.group(), 2), bits.width(), Term.Radix.HEX);
        fields.add(
            bits.width() > 1
                ? Operator.EQUAL.of(bits, wanted)
                : field.group().equals("1") ? bits : Term.not(bits));
      }
      tests.add(Term.and(fields));
    }
    return Term.or(tests);
  }

  /** Whether reset is at least so many cycles past. */
  Term isFilled(int delay) {
    Term filled = delay == 0 ? Literal.TRUE : ages.get(delay);
    if (filled == null && delay <= LONGEST_LINE) {
      filled = gates.delayed("filled", isFilled(delay - 1));
    } else if (filled == null) {
      // It starts so far below a power of two, and its top bit stops it.
      int bits = Port.bitsFor(delay) + 1;
      Signal age = gates.signal("age", "_q", bits);
      filled = age.bits(bits - 1, bits - 1);
      Term next =
          Operator.MUX.of(
              Term.not(filled), Operator.ADD.of(age, Literal.of(1, bits, Term.Radix.DECIMAL)), age);
      gates.register(
          age,
          Literal.of((1L << (bits - 1)) - delay, bits, Term.Radix.DECIMAL),
          next,
          "counts the first " + delay + " cycles after reset");
    }
    ages.put(delay, filled);
    return filled;
  }
}
