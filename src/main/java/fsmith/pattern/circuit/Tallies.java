package fsmith.pattern.circuit;

import fsmith.model.Expression.Symbol;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds a word that may have errors as a chain of stages, each of which adds its wrong symbols to
 * a count. A chain of one stage is a shift register and a sum, and one stage for each symbol needs
 * no shift register.
 */
record Tallies(Gates gates, Decoders decoders, int lanes, int errors) {
  /** Counts up to this are added by tables of four inputs, and stop there. */
  private static final int SMALL = 3;

  /** For each lane, whether the word ends there. Each stage has one in so many cycles' symbols. */
  List<Term> build(List<Symbol> word, int parts) {
    List<Term> ends = new ArrayList<>();
    for (int lane = 0; lane < lanes; lane++) {
      int oldest = -Math.floorDiv(lane - word.size() + 1, lanes);
      int length = Math.ceilDiv(oldest + 1, parts);
      List<List<Term>> stages = Stream.<List<Term>>generate(ArrayList::new).limit(length).toList();
      for (int distance = 0; distance < word.size(); distance++) {
        int age = -Math.floorDiv(lane - distance, lanes);
        stages
            .get(age % length)
            .add(
                Term.not(
                    decoders.of(
                        word.get(word.size() - 1 - distance),
                        Math.floorMod(lane - distance, lanes),
                        age - age % length)));
      }
      Term count = Literal.of(0, width(), Term.Radix.DECIMAL);
      for (int stage = length - 1; stage >= 0; stage--) {
        Term early =
            stage == oldest % length ? Term.not(decoders.isFilled(oldest - stage)) : Literal.FALSE;
        count = added(stage == length - 1 ? count : delayed(count), stages.get(stage));
        count = early.equals(Literal.FALSE) ? count : Operator.MUX.of(early, full(), count);
      }
      ends.add(
          Operator.AT_MOST.of(
              gates.wire("wrong", count), Literal.of(errors, width(), Term.Radix.DECIMAL)));
    }
    return ends;
  }

  private int width() {
    return Port.bitsFor(Math.max(SMALL, errors + 1) + 1);
  }

  private Literal full() {
    return Literal.of((1L << width()) - 1, width(), Term.Radix.DECIMAL);
  }

  private Term delayed(Term count) {
    Signal register = gates.signal("wrong", "_q", width());
    gates.register(register, full(), count, "");
    return register;
  }

  /** A count with some bits added, which stops at its largest value. */
  private Term added(Term count, List<Term> bits) {
    if (errors >= SMALL) {
      int wide = Port.bitsFor((1 << width()) + bits.size());
      Term sum = Operator.CONCATENATE.of(Literal.zero(wide - width()), count);
      for (Term bit : bits) {
        sum = Operator.ADD.of(sum, Operator.CONCATENATE.of(Literal.zero(wide - 1), bit));
      }
      Signal whole = (Signal) gates.wire("wrong", sum);
      return Operator.MUX.of(
          Operator.UNEQUAL.of(whole.bits(wide - 1, width()), Literal.zero(wide - width())),
          full(),
          whole.bits(width() - 1, 0));
    }
    Deque<List<Term>> counts = new ArrayDeque<>();
    for (int from = 0; from < bits.size(); from += 2) {
      Term one = bits.get(from);
      Term two = from + 1 < bits.size() ? bits.get(from + 1) : Literal.FALSE;
      counts.add(List.of(Operator.XOR.of(one, two), Term.and(one, two)));
    }
    if (count instanceof Signal signal) {
      counts.add(List.of(signal.bits(0, 0), signal.bits(1, 1)));
    }
    while (counts.size() > 1) {
      counts.add(sum(counts.remove(), counts.remove(), bits.size() > 2));
    }
    return Gates.word(counts.remove());
  }

  /** Of two counts of two bits, the lower bit first. */
  private List<Term> sum(List<Term> left, List<Term> right, boolean wired) {
    List<Term> one = left.stream().map(bit -> wired ? gates.wire("wrong", bit) : bit).toList();
    List<Term> two = right.stream().map(bit -> wired ? gates.wire("wrong", bit) : bit).toList();
    Term carry = Term.and(one.getFirst(), two.getFirst());
    Term some = Term.or(one.getLast(), two.getLast());
    return List.of(
        Term.or(
            Operator.XOR.of(one.getFirst(), two.getFirst()),
            Term.and(one.getLast(), two.getLast()),
            Term.and(some, carry)),
        Term.or(some, carry));
  }
}
