package fsmith.learn.registers.lower;

import fsmith.learn.registers.Hypothesis;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Bounds a count for hardware. One that runs past its thresholds in the examples stops there, if
 * the outputs stay exact. One that never does is taken to be kept in range by the rest of the
 * circuit.
 */
final class Narrowing {
  /** A count whose values, less {@code low}, fit a width, or whose lowest bits alone matter. */
  record Bounded(Register count, long low, long high, boolean wraps) {
    int width() {
      return Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(high - low));
    }
  }

  /** A constant from here on stands for a count that is saturated. */
  private static final long FAR = 1L << 31;

  private final Hypothesis hypothesis;
  private final Register original;

  // The least and the greatest value that some test tells from those beyond it.
  private long bottom = Long.MAX_VALUE;
  private long top = Long.MIN_VALUE;

  // The greatest value of the bits that are read as a word, and of the words that it loads.
  private long sliced;
  private long loaded;

  private Narrowing(Hypothesis hypothesis, Register count) {
    this.hypothesis = hypothesis;
    this.original = count;
    hypothesis.nodes().forEach(node -> note(node, count));
    Expr.nodes(count.parts, part -> part.readsSelf).forEach(node -> note(node, count.self()));
    for (Register.Rule rule : count.rules) {
      loaded |= rule.operand() instanceof Constant ? 0 : Expr.mask(rule.operand().width);
    }
  }

  static Bounded of(Hypothesis hypothesis, Register count) {
    return new Narrowing(hypothesis, count).bounded();
  }

  private void note(Expr node, Expr word) {
    if (node instanceof Slice slice && slice.word().equals(word)) {
      sliced |= Expr.mask(Math.min(Long.SIZE - 2, slice.low + slice.width));
    } else if (node instanceof Apply test && test.op.isComparison()) {
      for (Expr side : test.parts) {
        Expr other = side.equals(test.left()) ? test.right() : test.left();
        if (side.equals(word) && other instanceof Constant limit) {
          top = Math.max(top, limit.value - (test.op == Op.LESS ? 1 : 0));
          bottom = Math.min(bottom, limit.value);
        } else if (Logic.operands(Op.ADD, side).getFirst().equals(word)) {
          top = Math.max(top, other.width < Register.COUNT ? Expr.mask(other.width) : FAR);
          bottom = Math.min(bottom, 0);
        }
      }
    }
  }

  private Bounded bounded() {
    if (top == Long.MIN_VALUE) {
      return new Bounded(original, 0, Math.max(1, sliced), true);
    }
    long highest = Math.max(Math.max(top, loaded), sliced);
    if (loaded > 0 && bottom >= 0 && stays(original, -1, highest) && !stays(original, 0, highest)) {
      // A length that is counted down to -1 is not looked at until it is loaded again.
      Bounded wrapped = new Bounded(original, 0, highest, true);
      if (isExact(Logic.resized(Logic.resized(original, wrapped.width()), Register.COUNT))) {
        return wrapped;
      }
    }
    Register count = original;
    if (!stays(count, -FAR, highest)) {
      count = stopped(count, highest, 1);
    }
    long lowest = Math.min(bottom, 0);
    if (!stays(count, lowest, 2 * Register.SATURATED)) {
      count = stopped(count, lowest, -1);
    }
    long low = 0;
    while (!stays(count, low, 2 * Register.SATURATED)) {
      low = low > lowest ? lowest : low == lowest ? low - 1 : 2 * low;
    }
    long high = Math.max(top, loaded);
    for (int widened = 0; !stays(count, low, high); widened++) {
      high = widened == 0 ? high + 1 : low + 2 * Long.highestOneBit(high - low + 1) - 1;
    }
    if (high > highest + 1) {
      // It had to go on past its thresholds, and might go further than in the examples.
      Register stopping = stopping(count.withStepsFirst(), high, 1);
      count = isExact(stopping) ? stopping : count;
    }
    return new Bounded(count, low, Math.max(high, low + 1), false);
  }

  /** The count that stops at a limit or just past it, unless it must go on or never does. */
  private Register stopped(Register count, long limit, int direction) {
    long past = limit + direction;
    boolean unbounded =
        !(direction > 0 ? stays(count, -FAR, past) : stays(count, past, 2 * Register.SATURATED));
    return Stream.of(count, count.withStepsFirst())
        .filter(_ -> unbounded)
        .distinct()
        .flatMap(form -> Stream.of(limit, past).map(stop -> stopping(form, stop, direction)))
        .filter(this::isExact)
        .findFirst()
        .orElse(count);
  }

  private static Register stopping(Register count, long stop, int direction) {
    List<Register.Rule> steps =
        count.rules.stream().filter(rule -> weight(rule) * direction > 0).toList();
    boolean single = steps.size() == 1 && weight(steps.getFirst()) == direction;
    Expr room =
        single
            ? Logic.not(Logic.equal(count.self(), stop))
            : direction > 0
                ? Logic.less(count.self(), stop)
                : Logic.not(Logic.less(count.self(), stop + 1));
    List<Register.Rule> rules = new ArrayList<>();
    for (Register.Rule rule : count.rules) {
      boolean beyond =
          rule.op() == Op.LOAD
              && rule.operand() instanceof Constant value
              && (value.value - stop) * direction > 0;
      rules.add(
          steps.contains(rule)
              ? rule.when(Logic.and(rule.guard(), room))
              : beyond ? Register.Rule.load(rule.guard(), stop, count.width) : rule);
    }
    return count
        .withRules(rules)
        .from((count.initial - stop) * direction > 0 ? stop : count.initial);
  }

  private static long weight(Register.Rule rule) {
    return rule.isStep() ? ((Constant) rule.operand()).value : 0;
  }

  private boolean isExact(Expr replacement) {
    Map<Expr, Expr> changes = new HashMap<>(Map.of(original, replacement));
    // A prescaler is a register of its own, and goes on.
    hypothesis.nodes().stream()
        .filter(node -> Logic.is(Op.REMAINDER, node))
        .forEach(node -> changes.put(node, node));
    return hypothesis.replace(changes).errors().isEmpty();
  }

  private boolean stays(Register count, long low, long high) {
    Recording recording = hypothesis.recording();
    return recording.bits(Logic.less(count, low)).isEmpty()
        && recording.bits(Logic.less(count, high + 1)).count() == recording.length();
  }
}
