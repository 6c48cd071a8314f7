package fsmith.learn.registers;

import java.util.ArrayList;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.Budget;
import java.util.Collections;
import java.util.Comparator;
import fsmith.learn.registers.fit.DecisionListSearch;
import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.propose.Events;
import fsmith.learn.registers.signal.Expr;
import java.util.HashSet;
import fsmith.learn.registers.propose.HiddenMachines;
import fsmith.learn.registers.propose.HillClimb;
import java.util.IdentityHashMap;
import java.util.List;
import fsmith.learn.registers.signal.Logic;
import java.util.Map;
import java.util.Optional;
import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.signal.Pin;
import java.util.function.Predicate;
import fsmith.learn.registers.propose.Proposal;
import fsmith.learn.registers.propose.Proposer;
import fsmith.learn.registers.propose.Residual;
import java.util.Set;
import java.util.stream.Stream;
import java.util.function.Supplier;
import fsmith.learn.registers.fit.Tree;
import fsmith.learn.registers.fit.TreeInduction;
import fsmith.learn.registers.fit.Vocabulary;
/**
 * Searches for the decision list of one output. Each step revises the registers that its tree has,
 * or adds new ones, fits a tree for each of the best proposals, and keeps the shortest description.
 * The effort rises whenever a step gains little.
 */
final class OutputSearch {
  static final boolean LOG = System.getenv("LOG") != null;
  static final long T0 = System.nanoTime();

  /** The most tests in a tree at the lowest effort, and in the top of an exact one. */
  private static final int TESTS = 16;

  private static final int TOP_TESTS = 2;

  /** The most tests of one count on a path at a low effort. */
  private static final int THRESHOLDS = 2;

  /** A step that removes this share of the residual ends early, and one below that is a stall. */
  private static final double AMPLE = 0.6;

  private static final double LITTLE = 0.2;

  /** At the lowest effort, a proposal that promises less than this share is not tried. */
  private static final double SLIGHT = 0.04;

  /** So many proposals of a group get a tree at the lowest effort. */
  private static final int FINALISTS = 4;

  /** At the lowest effort, the other form gets proposals too if it is at most so much longer. */
  private static final double CLOSE = 1.2;

  /** A tree, and its description length with all that it leaves open. */
  private record Fit(Tree tree, Vocabulary vocabulary, double bits) {
    static final Comparator<Fit> ORDER =
        Comparator.comparing((Fit fit) -> !fit.tree.isExact()).thenComparingDouble(Fit::bits);

    Pin form() {
      return tree.target().pin();
    }
  }

  final Pin output;
  int effort;
  int steps;
  private final Budget budget;
  private final Predicate<Expr> banned;
  private Hypothesis context;
  private Set<Expr> paid = Set.of();
  private List<Expr> own;

  // One for each form, the best first.
  private List<Fit> fits = List.of();

  /** The registers without which the tree of this step would be little worse. */
  private final List<Expr> minor = new ArrayList<>();

  private double first;
  private int machinesTried = -1;

  /** It starts from some signals, and uses none that is banned. It has no tree until it is refit. */
  OutputSearch(Pin output, Hypothesis context, List<Expr> seeds, Predicate<Expr> banned, Budget budget) {
    this.output = output;
    this.context = context;
    this.own = seeds;
    this.banned = banned;
    this.budget = budget;
  }

  /** Fits its trees anew, beside other lists than before. */
  void refit(Hypothesis others) {
    context = others;
    paid = new HashSet<>(others.nodes());
    fits = fits(List.of(own));
    first = Math.max(first, residual());
    log("refit");
  }

  void log(String what) {
    if (LOG && !fits.isEmpty()) {
      Fit f = fits.getFirst();
      System.err.printf("%5.2f %s e%d %s bits %.0f res %.0f tests %d own %s%n", (System.nanoTime() - T0) / 1e9, f.tree.target().pin(), effort, what, f.bits, f.tree.residual(), f.tree.tests().size(), own);
    }
  }

  boolean isFitBeside(Hypothesis others) {
    return !fits.isEmpty() && context.equals(others);
  }

  Tree tree() {
    return fits.getFirst().tree;
  }

  boolean isExact() {
    return tree().isExact();
  }

  /** The bits that its best tree leaves open. */
  double residual() {
    return tree().residual();
  }

  /** The share of its first residual that registers have left. */
  double share() {
    return steps == 0 ? 1 : residual() / first;
  }

  List<Expr> signals() {
    return own;
  }

  /** The other lists with the shortest one for this output, if a tree is exact. */
  Optional<Hypothesis> solution() {
    List<Fit> exact = fits.stream().filter(fit -> fit.tree.isExact()).toList();
    return ParallelTasks.map(exact, budget, fit -> context.with(fit.form(), DecisionListSearch.of(fit.tree, fit.vocabulary)))
        .stream()
        .min(Comparator.comparingDouble(Hypothesis::bits));
  }

  /** Takes one step on a tree that is not exact. */
  void step() {
    Fit start = fits.getFirst();
    List<Expr> kept = own;
    List<Runnable> moves = new ArrayList<>();
    if (steps++ > 0 && machinesTried < effort) {
      moves.add(() -> tryMachines(start, kept));
    }
    List<Fit> bases = fits.stream().filter(fit -> effort > 0 || fit.bits <= CLOSE * start.bits).toList();
    minor.clear();
    for (Fit base : bases) {
      for (Expr state : states(base.tree.used())) {
        if (effort > 0 || !paid.contains(state)) {
          moves.add(() -> revise(base, retimed(kept, base.form()), state));
        }
      }
    }
    Map<Fit, Residual> residuals = new IdentityHashMap<>();
    for (int group = 0; group < Proposer.groups(start.tree).size(); group++) {
      for (Fit base : bases) {
        List<Proposer> proposers = Proposer.groups(base.tree).get(group);
        moves.add(() -> extend(residuals.computeIfAbsent(base, this::residual), kept, proposers));
      }
    }
    for (Runnable move : moves) {
      if (!isExact() && residual() > (1 - AMPLE) * start.tree.residual()) {
        move.run();
      }
    }
    if (!isExact() && residual() > (1 - LITTLE) * start.tree.residual()) {
      // Patches hide what a larger register gets wrong, so every other effort starts without them.
      own = own.stream().filter(signal -> effort % 2 == 1 || (kept.contains(signal) && minor.stream().noneMatch(signal::uses)) || states(own).size() < 2).toList();
      effort++;
      refit(context);
    }
  }

  /** Looks for a register that does the work of the lower tests of an exact tree. */
  void shorten() {
    Fit start = fits.getFirst();
    List<Expr> kept = own;
    Tree top = TreeInduction.of(start.tree.target(), start.vocabulary, new TreeInduction.Limits(TOP_TESTS, TOP_TESTS, 1));
    if (!top.isExact()) {
      Residual residual = residual(new Fit(top, start.vocabulary, 0));
      Proposer.groups(top).stream().limit(2).forEach(group -> extend(residual, kept, group));
    }
  }

  /** Tries the variants of a register that is banned, in the signals that some lists had. */
  void climbFrom(Expr state, List<Expr> lists) {
    Fit base = fits.getFirst();
    if (context.allowsInGuard(base.form(), state) || base.form().ahead) {
      climb(residual(base, lists, thresholds(lists, state), banned), own, state, Hypothesis.inventions(lists));
    }
  }

  /** Tries some signals beside its own. */
  void offer(List<Expr> signals) {
    consider(List.of(joined(own, signals)));
    log("offer");
  }

  /** The registers that some expressions have, the latest first. */
  private static List<Expr> states(List<Expr> exprs) {
    return Expr.nodes(exprs, _ -> true).reversed().stream().filter(Expr::holdsState).map(Expr::line).distinct().toList();
  }

  private Residual residual(Fit base) {
    return residual(base, List.of(), List.of(), banned);
  }

  private Residual residual(Fit base, List<Expr> hints, List<Bits> finer, Predicate<Expr> excluded) {
    Events events =
        new Events(
            base.tree,
            joined(List.copyOf(context.lists().values()), hints),
            context.nextValues(base.form()),
            event -> context.allowsInGuard(base.form(), event) && !excluded.test(event),
            effort);
    return new Residual(base.tree, base.vocabulary, events, finer, effort, budget);
  }

  /** Takes a register out, and climbs from it on what the tree then leaves open. */
  private void revise(Fit start, List<Expr> kept, Expr state) {
    List<Expr> others = kept.stream().filter(signal -> !signal.uses(state)).toList();
    Fit base = fit(start.form(), start.vocabulary.where(signal -> !signal.uses(state)));
    if ((1 - LITTLE) * base.tree.residual() < start.tree.residual()) {
      minor.add(state);
    }
    if (base.bits < start.bits) {
      consider(List.of(others));
    }
    List<Bits> finer = new ArrayList<>(thresholds(start.tree.used(), state));
    start.tree.impure().stream().limit(3).forEach(leaf -> finer.add(leaf.cycles));
    if (!base.tree.isExact()) {
      climb(residual(base, start.tree.used(), finer, banned.or(event -> event.uses(state))), others, state, Hypothesis.inventions(start.tree.used()));
    }
  }

  /** The cycles in which a register is at each of its highest thresholds, which may be rare. */
  private List<Bits> thresholds(List<Expr> exprs, Expr state) {
    return Expr.nodes(exprs, _ -> true).stream()
        .flatMap(node -> Logic.threshold(node, state).stream().boxed())
        .sorted(Comparator.reverseOrder())
        .limit(2)
        .map(limit -> context.recording().bits(Logic.equal(state, limit)))
        .toList();
  }

  private void climb(Residual residual, List<Expr> kept, Expr state, List<Expr> signals) {
    List<Expr> users = signals.stream().filter(signal -> signal.uses(state)).toList();
    // A user with state of its own would have to be run anew for each variant.
    List<Expr> direct = users.stream().filter(signal -> readsAtOnce(signal, state)).toList();
    consider(
        HillClimb.of(residual, direct, state).stream()
            .filter(variant -> !variant.state().equals(state))
            .limit(FINALISTS - 1L + effort)
            .map(variant -> joined(kept, Edits.applied(users, state, variant.state())))
            .toList());
    log("climb");
  }

  private static boolean readsAtOnce(Expr signal, Expr state) {
    return signal.line().equals(state) || signal.immediateParts().stream().anyMatch(part -> readsAtOnce(part, state));
  }

  /** A machine takes the place of the flags and delay lines that stand in for parts of it. */
  private void tryMachines(Fit start, List<Expr> kept) {
    machinesTried = effort;
    List<Expr> others =
        kept.stream()
            .filter(signal -> states(List.of(signal)).stream().allMatch(state -> paid.contains(state) || Logic.isCount(state)))
            .toList();
    Fit base = fit(start.form(), context.vocabulary(start.form(), others));
    if (!base.tree.isExact()) {
      extend(residual(base), others, List.of(new HiddenMachines()));
    }
  }

  private void extend(Residual residual, List<Expr> kept, List<Proposer> group) {
    double least = effort == 0 ? SLIGHT * residual.tree.residual() : -Double.MAX_VALUE;
    List<Proposal> proposals =
        group.stream()
            .flatMap(proposer -> timed(proposer, residual).stream())
            .filter(proposal -> proposal.gain() >= least && proposal.signals().stream().noneMatch(banned))
            .sorted(Proposal.BEST_FIRST)
            .limit(FINALISTS + effort)
            .toList();
    List<List<Expr>> choices = new ArrayList<>();
    for (Proposal proposal : proposals) {
      List<Expr> signals = proposal.signals();
      List<Expr> fresh = states(signals).stream().filter(state -> !residual.vocabulary.paid().contains(state)).toList();
      if (choices.size() < 2 * effort && !fresh.isEmpty()) {
        choices.add(joined(kept, HillClimb.of(residual, signals, fresh.getFirst()).getFirst().proposal().signals()));
      }
      choices.add(joined(kept, signals));
    }
    consider(choices);
    log("extend");
  }

  List<Proposal> timed(Proposer proposer, Residual residual) {
    long t = System.nanoTime();
    List<Proposal> more = proposer.propose(residual);
    if (LOG && System.getenv("LOG").equals("2")) System.err.printf("        %s %s %d ms %s%n", residual.target.pin(), proposer.getClass().getSimpleName(), (System.nanoTime() - t) / 1000000, more.isEmpty() ? "" : more.getFirst());
    return more;
  }

  /** Keeps the best of some sets of signals, if it is better than its own. */
  private void consider(List<List<Expr>> choices) {
    List<Fit> found = choices.isEmpty() ? fits : fits(choices.stream().distinct().toList());
    if (Fit.ORDER.compare(found.getFirst(), fits.getFirst()) < 0) {
      fits = found;
      own = Hypothesis.inventions(tree().used());
    }
  }

  /** The fits of each form with the best of some sets of signals, the best first. */
  private List<Fit> fits(List<List<Expr>> choices) {
    List<Pin> forms = context.forms(output);
    List<Supplier<Fit>> tasks = new ArrayList<>();
    for (List<Expr> signals : choices) {
      forms.forEach(form -> tasks.add(() -> fit(form, context.vocabulary(form, retimed(signals, form)))));
    }
    List<Fit> all = ParallelTasks.map(tasks, budget, Supplier::get);
    int first = all.indexOf(Collections.min(all, Fit.ORDER)) / forms.size() * forms.size();
    return all.subList(first, first + forms.size()).stream().sorted(Fit.ORDER).toList();
  }

  /** For an output as logic, registers read its value where they would read its next one. */
  private static List<Expr> retimed(List<Expr> signals, Pin form) {
    return form.ahead ? signals : signals.stream().map(signal -> signal.replace(form.next(), form)).toList();
  }

  private Fit fit(Pin form, Vocabulary all) {
    Vocabulary vocabulary = all.where(signal -> !banned.test(signal));
    double strictness = 1 + effort;
    Tree tree = TreeInduction.of(context.target(form), vocabulary, new TreeInduction.Limits(TESTS << Math.min(2, effort), THRESHOLDS << (effort / 2 * 2), strictness));
    return new Fit(tree, vocabulary, tree.description(paid) + strictness * tree.residual());
  }

  private static List<Expr> joined(List<Expr> first, List<Expr> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
