package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.fit.Tree;
import fsmith.learn.registers.fit.TreeInduction;
import fsmith.learn.registers.fit.Vocabulary;
import fsmith.learn.registers.propose.Events;
import fsmith.learn.registers.propose.Residual;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Fits trees for one output at one effort, beside the lists of other outputs.
 *
 * @param banned the signals that it must not use
 */
record Fitter(
    Pin output,
    Hypothesis context,
    Set<Expr> paid,
    Predicate<Expr> banned,
    int effort,
    Budget budget) {
  /** The most tests in a tree at the lowest effort, and in the top of an exact one. */
  private static final int TESTS = 16;

  private static final int TOP_TESTS = 2;

  /** The most tests of one count on a path at a low effort. */
  private static final int THRESHOLDS = 2;

  /** In a few examples by hand, each shows something on purpose, and so weighs more. */
  private static final double SPARSE = 3;

  /** A tree, and its description length with all that it leaves open. */
  record Fit(Tree tree, Vocabulary vocabulary, double bits) {
    static final Comparator<Fit> ORDER =
        Comparator.comparing((Fit fit) -> !fit.tree.isExact()).thenComparingDouble(Fit::bits);

    Pin form() {
      return tree.target().pin();
    }
  }

  Fitter beside(Hypothesis others, int otherEffort) {
    return new Fitter(output, others, new HashSet<>(others.nodes()), banned, otherEffort, budget);
  }

  /** The fits of each form with the best of some sets of signals, the best first. */
  List<Fit> fits(List<List<Expr>> choices) {
    List<Pin> forms = context.forms(output);
    List<Supplier<Fit>> tasks = new ArrayList<>();
    for (List<Expr> signals : choices) {
      forms.forEach(
          form -> tasks.add(() -> fit(form, context.vocabulary(form, retimed(signals, form)))));
    }
    List<Fit> all = ParallelTasks.map(tasks, budget, Supplier::get);
    int first = all.indexOf(Collections.min(all, Fit.ORDER)) / forms.size() * forms.size();
    return all.subList(first, first + forms.size()).stream().sorted(Fit.ORDER).toList();
  }

  /** For an output as logic, registers read its value where they would read its next one. */
  static List<Expr> retimed(List<Expr> signals, Pin form) {
    return form.ahead
        ? signals
        : signals.stream().map(signal -> signal.replace(form.next(), form)).toList();
  }

  Fit fit(Pin form, Vocabulary all) {
    Vocabulary vocabulary = all.where(signal -> !banned.test(signal));
    double strictness = 1 + effort + (context.recording().isSparse() ? SPARSE : 0);
    var limits =
        new TreeInduction.Limits(
            TESTS << Math.min(2, effort), THRESHOLDS << (effort / 2 * 2), strictness);
    Tree tree = TreeInduction.of(context.target(form), vocabulary, limits);
    return new Fit(tree, vocabulary, tree.description(paid) + strictness * tree.residual());
  }

  /** The first few tests of a tree alone. */
  static Fit top(Fit whole) {
    var limits = new TreeInduction.Limits(TOP_TESTS, TOP_TESTS, 1);
    return new Fit(
        TreeInduction.of(whole.tree.target(), whole.vocabulary, limits),
        whole.vocabulary,
        whole.bits);
  }

  Residual residual(Fit base) {
    return residual(base, List.of(), List.of(), banned);
  }

  /**
   * What a tree without some register leaves open. The cycles in which that register was at its
   * highest thresholds may be rare, so they are sampled by themselves, as are some further sets.
   *
   * @param users the tests and terms that had the register
   */
  Residual residualWithout(Fit base, Expr state, List<Expr> users, List<Bits> further) {
    Stream<Bits> thresholds =
        Expr.nodes(users, _ -> true).stream()
            .flatMap(node -> Logic.threshold(node, state).stream().boxed())
            .sorted(Comparator.reverseOrder())
            .limit(2)
            .map(limit -> context.recording().bits(Logic.equal(state, limit)));
    return residual(
        base,
        users,
        Stream.concat(thresholds, further.stream()).toList(),
        banned.or(event -> event.uses(state)));
  }

  private Residual residual(
      Fit base, List<Expr> hints, List<Bits> finer, Predicate<Expr> excluded) {
    Events events =
        new Events(
            base.tree,
            Stream.concat(context.lists().values().stream(), hints.stream()).toList(),
            context.nextValues(base.form()),
            event -> context.allowsInGuard(base.form(), event) && !excluded.test(event),
            effort);
    return new Residual(base.tree, base.vocabulary, events, finer, effort, budget);
  }
}
