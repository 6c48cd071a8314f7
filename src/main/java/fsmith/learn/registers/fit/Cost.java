package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Apply;
import java.util.Arrays;
import java.util.Collection;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import java.util.HashSet;
import java.util.LinkedHashMap;
import fsmith.learn.registers.signal.Logic;
import java.util.Map;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.util.Set;
import fsmith.learn.registers.signal.Tap;
/**
 * The description length of expressions, in bits. A part that occurs twice is described once. Logic
 * cells are charged too, so that of two equally simple circuits the smaller one wins.
 */
public final class Cost {
  /** The bits that name a signal. */
  public static final double REFERENCE = 4;

  /** A flip-flop and a lookup table. */
  private static final double CELLS_PER_COUNTED_BIT = 2;

  private final Set<Expr> paid;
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
      if (expr instanceof Apply test && test.right() instanceof Constant limit) {
        widen(test.left(), limit.value);
      } else if (expr instanceof Register register && register.isCount()) {
        Arrays.stream(register.ownThresholds()).forEach(limit -> widen(register, limit));
      }
    }
  }

  /** A count is as wide as the largest constant that it meets. */
  private void widen(Expr word, long limit) {
    if (word instanceof Register register && register.isCount() && !paid.contains(word)) {
      widths.merge(word, Constant.bitsOf(limit) - 1, Math::max);
    }
  }
}
