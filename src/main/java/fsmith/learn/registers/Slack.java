package fsmith.learn.registers;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** How far a constant in a comparison can be lowered and raised with all outputs staying right. */
public record Slack(long lower, long higher) {
  private static final long FURTHEST = 1L << 30;

  /** {@code change} gives the replacements that put another test in the place of this one. */
  public static Slack of(Hypothesis hypothesis, Expr test, Function<Expr, Map<Expr, Expr>> change) {
    Constant limit = (Constant) test.parts.getLast();
    LongPredicate fits =
        shift ->
            new Constant(limit.value + shift, limit.width).value == limit.value + shift
                && hypothesis.replace(change.apply(moved(test, shift))).errors().isEmpty();
    return new Slack(furthest(shift -> fits.test(-shift)), furthest(fits));
  }

  private static Expr moved(Expr test, long shift) {
    Constant limit = (Constant) test.parts.getLast();
    return test.with(
        List.of(test.parts.getFirst(), new Constant(limit.value + shift, limit.width)));
  }

  /** The greatest shift that fits, by doubling and then bisection. */
  private static long furthest(LongPredicate fits) {
    long step = 1;
    while (step < FURTHEST && fits.test(step)) {
      step *= 2;
    }
    long found = step / 2;
    for (step /= 4; step > 0; step /= 2) {
      found += fits.test(found + step) ? step : 0;
    }
    return found;
  }

  /** The tests for being below a constant. */
  public static List<Expr> limits(Hypothesis hypothesis) {
    return hypothesis.nodes().stream()
        .filter(node ->
            !node.readsSelf && Logic.is(Op.LESS, node) && node.parts.getLast() instanceof Constant)
        .toList();
  }

  /**
   * The same with each limit on a port next to the commoner of the two values that bound it. A
   * value that the examples have often is likelier to be special than one that they have by chance.
   */
  static Hypothesis tightened(Hypothesis given) {
    Hypothesis hypothesis = given;
    for (Expr test : limits(given)) {
      if (test.parts.getFirst() instanceof Pin word) {
        Slack slack = of(hypothesis, test, other -> Map.of(test, other));
        long limit = ((Constant) test.parts.getLast()).value;
        int below = given.recording().bits(Logic.equal(word, limit - slack.lower - 1)).count();
        int above = given.recording().bits(Logic.equal(word, limit + slack.higher)).count();
        hypothesis =
            hypothesis.replace(
                Map.of(test, moved(test, below > above ? -slack.lower : slack.higher)));
      }
    }
    return hypothesis;
  }
}
