package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.List;

/**
 * A hidden register. In each cycle, every rule whose guard holds changes its value, in order, so a
 * later load overrides what came before. Guards see the value from before all rules. Counts, flags,
 * sums, shift registers and state machines differ only in their rules.
 */
public final class Register extends Expr {
  /** The width of a count, which is signed and never wraps until it is narrowed for hardware. */
  public static final int COUNT = Long.SIZE;

  /** The value of a count that starts above all its thresholds. */
  public static final long SATURATED = 1L << 40;

  /** Under its guard, the value becomes {@code op(value, operand)}. */
  public record Rule(Expr guard, Op op, Expr operand) {
    public static Rule load(Expr guard, long value, int width) {
      return new Rule(guard, Op.LOAD, new Constant(value, width));
    }

    public static Rule step(Expr guard, long weight) {
      return new Rule(guard, Op.ADD, new Constant(weight, COUNT));
    }

    public Rule when(Expr other) {
      return new Rule(other, op, operand);
    }

    /** Whether it adds a constant. */
    public boolean isStep() {
      return op == Op.ADD && operand instanceof Constant;
    }
  }

  public final long initial;
  public final List<Rule> rules;

  public Register(int width, long initial, List<Rule> rules) {
    super("register", width, parts(rules), numbers(initial, rules));
    this.initial = initial;
    this.rules = rules;
  }

  /** A count from 0. */
  public static Register count(Rule... rules) {
    return new Register(COUNT, 0, List.of()).withRules(List.of(rules));
  }

  private static List<Expr> parts(List<Rule> rules) {
    List<Expr> parts = new ArrayList<>(2 * rules.size());
    for (Rule rule : rules) {
      parts.add(rule.guard);
      parts.add(rule.operand);
    }
    return parts;
  }

  private static long[] numbers(long initial, List<Rule> rules) {
    long[] numbers = new long[rules.size() + 1];
    for (int index = 0; index < rules.size(); index++) {
      numbers[index] = rules.get(index).op.name().hashCode();
    }
    numbers[rules.size()] = initial;
    return numbers;
  }

  /** With other rules, of which those that never apply are left out. */
  public Register withRules(List<Rule> others) {
    List<Rule> kept = new ArrayList<>(others);
    kept.removeIf(rule -> rule.guard.equals(Constant.FALSE));
    return new Register(width, initial, kept);
  }

  /** The same count with its steps before its loads: a load that a step followed loads the sum. */
  public Register withStepsFirst() {
    List<Rule> steps = new ArrayList<>();
    List<Rule> loads = new ArrayList<>();
    for (Rule rule : rules) {
      if (rule.isStep()) {
        steps.add(rule);
        for (Rule load : List.copyOf(loads)) {
          long sum = ((Constant) load.operand).value + ((Constant) rule.operand).value;
          loads.add(
              loads.indexOf(load) + 1, Rule.load(Logic.and(load.guard, rule.guard), sum, width));
        }
      } else if (rule.op == Op.LOAD && rule.operand instanceof Constant) {
        loads.add(rule);
      } else {
        return this;
      }
    }
    steps.addAll(loads);
    return withRules(steps);
  }

  public Register from(long other) {
    return new Register(width, other, rules);
  }

  public Self self() {
    return new Self(width);
  }

  public boolean isCount() {
    return width == COUNT && rules.stream().anyMatch(Rule::isStep);
  }

  /** Whether it counts all cycles since reset, which is of use only under a modulus. */
  public boolean isUptime() {
    return rules.equals(List.of(Rule.step(Constant.TRUE, 1)));
  }

  /** Whether it only steps by one and loads constants, so that it can have a prescaler. */
  public boolean isPlainCount() {
    return rules.stream().allMatch(rule -> rule.operand instanceof Constant)
        && rules.stream()
            .filter(rule -> rule.op != Op.LOAD)
            .map(Rule::operand)
            .toList()
            .equals(List.of(new Constant(1, COUNT)));
  }

  /** Whether it only loads constants, as a flag or the state of a machine does. */
  public boolean isEnumerated() {
    return rules.stream().allMatch(rule -> rule.op == Op.LOAD && rule.operand instanceof Constant);
  }

  /** The constants with which its own guards compare it, ascending. */
  public long[] ownThresholds() {
    Self self = self();
    return nodes(parts, part -> part.readsSelf).stream()
        .flatMapToLong(node -> Logic.threshold(node, self).stream())
        .distinct()
        .sorted()
        .toArray();
  }

  @Override
  public Expr with(List<Expr> others) {
    List<Rule> changed = new ArrayList<>();
    for (int index = 0; index < rules.size(); index++) {
      changed.add(new Rule(others.get(2 * index), rules.get(index).op, others.get(2 * index + 1)));
    }
    return withRules(changed);
  }

  @Override
  public double description() {
    // Reset usually does what a restart does.
    List<Expr> loaded =
        rules.stream()
            .filter(rule -> rule.op == Op.LOAD && rule.operand instanceof Constant)
            .map(Rule::operand)
            .toList();
    Constant start = new Constant(initial, width);
    double bits = 6;
    if (loaded.isEmpty() ? initial != 0 : !loaded.contains(start)) {
      bits += 5 + (initial == SATURATED ? 0 : start.description());
    }
    for (Rule rule : rules) {
      bits += 1 + (rule.isStep() ? 0 : rule.op.description);
    }
    return bits;
  }

  /** Those of a count depend on its thresholds, which it does not know. */
  @Override
  public double cells() {
    return isCount() ? 0 : width * (1 + 0.3 * Math.min(3, rules.size()));
  }

  @Override
  public boolean holdsState() {
    return true;
  }

  @Override
  Column column(Recording recording) {
    return new RegisterRun(this, recording).column();
  }

  @Override
  long[] sample(Probe probe) {
    return new RegisterRun(this, probe.recording).sample(probe);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("{" + initial);
    rules.forEach(rule -> text.append("; %s: %s %s".formatted(rule.guard, rule.op, rule.operand)));
    return text + "}";
  }
}
