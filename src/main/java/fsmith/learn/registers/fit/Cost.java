package fsmith.learn.registers.fit;

import fsmith.learn.DescriptionLength;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The description length of expressions, in bits. A part that occurs twice is described once. Logic
 * cells are charged too, so that of two equally simple circuits the smaller one wins.
 */
public final class Cost {
  /** The bits that name a signal. */
  public static final double REFERENCE = 4;

  /** A flip-flop and a lookup table. */
  private static final double CELLS_PER_COUNTED_BIT = 2;

  /** Each test of a count that never restarts costs so much more, as it can merely date a cycle. */
  private static final double UPTIME = 25;

  /** A test of a remainder costs so much more, as it holds in many cycles that no example shows. */
  private static final double PHASE = 3;

  /**
   * A count that an output lets run and nothing restarts costs so much more, as designers restart
   * it.
   */
  private static final double ADRIFT = 25;

  /** The cost of a prescaler on a count that does more than step by one and load constants. */
  public static final double UNBUILDABLE = 1e9;

  private final Set<Expr> paid;
  private final Set<Expr> prescaled = new HashSet<>();
  private final Set<Expr> seen = new HashSet<>();
  private final Map<Expr, Double> widths = new LinkedHashMap<>();
  private double bits;

  private Cost(Set<Expr> paid) {
    this.paid = paid;
  }

  public static double of(Collection<? extends Expr> roots) {
    return beyond(roots, Set.of());
  }

  /** What some expressions add to others that are paid for. */
  public static double beyond(Collection<? extends Expr> roots, Set<Expr> paid) {
    Cost cost = new Cost(paid);
    roots.forEach(cost::add);
    for (double width : cost.widths.values()) {
      cost.bits += Expr.CELL * CELLS_PER_COUNTED_BIT * width;
    }
    return cost.bits;
  }

  private void add(Expr expr) {
    if (expr instanceof Constant) {
      bits += expr.description();
    } else if (Logic.is(Op.NOT, expr)) {
      add(expr.parts.getFirst());
    } else if (expr.parts.isEmpty()) {
      bits += REFERENCE + expr.description();
    } else if (paid.contains(expr) || !seen.add(expr)) {
      bits += REFERENCE;
    } else if (expr instanceof Tap tap && tap.depth > 1) {
      bits += Expr.CELL * tap.width;
      add(tap.stage(tap.depth - 1));
      bits -= tap.depth > 2 ? 0 : REFERENCE / 2;
    } else {
      bits += expr.description() + Expr.CELL * (expr instanceof Tap ? expr.width : expr.cells());
      expr.parts.forEach(this::add);
      if (Logic.is(Op.REMAINDER, expr) || Logic.is(Op.QUOTIENT, expr)) {
        prescale((Apply) expr);
      } else if (expr instanceof Apply test && test.right() instanceof Constant limit) {
        widen(test.left(), limit.value);
      } else if (expr instanceof Register register && register.isCount()) {
        Arrays.stream(register.ownThresholds()).forEach(limit -> widen(register, limit));
        register.rules.stream()
            .filter(rule -> !(rule.operand() instanceof Constant))
            .forEach(rule -> widths.merge(register, (double) rule.operand().width, Math::max));
      }
    }
  }

  /** A count is as wide as the largest constant that it or its quotient meets. */
  private void widen(Expr word, long limit) {
    Expr count = word instanceof Register || !Logic.isCount(word) ? word : word.parts.getFirst();
    if (Logic.is(Op.REMAINDER, word)) {
      bits += PHASE;
    } else if (count instanceof Register own && own.isCount()) {
      bits += isUptime(own) ? UPTIME : 0;
      long scale = Logic.is(Op.QUOTIENT, word) ? ((Constant) word.parts.getLast()).value : 1;
      if (!paid.contains(count)) {
        widths.merge(count, DescriptionLength.log2(2.0 + Math.abs(scale * limit)), Math::max);
      }
    }
  }

  private static boolean isUptime(Register count) {
    return count.rules.size() == 1;
  }

  /** A prescaler takes bits from its count, or is a count of its own if that is never tested. */
  private void prescale(Apply divided) {
    Expr count = divided.left();
    bits += count instanceof Register register && register.isPlainCount() ? 0 : UNBUILDABLE;
    if (count instanceof Register free
        && free.rules.size() == 1
        && !paid.contains(count)
        && !prescaled.contains(count)) {
      bits +=
          Logic.tests(free.rules.getFirst().guard()).stream()
                  .anyMatch(test -> test instanceof Pin pin && pin.output)
              ? ADRIFT
              : 0;
    }
    if (divided.op == Op.REMAINDER && !paid.contains(count)) {
      Expr key = prescaled.add(count) ? count : divided;
      widths.merge(key, Constant.bitsOf(((Constant) divided.right()).value - 1) - 1, Math::max);
    }
  }
}
