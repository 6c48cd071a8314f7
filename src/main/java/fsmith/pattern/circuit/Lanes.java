package fsmith.pattern.circuit;

import fsmith.model.Operator;
import fsmith.model.Search;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Carries one output's state from each symbol to the next: across the lanes of a cycle, and through
 * a register to the next cycle. A lane without a symbol passes it on, and a match that may not
 * overlap clears it.
 */
final class Lanes {
  final int count;
  final int errors;
  private final Gates gates;
  private final List<Term> kept;
  private final List<Term> cleared;
  private final Map<List<Term>, List<Term>> known = new HashMap<>();
  private List<Term> started = List.of();

  /** {@code cleared} has for each lane whether the state is forgotten after it. */
  Lanes(Gates gates, Search search, List<Term> cleared) {
    this.gates = gates;
    this.cleared = cleared;
    count = search.options().lanes();
    errors = search.options().errors();
    Signal mask = Signal.of(search.wired().inputs().ports().getLast());
    kept =
        IntStream.range(0, count)
            .mapToObj(lane -> search.options().masked() ? mask.bits(lane, lane) : Literal.TRUE)
            .toList();
  }

  /** Whether a lane has a symbol. */
  Term isKept(int lane) {
    return kept.get(lane);
  }

  /** Whether each lane has a symbol, and nothing is forgotten. */
  boolean arePlain() {
    return kept.getFirst().equals(Literal.TRUE) && cleared.getFirst().equals(Literal.FALSE);
  }

  /** For each lane, the bit that the last symbol before it has. */
  List<Term> previous(List<Term> bits) {
    if (bits.stream().allMatch(Literal.FALSE::equals)) {
      return bits;
    }
    return known.computeIfAbsent(
        bits,
        _ ->
            shifted(
                IntStream.range(0, count)
                    .mapToObj(lane -> Term.and(bits.get(lane), Term.not(cleared.get(lane))))
                    .toList()));
  }

  private List<Term> shifted(List<Term> bits) {
    List<Term> before = new ArrayList<>();
    if (kept.getFirst().equals(Literal.TRUE)) {
      before.add(gates.delayed(bits.getLast()));
      bits.subList(0, count - 1).forEach(bit -> before.add(gates.wire("reached", bit)));
      return before;
    }
    Signal last = gates.signal("carried", "", 1);
    before.add(gates.delayed(last));
    for (int lane = 0; lane < count; lane++) {
      before.add(
          gates.wire("reached", Operator.MUX.of(kept.get(lane), bits.get(lane), before.getLast())));
    }
    gates.drive(last, before.removeLast());
    return before;
  }

  /** Whether no symbol has come before a lane since reset. */
  Term isFirst(int lane) {
    started = started.isEmpty() ? shifted(Collections.nCopies(count, Literal.TRUE)) : started;
    return Term.not(started.get(lane));
  }

  /** A word that starts at 0, and that a step changes at each symbol, given its lane. */
  void carried(String job, int width, String remark, BiFunction<Integer, Term, Term> step) {
    Signal register = gates.signal(job, "_q", width);
    Literal zero = Literal.of(0, width, Term.Radix.DECIMAL);
    Term value = register;
    for (int lane = 0; lane < count; lane++) {
      Term before = gates.wire(job, value);
      value = step.apply(lane, before);
      value =
          cleared.get(lane).equals(Literal.FALSE)
              ? value
              : Operator.MUX.of(cleared.get(lane), zero, value);
      value =
          kept.get(lane).equals(Literal.TRUE)
              ? value
              : Operator.MUX.of(kept.get(lane), value, before);
    }
    gates.register(register, zero, value, remark);
  }
}
