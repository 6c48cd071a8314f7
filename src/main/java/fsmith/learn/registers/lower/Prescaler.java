package fsmith.learn.registers.lower;

import fsmith.learn.registers.Hypothesis;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Self;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A count that steps by one, built as its remainder by a modulus and a count of that one's turns.
 */
record Prescaler(Register count, long modulus) {
  static Prescaler of(Expr divided) {
    return new Prescaler(
        (Register) divided.parts.getFirst(), ((Constant) divided.parts.getLast()).value);
  }

  Expr remainder() {
    return Logic.remainder(count, modulus);
  }

  /** The rules of the remainder, on the count's own guards. */
  Register low() {
    Self self = count.self();
    boolean natural = Long.bitCount(modulus) == 1;
    Register low = divided(Op.REMAINDER, Constant.TRUE);
    List<Register.Rule> rules = new ArrayList<>(low.rules);
    Expr last = natural ? Constant.FALSE : Logic.equal(self, modulus - 1);
    rules.add(1, Register.Rule.load(Logic.and(rules.getFirst().guard(), last), 0, count.width));
    return low.withRules(rules);
  }

  Register high() {
    return divided(Op.QUOTIENT, Logic.equal(remainder(), modulus - 1));
  }

  private Register divided(Op op, Expr tick) {
    List<Register.Rule> rules = new ArrayList<>();
    for (Register.Rule rule : count.withStepsFirst().rules) {
      Expr guard = rule.guard().bind(count);
      long value = ((Constant) rule.operand()).value;
      rules.add(
          rule.isStep()
              ? rule.when(Logic.and(guard, tick))
              : Register.Rule.load(guard, op.apply(value, modulus, count.width), count.width));
    }
    return count.withRules(rules).from(op.apply(count.initial, modulus, count.width));
  }

  /**
   * The quotient or a comparison of the count with a constant in terms of the two parts, or null.
   */
  @Nullable Expr split(Expr node) {
    if (node.equals(Logic.apply(Op.QUOTIENT, remainder().parts))) {
      return high();
    }
    OptionalLong limit = Logic.threshold(node, count);
    if (limit.isEmpty()) {
      return null;
    }
    long turns = Math.floorDiv(limit.getAsLong(), modulus);
    long rest = Math.floorMod(limit.getAsLong(), modulus);
    if (Logic.is(Op.EQUAL, node)) {
      return Logic.and(Logic.equal(high(), turns), Logic.equal(remainder(), rest));
    }
    Expr within = Logic.and(Logic.equal(high(), turns), Logic.less(remainder(), rest));
    return Logic.or(Logic.less(high(), turns), rest == 0 ? Constant.FALSE : within);
  }

  /** A hypothesis in which the two parts stand for the count. */
  Hypothesis appliedTo(Hypothesis whole) {
    Map<Expr, Expr> changes = new HashMap<>();
    for (Expr node : whole.nodes()) {
      Optional.ofNullable(split(node)).ifPresent(parts -> changes.put(node, parts));
    }
    return whole.replace(changes);
  }
}
