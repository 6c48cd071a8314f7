package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Tap;
import fsmith.model.Operator;
import fsmith.model.Term;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A delay line as one signal.
 *
 * @param downwards whether new values come in at the top
 */
record ShiftRegister(Tap deepest, Term.Signal signal, boolean downwards) {
  /** The deepest stage of each line among some expressions. */
  static Collection<Tap> deepest(List<Expr> nodes) {
    Map<Expr, Tap> deepest = new LinkedHashMap<>();
    for (Expr node : nodes) {
      if (node instanceof Tap tap) {
        deepest.merge(tap.line(), tap, (one, other) -> one.depth > other.depth ? one : other);
      }
    }
    return deepest.values();
  }

  /** It shifts in the direction in which its stages stand in the words that are made of them. */
  static ShiftRegister of(Tap deepest, String name, List<Expr> nodes) {
    long trend = 0;
    for (Expr node : nodes) {
      for (int bit = deepest.width; node instanceof Affine map && bit < map.width; bit++) {
        trend +=
            Integer.signum(depth(map, bit, deepest) - depth(map, bit - deepest.width, deepest));
      }
    }
    return new ShiftRegister(
        deepest, Term.Signal.of(name, deepest.depth * deepest.width), trend < 0);
  }

  private static int depth(Affine map, int bit, Tap line) {
    return map.sources(bit).stream()
        .mapToInt(source ->
            source.word() instanceof Tap tap && tap.line().equals(line.line()) ? tap.depth : 0)
        .sum();
  }

  private int low(int depth) {
    return deepest.width * (downwards ? deepest.depth - depth : depth - 1);
  }

  Term stage(int depth) {
    return signal.bits(low(depth) + deepest.width - 1, low(depth));
  }

  Term.Literal reset() {
    BigInteger value = BigInteger.ZERO;
    for (int depth = 1; depth <= deepest.depth; depth++) {
      value =
          value.or(
              TermLowering.literal(deepest.stage(depth).initial(), deepest.width, Term.Radix.HEX)
                  .value()
                  .shiftLeft(low(depth)));
    }
    return new Term.Literal(
        value,
        signal.width(),
        signal.width() == 1
            ? Term.Radix.BINARY
            : value.signum() == 0 ? Term.Radix.DECIMAL : Term.Radix.HEX);
  }

  Term shifted(Term source) {
    int kept = signal.width() - deepest.width;
    if (kept == 0) {
      return source;
    }
    return downwards
        ? Operator.CONCATENATE.of(source, signal.bits(signal.width() - 1, deepest.width))
        : Operator.CONCATENATE.of(signal.bits(kept - 1, 0), source);
  }
}
