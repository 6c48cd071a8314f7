package fsmith.learn.registers;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Counts that may do the work of two, because those never run at the same time. */
final class SharedCounts {
  private SharedCounts() {}

  /** One restarts whenever either would, and the others whenever some outputs change. */
  static List<Expr> of(Hypothesis hypothesis, Register first, Register second, List<Pin> users) {
    Set<Expr> restarts = new LinkedHashSet<>();
    List<Expr> loads = new ArrayList<>();
    Stream.concat(first.rules.stream(), second.rules.stream())
        .filter(rule -> rule.op() == Op.LOAD)
        .forEach(rule -> loads.add(rule.guard()));
    restarts.add(Logic.or(loads));
    List<Pin> registers =
        hypothesis.lists().keySet().stream().filter(pin -> pin.ahead && pin.width == 1).toList();
    List<Expr> read = Expr.nodes(loads, _ -> true);
    restarts.add(
        change(registers.stream().filter(pin -> read.contains(pin) || read.contains(pin.now()))));
    restarts.add(change(registers.stream().filter(users::contains)));
    restarts.add(change(registers.stream()));
    restarts.removeIf(restart -> restart instanceof Constant);
    Set<Expr> counts = new LinkedHashSet<>();
    for (Expr restart : restarts) {
      Register.Rule load = Register.Rule.load(restart, 0, Register.COUNT);
      Register shared = Register.count(Register.Rule.step(Constant.TRUE, 1), load);
      counts.add(shared.from(Math.max(first.initial, second.initial)));
    }
    return List.copyOf(counts);
  }

  private static Expr change(Stream<Pin> registers) {
    return Logic.or(registers.map(next -> Logic.apply(Op.XOR, next, next.now())).toList());
  }
}
