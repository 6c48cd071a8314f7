package fsmith.pattern.circuit;

import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import fsmith.model.Expression.Symbol;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Builds any expression with a flip-flop for each position (Sidhu and Prasanna, 2001), unrolled for
 * the lanes, and with a counter for a long repeat of one class. A state is a list with a bit for
 * each lane, first with no errors and then with at most each further number of them.
 */
final class Positions {
  /** The most positions, as nested repeats multiply when they are unrolled. */
  static final int MOST = 4_000_000;

  /**
   * A counter takes about so many cells beyond those of its bits, and each further lane so many for
   * a bit.
   */
  private static final int COUNTER_CELLS = 4;

  private static final int CELLS_PER_LANE_BIT = 6;

  private final Gates gates;
  private final Decoders decoders;
  private final Lanes lanes;
  private final int lag;
  private final int size;

  Positions(Gates gates, Decoders decoders, Lanes lanes, int lag) {
    this.gates = gates;
    this.decoders = decoders;
    this.lanes = lanes;
    this.lag = lag;
    size = lanes.count * (lanes.errors + 1);
  }

  private List<Term> each(IntFunction<Term> bit) {
    return IntStream.range(0, size).mapToObj(bit).toList();
  }

  private List<Term> or(List<Term> one, List<Term> other) {
    return each(at -> Term.or(one.get(at), other.get(at)));
  }

  private List<Term> shared(List<Term> state) {
    return each(at -> gates.wire("reached", state.get(at)));
  }

  /** Where a match may start. */
  List<Term> anywhere() {
    return each(_ -> decoders.isFilled(lag));
  }

  /** Where something may start that follows what ends in a state. */
  List<Term> after(List<Term> ends) {
    return IntStream.rangeClosed(0, lanes.errors)
        .boxed()
        .flatMap(errors ->
            lanes.previous(ends.subList(errors * lanes.count, (errors + 1) * lanes.count)).stream())
        .toList();
  }

  /** Where an expression ends with at least one symbol, given where it may start. */
  List<Term> ends(Expression expression, List<Term> starts) {
    return switch (expression) {
      case Symbol symbol ->
          each(at ->
              Term.or(
                  Term.and(starts.get(at), test(symbol, at)),
                  at < lanes.count ? Literal.FALSE : starts.get(at - lanes.count)));
      case Expression.Reset _ -> each(_ -> Literal.FALSE);
      case Expression.Choice choice -> {
        List<Term> common = shared(starts);
        List<List<Term>> options = choice.parts().stream().map(part -> ends(part, common)).toList();
        yield each(at -> gates.any(options.stream().map(option -> option.get(at)).toList()));
      }
      case Expression.Sequence sequence -> ends(sequence.parts(), starts);
      case Repeat repeat -> repeated(repeat, starts);
    };
  }

  private Term test(Symbol symbol, int at) {
    return decoders.of(symbol, at % lanes.count, lag);
  }

  private List<Term> ends(List<Expression> parts, List<Term> starts) {
    List<Term> ends = each(_ -> Literal.FALSE);
    List<Term> unmoved = starts;
    for (Expression part : parts) {
      List<Term> before = part.matchesEmpty() ? shared(ends) : ends;
      List<Term> own = ends(part, or(unmoved, after(before)));
      ends = isOptional(part) ? or(before, own) : own;
      List<Term> open = unmoved;
      unmoved =
          isOptional(part)
              ? open
              : each(at ->
                  part.matchesEmpty()
                      ? Term.and(open.get(at), lanes.isFirst(at % lanes.count))
                      : Literal.FALSE);
    }
    return ends;
  }

  /** Whether it matches no symbols anywhere, and not just at reset. */
  static boolean isOptional(Expression expression) {
    return switch (expression) {
      case Symbol _, Expression.Reset _ -> false;
      case Expression.Choice choice -> choice.parts().stream().anyMatch(Positions::isOptional);
      case Expression.Sequence sequence ->
          sequence.parts().stream().allMatch(Positions::isOptional);
      case Repeat repeat -> repeat.least() == 0 || isOptional(repeat.body());
    };
  }

  /** About how many positions an expression has once its repeats are written out. */
  static long count(Expression expression) {
    long inner =
        expression instanceof Symbol
            ? 1
            : expression.parts().stream().mapToLong(Positions::count).sum();
    if (expression instanceof Repeat repeat) {
      inner *= repeat.most() == Expression.ENDLESS ? Math.max(1, repeat.least()) : repeat.most();
    }
    return Math.min(MOST + 1L, inner);
  }

  /** Whether a counter up to some number is smaller than as many positions. */
  static boolean isCounted(int number, Lanes lanes) {
    int bits = Port.bitsFor(number + 1);
    return lanes.errors == 0
        && number > COUNTER_CELLS + bits * (lanes.count == 1 ? 1.5 : CELLS_PER_LANE_BIT);
  }

  private List<Term> repeated(Repeat repeat, List<Term> starts) {
    Expression body = repeat.body();
    boolean endless = repeat.most() == Expression.ENDLESS;
    if (body instanceof Symbol symbol && endless && isCounted(repeat.least(), lanes)) {
      return atLeast(symbol, repeat.least(), starts);
    } else if (body instanceof Symbol symbol
        && !endless
        && repeat.least() <= 1
        && isCounted(repeat.most(), lanes)) {
      return atMost(symbol, repeat.most(), starts);
    } else if (endless && repeat.least() <= 1) {
      List<Term> ends = each(_ -> gates.signal("loop", "", 1));
      List<Term> values = ends(body, or(starts, after(ends)));
      IntStream.range(0, size).forEach(at -> gates.drive((Signal) ends.get(at), values.get(at)));
      return ends;
    }
    int copies = Math.max(0, repeat.least() - 1);
    List<Expression> parts = new ArrayList<>(Collections.nCopies(copies, body));
    if (endless || (copies > 0 && repeat.most() > repeat.least())) {
      parts.add(Rows.repeat(body, 1, endless ? Expression.ENDLESS : repeat.most() - copies));
    } else if (repeat.least() <= 1 && !body.matchesEmpty()) {
      return upTo(body, repeat.most(), starts);
    } else {
      parts.addAll(Collections.nCopies(repeat.least() - copies, body));
      parts.addAll(
          Collections.nCopies(
              repeat.most() - repeat.least(),
              new Expression.Choice(List.of(body, new Expression.Sequence(List.of())))));
    }
    return ends(parts, starts);
  }

  /** A chain of copies, at each of which the repeat may end. */
  private List<Term> upTo(Expression body, int most, List<Term> starts) {
    List<List<Term>> copies = new ArrayList<>();
    while (copies.size() < most) {
      copies.add(shared(ends(body, copies.isEmpty() ? starts : after(copies.getLast()))));
    }
    return each(at -> gates.any(copies.stream().map(copy -> copy.get(at)).toList()));
  }

  /** A count from the oldest start. A flag keeps that it has reached its limit, so it may wrap. */
  private List<Term> atLeast(Symbol symbol, int least, List<Term> starts) {
    int bits = Port.bitsFor(least);
    List<Term> running = ends(Rows.repeat(symbol, 1, Expression.ENDLESS), starts);
    List<Term> reached = each(_ -> gates.signal("reached", "", 1));
    List<Term> was = after(reached);
    List<Term> full = new ArrayList<>();
    lanes.carried(
        "run",
        bits,
        "counts the symbols of a repeat, up to " + least,
        (lane, count) -> {
          full.add(Operator.EQUAL.of(count, Literal.of(least - 1, bits, Term.Radix.DECIMAL)));
          return Operator.MUX.of(
              running.get(lane),
              Operator.ADD.of(count, Literal.of(1, bits, Term.Radix.DECIMAL)),
              Literal.of(0, bits, Term.Radix.DECIMAL));
        });
    IntStream.range(0, size)
        .forEach(at ->
            gates.drive(
                (Signal) reached.get(at),
                Term.and(running.get(at), Term.or(was.get(at), full.get(at)))));
    return reached;
  }

  /** A count of the symbols that may still follow the newest start. */
  private List<Term> atMost(Symbol symbol, int most, List<Term> starts) {
    int bits = Port.bitsFor(most);
    Literal zero = Literal.of(0, bits, Term.Radix.DECIMAL);
    List<Term> ends = new ArrayList<>();
    lanes.carried(
        "left",
        bits,
        "counts down the " + most + " symbols that a repeat may have",
        (lane, count) -> {
          Term start = gates.wire("reached", starts.get(lane));
          ends.add(
              gates.wire(
                  "reached",
                  Term.and(test(symbol, lane), Term.or(start, Operator.UNEQUAL.of(count, zero)))));
          Term fewer = Operator.SUBTRACT.of(count, Literal.of(1, bits, Term.Radix.DECIMAL));
          return Operator.MUX.of(
              Term.not(ends.getLast()),
              zero,
              Operator.MUX.of(start, Literal.of(most - 1, bits, Term.Radix.DECIMAL), fewer));
        });
    return ends;
  }

  /**
   * A row of bits of which only one match can be under way, as a counter of its progress and a
   * table of the bit that is due.
   */
  List<Term> progress(List<Symbol> row, Term start) {
    int bits = Port.bitsFor(row.size());
    BigInteger due = BigInteger.ZERO;
    for (Symbol symbol : row.reversed()) {
      due = due.shiftLeft(1).or(symbol.values().getFirst().value());
    }
    Literal table = new Literal(due, row.size(), Term.Radix.BINARY);
    Literal zero = Literal.of(0, bits, Term.Radix.DECIMAL);
    Term high = test(new Symbol(List.of(Cube.of(1, 1))), 0);
    Signal going = gates.signal("going", "", 1);
    Term was = gates.delayed(going);
    List<Term> ends = new ArrayList<>();
    lanes.carried(
        "progress",
        bits,
        "counts the bits of the one match that is under way",
        (_, count) -> {
          Signal rest = (Signal) gates.wire("due", Operator.SHIFT_RIGHT.of(table, count));
          Term hit =
              gates.wire(
                  "hit", Term.and(Term.or(start, was), Operator.EQUAL.of(rest.bits(0, 0), high)));
          Term last =
              gates.wire(
                  "last",
                  Operator.EQUAL.of(count, Literal.of(row.size() - 1, bits, Term.Radix.DECIMAL)));
          gates.drive(going, Term.and(hit, Term.not(last)));
          gates.cells += row.size() / 10.0;
          ends.add(Term.and(hit, last));
          return Operator.MUX.of(
              going, Operator.ADD.of(count, Literal.of(1, bits, Term.Radix.DECIMAL)), zero);
        });
    return ends;
  }
}
