package fsmith.learn.registers;

import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.propose.HiddenMachines;
import fsmith.learn.registers.signal.Logic;
import java.util.ArrayList;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.Budget;
import java.util.Collections;
import java.util.Comparator;
import fsmith.learn.registers.fit.DecisionListSearch;
import fsmith.learn.registers.propose.Events;
import fsmith.learn.registers.signal.Expr;
import java.util.HashSet;
import fsmith.learn.registers.propose.HillClimb;
import java.util.IdentityHashMap;
import java.util.List;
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
import fsmith.learn.registers.signal.Tap;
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

  /** The most tests in a tree at the lowest effort. */
  private static final int TESTS = 16;

  /** A step that removes this share of the residual ends early, and one below that is a stall. */
  private static final double AMPLE = 0.6;

  private static final double LITTLE = 0.2;

  /** At the lowest effort, a proposal that promises less than this share is not tried. */
  private static final double SLIGHT = 0.04;

  /** So many proposals of a group get a tree at the lowest effort. */
  private static final int FINALISTS = 4;

  /** A tree, and its description length with all that it leaves open. */
  private record Fit(Tree tree, Vocabulary vocabulary, double bits) {}

  final Pin output;
  int effort;
  private final Budget budget;
  private final Predicate<Expr> banned;
  private Hypothesis context;
  private Set<Expr> paid = Set.of();
  private List<Expr> own;
  private List<Fit> fits = List.of();
  private int steps;
  private int machinesTried = -1;

  /** It starts from some signals, and uses none that is banned. */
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
    log("refit");
  }

  void log(String what) {
    if (LOG && !fits.isEmpty()) {
      Fit f = fits.getFirst();
      System.err.printf("%5.2f %s e%d %s bits %.0f res %.0f tests %d own %s%n", (System.nanoTime() - T0) / 1e9, f.tree.target().pin(), effort, what, f.bits, f.tree.residual(), f.tree.tests().size(), own);
    }
  }

  boolean isExact() {
    return fits.getFirst().tree.isExact();
  }

  /** The bits that its best tree leaves open. */
  double residual() {
    return fits.getFirst().tree.residual();
  }

  double bits() {
    return fits.getFirst().bits;
  }

  Tree tree() {
    return fits.getFirst().tree;
  }

  List<Expr> signals() {
    return own;
  }

  /** The other lists with the shortest one for this output, if a tree is exact. */
  Optional<Hypothesis> solution() {
    List<Fit> exact = fits.stream().filter(fit -> fit.tree.isExact()).toList();
    return ParallelTasks.map(
            exact,
            budget,
            fit -> context.with(fit.tree.target().pin(), DecisionListSearch.of(fit.tree, fit.vocabulary)))
        .stream()
        .min(Comparator.comparingDouble(Hypothesis::bits));
  }

  /** The fits of each form with the best of some sets of signals, the best first. */
  private List<Fit> fits(List<List<Expr>> choices) {
    List<Pin> forms = context.forms(output);
    List<Supplier<Fit>> tasks = new ArrayList<>();
    choices.forEach(signals -> forms.forEach(form -> tasks.add(() -> fit(form, signals))));
    List<Fit> all = ParallelTasks.map(tasks, budget, Supplier::get);
    int first = all.indexOf(Collections.min(all, ORDER)) / forms.size() * forms.size();
    return all.subList(first, first + forms.size()).stream().sorted(ORDER).toList();
  }

  private static final Comparator<Fit> ORDER =
      Comparator.comparing((Fit fit) -> !fit.tree.isExact()).thenComparingDouble(Fit::bits);

  private Fit fit(Pin form, List<Expr> signals) {
    return fit(form, context.vocabulary(form, signals));
  }

  private Fit fit(Pin form, Vocabulary all) {
    Vocabulary vocabulary = all.where(signal -> !banned.test(signal));
    double strictness = 1 + effort;
    Tree tree = TreeInduction.of(context.target(form), vocabulary, TESTS << Math.min(2, effort), strictness);
    return new Fit(tree, vocabulary, tree.description(paid) + strictness * tree.residual());
  }

  /** Takes one step. */
  void step() {
    Fit start = fits.getFirst();
    List<Fit> bases = fits.stream().filter(fit -> effort > 0 || fit.bits <= 1.05 * start.bits).toList();
    List<Expr> kept = own;
    List<Runnable> moves = new ArrayList<>();
    for (Expr state : states(start)) {
      if (effort > 0 || !paid.contains(state)) {
        moves.add(() -> revise(start, kept, state));
      }
    }
    if (++steps > 1 && machinesTried < effort) {
      moves.addFirst(() -> tryMachines(start, kept));
    }
    Map<Fit, Residual> residuals = new IdentityHashMap<>();
    for (int group = 0; group < Proposer.groups(start.tree).size(); group++) {
      for (Fit base : bases) {
        List<Proposer> proposers = Proposer.groups(base.tree).get(group);
        moves.add(() -> extend(residuals.computeIfAbsent(base, fit -> residual(fit, fit, List.of())), kept, proposers));
      }
    }
    for (int index = 0; index < moves.size() && !isExact() && residual() > (1 - AMPLE) * start.tree.residual(); index++) {
      moves.get(index).run();
    }
    if (!isExact() && residual() > (1 - LITTLE) * start.tree.residual()) {
      effort++;
      refit(context);
    }
  }

  /** The registers that a tree has, the latest first. */
  private static List<Expr> states(Fit fit) {
    return Expr.nodes(fit.tree.used(), _ -> true).reversed().stream()
        .filter(Expr::holdsState)
        .map(Expr::line)
        .distinct()
        .toList();
  }

  private Residual residual(Fit base, Fit forerunner, List<Bits> finer) {
    Pin form = base.tree.target().pin();
    Events events =
        new Events(
            forerunner.tree,
            List.copyOf(context.lists().values()),
            context.nextValues(form),
            event -> context.allowsInGuard(form, event) && !banned.test(event),
            effort);
    return new Residual(base.tree, base.vocabulary, events, finer, effort, budget);
  }

  /** Takes a register out, and climbs from it on what the tree then leaves open. */
  private void revise(Fit start, List<Expr> kept, Expr state) {
    List<Expr> others = kept.stream().filter(signal -> !signal.uses(state)).toList();
    Fit base = fit(start.tree.target().pin(), start.vocabulary.where(signal -> !signal.uses(state)));
    List<List<Expr>> choices = new ArrayList<>(List.of(others));
    if (!base.tree.isExact()) {
      List<Expr> users = Hypothesis.inventions(start.tree.used()).stream().filter(signal -> signal.uses(state)).toList();
      List<Bits> finer = start.tree.impure().stream().limit(3).map(leaf -> leaf.cycles).toList();
      List<Expr> direct = users.stream().filter(signal -> readsAtOnce(signal, state)).toList();
      for (HillClimb.Variant variant : HillClimb.of(residual(base, start, finer), direct, state)) {
        if (choices.size() < FINALISTS + effort && !variant.state().equals(state)) {
          choices.add(joined(others, Edits.applied(users, state, variant.state())));
        }
      }
    }
    consider(choices);
    log("revise");
  }

  private static boolean readsAtOnce(Expr signal, Expr state) {
    return signal.line().equals(state) || signal.immediateParts().stream().anyMatch(part -> readsAtOnce(part, state));
  }

  /** A machine takes the place of the flags and delay lines that stand in for parts of it. */
  private void tryMachines(Fit start, List<Expr> kept) {
    machinesTried = effort;
    List<Expr> others = kept.stream().filter(signal -> signal.nodes().stream().allMatch(node -> !node.holdsState() || paid.contains(node) || Logic.isCount(node))).toList();
    Fit base = fit(start.tree.target().pin(), others);
    if (!base.tree.isExact()) {
      extend(residual(base, base, List.of()), others, List.of(new HiddenMachines()));
    }
  }

  private void extend(Residual residual, List<Expr> kept, List<Proposer> group) {
    List<Proposal> proposals = new ArrayList<>();
    group.forEach(proposer -> {
      long t = System.nanoTime();
      List<Proposal> more = proposer.propose(residual);
      if (LOG && System.getenv("LOG").equals("2")) System.err.printf("        %s %s %d ms %s%n", residual.target.pin(), proposer.getClass().getSimpleName(), (System.nanoTime() - t) / 1000000, more.isEmpty() ? "" : more.getFirst());
      proposals.addAll(more);
    });
    proposals.removeIf(proposal -> proposal.gain() < (effort == 0 ? SLIGHT * residual.tree.residual() : -Double.MAX_VALUE) || proposal.signals().stream().anyMatch(banned));
    proposals.sort(Proposal.BEST_FIRST);
    List<List<Expr>> choices = new ArrayList<>();
    for (Proposal proposal : proposals.subList(0, Math.min(FINALISTS + effort, proposals.size()))) {
      List<Expr> signals = proposal.signals();
      Optional<Expr> state = Expr.nodes(signals, _ -> true).reversed().stream().filter(node -> node.holdsState() && !residual.vocabulary.paid().contains(node)).findFirst();
      if (effort > 0 && choices.size() < 2 * effort && state.isPresent()) {
        choices.add(joined(kept, HillClimb.of(residual, signals, state.get().line()).getFirst().proposal().signals()));
      }
      choices.add(joined(kept, signals));
    }
    consider(choices);
    log("extend");
  }

  /** Tries some signals beside its own. */
  void offer(List<Expr> signals) {
    consider(List.of(joined(own, signals)));
    log("offer");
  }

  private void consider(List<List<Expr>> choices) {
    List<Fit> found = choices.isEmpty() ? fits : fits(choices.stream().distinct().toList());
    if (ORDER.compare(found.getFirst(), fits.getFirst()) < 0) {
      fits = found;
      own = Hypothesis.inventions(found.getFirst().tree.used());
    }
  }

  private static List<Expr> joined(List<Expr> first, List<Expr> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
