package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Self;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The registers that differ from one in a single literal, rule or constant. */
public final class Edits {
  /** A register with more rules is a state machine, whose guards are only shortened. */
  private static final int MOST_RULES = 6;

  /** Each probed threshold is about so many times the one before. */
  private static final double PROBE_RATIO = 1.5;

  private final Events events;
  private final int effort;
  private final Set<Expr> variants = new LinkedHashSet<>();
  private final List<Expr> literals;

  private Edits(Events events, Expr state, int effort) {
    this.events = events;
    this.effort = effort;
    literals = new ArrayList<>(events.literals.stream().filter(each -> !each.uses(state)).toList());
  }

  /** The variants of a register, a memory or the first stage of a delay line. */
  public static List<Expr> of(Expr state, Events events, int effort) {
    Edits edits = new Edits(events, state, effort);
    if (state instanceof Register register) {
      edits.edit(register);
    } else {
      for (Expr guard : edits.guards(state.parts.get(1), state)) {
        List<Expr> parts = new ArrayList<>(state.parts);
        parts.set(1, guard);
        edits.variants.add(state.with(parts));
      }
    }
    edits.variants.addAll(starts(state));
    edits.variants.remove(state);
    return List.copyOf(edits.variants);
  }

  /** Those with another value after reset. */
  public static List<Expr> starts(Expr state) {
    return switch (state) {
      case Tap tap -> List.of(tap.from(0), tap.from(Expr.mask(tap.width)));
      case Register count when count.isCount() ->
          LongStream.of(0, 1, Register.SATURATED, count.initial - 1, count.initial + 1)
              .<Expr>mapToObj(count::from)
              .toList();
      case Register word ->
          LongStream.of(0, 1, Expr.mask(word.width)).<Expr>mapToObj(word::from).toList();
      default -> List.of();
    };
  }

  /** Some signals with a variant in place of a register, or of each stage of a delay line. */
  public static List<Expr> applied(List<Expr> signals, Expr state, Expr variant) {
    Map<Expr, Expr> replacements = new HashMap<>(Map.of(state, variant));
    for (Expr node : variant instanceof Tap ? Expr.nodes(signals, _ -> true) : List.<Expr>of()) {
      if (node instanceof Tap tap && tap.line().equals(state)) {
        replacements.put(tap, ((Tap) variant).stage(tap.depth));
      }
    }
    return signals.stream().map(signal -> signal.replace(replacements)).toList();
  }

  private void edit(Register register) {
    boolean small = register.rules.size() <= MOST_RULES;
    List<Expr> ownTests = ownTests(register);
    literals.addAll(ownTests);
    for (int index = 0; index < register.rules.size(); index++) {
      Register.Rule rule = register.rules.get(index);
      put(register, index, rule.when(Constant.FALSE));
      for (Expr guard : small ? guards(rule.guard(), register) : shorter(rule.guard())) {
        put(register, index, rule.when(guard));
      }
      for (Expr guard : small ? ownTests : List.<Expr>of()) {
        put(register, index, rule.when(guard));
      }
      for (Expr guard : small ? nudged(rule.guard(), register.self()) : List.<Expr>of()) {
        put(register, index, rule.when(guard));
      }
      for (Expr operand : operands(rule, register)) {
        put(register, index, new Register.Rule(rule.guard(), rule.op(), operand));
      }
      List<Register.Rule> moved = new ArrayList<>(register.rules);
      moved.add(moved.remove(index));
      variants.add(register.withRules(moved));
    }
    if (small) {
      addRules(register, ownTests);
    }
  }

  private void put(Register register, int index, Register.Rule rule) {
    List<Register.Rule> rules = new ArrayList<>(register.rules);
    rules.set(index, rule);
    Register variant = register.withRules(rules);
    if (variant.isCount() == register.isCount()) {
      variants.add(variant);
    }
  }

  /** Tests of its own value at 0 and at the thresholds that it has. */
  private List<Expr> ownTests(Register register) {
    List<Expr> tests = new ArrayList<>();
    Self self = register.self();
    if (register.width == 1) {
      tests.add(self);
    } else if (register.isCount()) {
      tests.add(Logic.equal(self, 0));
      long[] limits = events.thresholds(register);
      for (int index = Math.max(0, limits.length - 3); index < limits.length; index++) {
        tests.add(Logic.equal(self, limits[index]));
      }
    }
    return tests.stream().flatMap(test -> Stream.of(test, Logic.not(test))).toList();
  }

  private void addRules(Register register, List<Expr> ownTests) {
    List<Expr> guards = new ArrayList<>(usable(register));
    guards.addAll(ownTests);
    for (Expr guard : guards) {
      add(register, Register.Rule.load(guard, 0, register.width));
      if (register.width == 1) {
        add(register, Register.Rule.load(guard, 1, 1));
      } else if (register.isCount()) {
        add(register, Register.Rule.step(guard, 1));
        add(register, Register.Rule.step(guard, -1));
      }
    }
    // A timer may be abandoned at a threshold that no output shows.
    long top = Arrays.stream(events.thresholds(register)).max().orElse(0);
    for (double limit = 1;
        limit < top && register.isCount() && (effort > 0 || register.ownThresholds().length > 0);
        limit = limit * PROBE_RATIO + 1) {
      for (Expr literal : events.literals.stream().filter(Edits::isOfInput).toList()) {
        Expr guard = Logic.and(Logic.equal(register.self(), (long) limit), literal);
        add(register, Register.Rule.load(guard, 0, register.width));
      }
    }
  }

  private static boolean isOfInput(Expr literal) {
    return Logic.tests(literal).getFirst() instanceof Pin pin && !pin.output;
  }

  /** A step goes first, and a load last but for those that do not test the register. */
  private void add(Register register, Register.Rule rule) {
    List<Register.Rule> rules = new ArrayList<>(register.rules);
    int place = rule.isStep() ? 0 : rules.size();
    while (rule.guard().readsSelf
        && place > 0
        && rules.get(place - 1).op() == Op.LOAD
        && !rules.get(place - 1).guard().readsSelf
        && register.width > 1) {
      place--;
    }
    rules.add(place, rule);
    variants.add(register.withRules(rules));
  }

  private List<Expr> operands(Register.Rule rule, Register register) {
    List<Expr> operands = new ArrayList<>();
    if (rule.operand() instanceof Constant constant) {
      long value = constant.value;
      LongStream others =
          rule.isStep()
              ? LongStream.of(value + 1, value - 1, value + 2, 2 * value, -value)
                  .filter(weight -> weight != 0)
              : LongStream.of(
                  0, value + 1, value - 1, register.isCount() ? Register.SATURATED : -1);
      others.forEach(other -> operands.add(new Constant(other, constant.width)));
    }
    if (rule.op() == Op.SHIFT_LEFT || rule.op() == Op.SHIFT_RIGHT) {
      operands.addAll(events.literals.stream().filter(Edits::isOfInput).toList());
    }
    return operands;
  }

  /** A guard with one threshold on the register's own value moved. */
  private static List<Expr> nudged(Expr guard, Self self) {
    List<Expr> guards = new ArrayList<>();
    for (Expr test : Logic.tests(guard)) {
      for (long limit : Logic.threshold(test, self).stream().toArray()) {
        for (long step = 1; step <= Math.max(1, limit / 3); step *= 2) {
          for (long other : new long[] {limit - step, limit + step}) {
            guards.add(
                guard.replace(test, test.with(List.of(self, new Constant(other, self.width)))));
          }
        }
      }
    }
    return guards;
  }

  private List<Expr> usable(Expr state) {
    return events.all.stream().filter(event -> !event.uses(state)).toList();
  }

  /** Another event, or the guard with a cube or a literal added, dropped or replaced. */
  private List<Expr> guards(Expr guard, Expr state) {
    List<Expr> guards = new ArrayList<>(usable(state));
    guards.addAll(shorter(guard));
    for (Expr literal : literals) {
      guards.add(Logic.and(guard, literal));
      guards.add(Logic.or(guard, literal));
    }
    List<Expr> parts =
        guard instanceof Apply apply && apply.parts.size() > 1 && apply.op.isBitwise()
            ? guard.parts
            : List.of();
    for (Expr part : parts) {
      for (Expr literal : literals) {
        guards.add(guard.replace(part, literal));
        if (Logic.is(Op.OR, guard)) {
          guards.add(guard.replace(part, Logic.and(part, literal)));
        }
      }
    }
    return guards;
  }

  /** A guard with one operand of one conjunction or disjunction left out. */
  private static List<Expr> shorter(Expr guard) {
    List<Expr> guards = new ArrayList<>(List.of(Constant.TRUE));
    for (Expr node : Expr.nodes(List.of(guard), part -> part.width == 1 && !part.holdsState())) {
      for (Expr part :
          Logic.is(Op.AND, node) || Logic.is(Op.OR, node) ? node.parts : List.<Expr>of()) {
        guards.add(
            guard.replace(
                node,
                node.with(node.parts.stream().filter(other -> !other.equals(part)).toList())));
      }
    }
    return guards;
  }
}
