package fsmith.learn.registers.lower;

import fsmith.learn.registers.Hypothesis;
import fsmith.learn.registers.fit.GreedyCover;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Self;
import fsmith.learn.registers.signal.Slice;
import fsmith.learn.registers.signal.Table;
import fsmith.learn.registers.signal.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A hypothesis with each register as a {@link Variable} of a fixed width, and a decision list for
 * its next value. Delay lines and memories stay as they are.
 */
final class Netlist {
  /** A hidden register or an output that is one. */
  record Flop(long reset, Expr next) {}

  final Hypothesis hypothesis;
  final SequencedMap<Expr, Flop> flops = new LinkedHashMap<>();

  /** The outputs that are combinational. */
  final SequencedMap<Pin, Expr> logic = new LinkedHashMap<>();

  /** The rules of each variable, from which it gets its name. */
  final Map<Expr, Register> origins = new HashMap<>();

  private final Map<Expr, Expr> translated = new HashMap<>();
  private final Map<Expr, Prescaler> prescalers = new LinkedHashMap<>();
  private final Map<Expr, Narrowing.Bounded> bounds = new HashMap<>();
  private final Deque<Variable> pending = new ArrayDeque<>();

  Netlist(Hypothesis hypothesis) {
    this.hypothesis = hypothesis;
    for (Expr node : hypothesis.nodes()) {
      if (Logic.is(Op.QUOTIENT, node)) {
        prescalers.put(node.parts.getFirst(), Prescaler.of(node));
      } else if (Logic.is(Op.REMAINDER, node)) {
        prescalers.putIfAbsent(node.parts.getFirst(), Prescaler.of(node));
      }
    }
    for (Pin output : hypothesis.outputs()) {
      if (hypothesis.lists().containsKey(output)) {
        logic.put(output, of(hypothesis.list(output)));
      } else {
        long[] firsts = hypothesis.resetValues(output);
        long reset =
            firsts.length == 0
                    || (firsts.length > 1
                        && hypothesis.recording().starts().noneMatch(hypothesis.training()::has))
                ? 0
                : firsts[0];
        flops.put(output, new Flop(reset, of(hypothesis.list(output.next()))));
      }
    }
    while (!pending.isEmpty()) {
      Variable variable = pending.remove();
      flops.put(variable, flop(variable, Objects.requireNonNull(origins.get(variable))));
    }
  }

  /** An expression of the hypothesis, over the variables. */
  Expr of(Expr expr) {
    Expr result = translated.get(expr);
    if (result == null) {
      result = translate(expr);
      translated.put(expr, result);
    }
    return result;
  }

  private Expr translate(Expr expr) {
    if (expr instanceof Apply test
        && test.op.isComparison()
        && expr.parts.stream().anyMatch(Netlist::isNumber)) {
      return comparison(test);
    } else if (expr instanceof Slice slice && isNumber(slice.word())) {
      return Slice.of(number(slice.word(), slice.low + slice.width), slice.low, slice.width);
    } else if (isNumber(expr)) {
      return number(expr, expr.width);
    } else if (expr instanceof Table table) {
      return of(table.asChoice());
    } else if (expr instanceof Register register) {
      return declared(new Variable(register, register.width), register);
    }
    return expr.with(expr.parts.stream().map(this::of).toList());
  }

  /** Whether it is a count, or a count plus a constant. */
  private static boolean isNumber(Expr expr) {
    return Logic.isCount(Logic.operands(Op.ADD, expr).getFirst());
  }

  private Variable declared(Variable variable, Register rules) {
    if (origins.putIfAbsent(variable, rules) == null) {
      pending.add(variable);
    }
    return variable;
  }

  private Narrowing.Bounded bounded(Expr count) {
    Narrowing.Bounded known = bounds.get(count);
    if (known == null) {
      if (Logic.is(Op.REMAINDER, count)) {
        Prescaler prescaler = Prescaler.of(count);
        known = new Narrowing.Bounded(prescaler.low(), 0, prescaler.modulus() - 1, false);
      } else {
        Optional<Prescaler> whole =
            Stream.concat(
                    prescalers.values().stream(),
                    Stream.of(count).filter(each -> each instanceof Apply).map(Prescaler::of))
                .filter(each ->
                    each.high().equals(count)
                        || count.equals(Logic.apply(Op.QUOTIENT, each.remainder().parts)))
                .findFirst();
        known =
            whole.isEmpty()
                ? Narrowing.of(hypothesis, (Register) count)
                : Narrowing.of(whole.get().appliedTo(hypothesis), whole.get().high());
      }
      bounds.put(count, known);
    }
    return known;
  }

  /** The variable of a count, which holds its value less the lowest one. */
  private Variable variable(Expr count) {
    Narrowing.Bounded bounded = bounded(count);
    Expr values = Logic.is(Op.REMAINDER, count) ? count : bounded.count();
    Variable variable =
        new Variable(
            Logic.apply(Op.ADD, values, new Constant(-bounded.low(), count.width)),
            bounded.width());
    bounds.put(variable, bounded);
    return declared(variable, bounded.count());
  }

  private Expr number(Expr expr, int width) {
    if (!isNumber(expr)) {
      return Logic.resized(of(expr), width);
    }
    Expr count = Logic.operands(Op.ADD, expr).getFirst();
    long offset =
        bounded(count).low() + (count.equals(expr) ? 0 : ((Constant) expr.parts.getLast()).value);
    return Logic.apply(Op.ADD, Logic.resized(variable(count), width), new Constant(offset, width));
  }

  private Expr comparison(Apply test) {
    Prescaler prescaler = prescalers.get(test.left());
    Expr parts = prescaler == null ? null : prescaler.split(test);
    if (parts != null) {
      return of(parts);
    } else if (test.right() instanceof Constant limit && Logic.isCount(test.left())) {
      return compared(variable(test.left()), test.op, limit.value);
    }
    int width = 2;
    for (Expr side : test.parts) {
      Expr count = Logic.operands(Op.ADD, side).getFirst();
      width =
          Math.max(
              width,
              isNumber(side) ? variable(count).width + (count.equals(side) ? 0 : 1) : side.width);
    }
    return Logic.apply(test.op, number(test.left(), width), number(test.right(), width));
  }

  /** At either end of a count's range, equality does for an order, and takes less logic. */
  private Expr compared(Variable variable, Op op, long limit) {
    Narrowing.Bounded bounded = bounded(variable);
    long shifted = limit - bounded.low();
    if (limit > bounded.high() || shifted < (op == Op.LESS ? 1 : 0)) {
      return op == Op.LESS && shifted > 0 ? Constant.TRUE : Constant.FALSE;
    } else if (op == Op.EQUAL || shifted == 1) {
      return Logic.equal(variable, op == Op.EQUAL ? shifted : 0);
    }
    return limit == bounded.high() && !bounded.wraps()
        ? Logic.not(Logic.equal(variable, shifted))
        : Logic.less(variable, shifted);
  }

  private Flop flop(Variable variable, Register register) {
    long low = register.isCount() ? bounded(variable).low() : 0;
    Expr next = variable;
    List<Register.Rule> steps = new ArrayList<>();
    for (int index = 0; index < register.rules.size(); index++) {
      Register.Rule rule = register.rules.get(index);
      Expr guard = guard(rule.guard(), variable, register);
      if (rule.isStep() && register.isCount()) {
        steps.add(rule.when(guard));
        if (index + 1 == register.rules.size() || !register.rules.get(index + 1).isStep()) {
          next = stepped(next, steps);
          steps.clear();
        }
      } else if (rule.op() == Op.LOAD) {
        Expr value =
            Logic.apply(
                Op.ADD, number(rule.operand(), variable.width), new Constant(-low, variable.width));
        next = Choice.of(guard, value, next);
      } else {
        next =
            Choice.of(
                guard,
                each(next, value -> Logic.apply(rule.op(), value, of(rule.operand()))),
                next);
      }
    }
    return new Flop((register.initial - low) & Expr.mask(variable.width), next);
  }

  private Expr guard(Expr guard, Variable variable, Register register) {
    if (!guard.readsSelf) {
      return of(guard);
    } else if (register.isCount() && guard instanceof Apply test && test.op.isComparison()) {
      return compared(variable, test.op, ((Constant) test.right()).value);
    }
    return guard instanceof Self
        ? variable
        : guard.with(guard.parts.stream().map(part -> guard(part, variable, register)).toList());
  }

  /** Several steps share one adder, whose operand is chosen. */
  private Expr stepped(Expr before, List<Register.Rule> steps) {
    int width = before.width;
    if (steps.size() == 1) {
      Constant weight = new Constant(((Constant) steps.getFirst().operand()).value, width);
      return Choice.of(
          steps.getFirst().guard(),
          each(before, value -> Logic.apply(width == 1 ? Op.XOR : Op.ADD, value, weight)),
          before);
    }
    List<Expr> guards = steps.stream().map(Register.Rule::guard).toList();
    Map<Long, Expr> table = new TreeMap<>();
    for (long valuation :
        Valuations.reachable(hypothesis.recording(), hypothesis.recording().all(), guards)) {
      long sum = 0;
      for (int bit = 0; bit < steps.size(); bit++) {
        sum += ((valuation >> bit) & 1) * ((Constant) steps.get(bit).operand()).value;
      }
      table.put(valuation, new Constant(sum, width));
    }
    Expr weight = GreedyCover.of(guards, table, new Constant(0, width));
    return each(before, value -> Logic.apply(width == 1 ? Op.XOR : Op.ADD, value, weight));
  }

  /** A decision list with each of its values changed. */
  private static Expr each(Expr list, UnaryOperator<Expr> change) {
    return Choice.of(
        Choice.cases(list).stream()
            .map(each -> new Choice.Case(each.guard(), change.apply(each.value())))
            .toList(),
        change.apply(Choice.otherwise(list)));
  }
}
