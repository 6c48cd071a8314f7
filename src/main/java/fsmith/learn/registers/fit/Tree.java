package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A decision tree for a target. A leaf may be impure, and then costs the entropy of its labels.
 *
 * @param tests those of its inner nodes
 */
public record Tree(Target target, List<Expr> tests, List<Leaf> leaves) {
  /** What an impure leaf costs beyond its labels, so that a rare case is worth a test. */
  static final double IMPURITY = 20;

  /** What a node costs beyond its test. */
  static final double NODE = 3;

  public boolean isExact() {
    return leaves.stream().allMatch(Leaf::isPure);
  }

  /** The bits for all that it leaves open. */
  public double residual() {
    return leaves.stream().mapToDouble(Tree::residual).sum();
  }

  static double residual(Leaf leaf) {
    return leaf.isPure() ? 0 : leaf.bits + IMPURITY;
  }

  /** Its impure leaves, the costliest first. */
  public List<Leaf> impure() {
    return leaves.stream()
        .filter(leaf -> !leaf.isPure())
        .sorted(Comparator.comparingDouble(leaf -> -leaf.bits))
        .toList();
  }

  public List<Expr> terms() {
    return leaves.stream().flatMap(leaf -> leaf.terms.stream()).distinct().toList();
  }

  /** Its tests and terms. */
  public List<Expr> used() {
    return Stream.concat(tests.stream(), terms().stream()).toList();
  }

  /** The bits for the tree itself, beyond some expressions that are paid for. */
  public double description(Set<Expr> paid) {
    return Cost.beyond(used(), paid) + NODE * tests.size();
  }

  /** It as a decision list, with each leaf's commonest term. */
  public Expr guess() {
    Expr zero = new Constant(0, target.width());
    List<Choice.Case> cases = new ArrayList<>();
    for (Leaf leaf : leaves) {
      Expr term = leaf.terms.isEmpty() ? zero : leaf.terms.getFirst();
      cases.add(new Choice.Case(Logic.and(leaf.path), term));
    }
    return Choice.of(cases, cases.getLast().value());
  }
}
