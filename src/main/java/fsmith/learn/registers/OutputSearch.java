package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.Fitter.Fit;
import fsmith.learn.registers.fit.DecisionListSearch;
import fsmith.learn.registers.fit.Tree;
import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.propose.HiddenMachines;
import fsmith.learn.registers.propose.HillClimb;
import fsmith.learn.registers.propose.Proposal;
import fsmith.learn.registers.propose.Proposer;
import fsmith.learn.registers.propose.Residual;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Searches for the decision list of one output. Each step revises the registers that its tree has,
 * or adds new ones, fits a tree for each of the best proposals, and keeps the shortest description.
 * The effort rises whenever a step gains little.
 */
final class OutputSearch {
  /** A step that removes this share of the residual ends early, and one below that is a stall. */
  private static final double AMPLE = 0.6;

  private static final double LITTLE = 0.2;

  /** At the lowest effort, a proposal that promises less than this share is not tried. */
  private static final double SLIGHT = 0.04;

  /** So many proposals of a group get a tree at the lowest effort. */
  private static final int FINALISTS = 4;

  /** At the lowest effort, the other form gets proposals too if it is at most so much longer. */
  private static final double CLOSE = 1.2;

  final Pin output;
  int effort;
  int steps;
  private Fitter fitter;
  private List<Expr> own;

  // One for each form, the best first.
  private List<Fit> fits = List.of();

  /** The registers without which the tree of this step would be little worse. */
  private final List<Expr> minor = new ArrayList<>();

  private double first;
  private int machinesTried = -1;

  /**
   * It starts from some signals, and uses none that is banned. It has no tree until it is refit.
   */
  OutputSearch(
      Pin output, Hypothesis context, List<Expr> seeds, Predicate<Expr> banned, Budget budget) {
    this.output = output;
    this.fitter = new Fitter(output, context, Set.of(), banned, 0, budget);
    this.own = seeds;
  }

  /** Fits its trees anew, beside other lists than before. */
  void refit(Hypothesis others) {
    fitter = fitter.beside(others, effort);
    fits = fitter.fits(List.of(own));
    first = Math.max(first, residual());
  }

  boolean isFitBeside(Hypothesis others) {
    return !fits.isEmpty() && fitter.context().equals(others);
  }

  Tree tree() {
    return fits.getFirst().tree();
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
    List<Fit> exact = fits.stream().filter(fit -> fit.tree().isExact()).toList();
    return ParallelTasks.map(
            exact,
            fitter.budget(),
            fit ->
                fitter
                    .context()
                    .with(fit.form(), DecisionListSearch.of(fit.tree(), fit.vocabulary())))
        .stream()
        .min(Comparator.comparingDouble(Hypothesis::bits));
  }

  /** Takes one step on a tree that is not exact. */
  void step() {
    double before = residual();
    List<Expr> kept = own;
    minor.clear();
    for (Runnable move : moves(fits.getFirst(), kept)) {
      if (!isExact() && residual() > (1 - AMPLE) * before) {
        move.run();
      }
    }
    steps++;
    if (!isExact() && residual() > (1 - LITTLE) * before) {
      // Patches hide what a larger register gets wrong, so every other effort starts without them.
      if (effort % 2 == 0 && states(own).size() > 1) {
        own =
            own.stream()
                .filter(signal -> kept.contains(signal) && minor.stream().noneMatch(signal::uses))
                .toList();
      }
      effort++;
      refit(fitter.context());
    }
  }

  private List<Runnable> moves(Fit start, List<Expr> kept) {
    List<Runnable> moves = new ArrayList<>();
    if (steps > 0 && machinesTried < effort) {
      moves.add(() -> tryMachines(start, kept));
    }
    List<Fit> bases =
        fits.stream().filter(fit -> effort > 0 || fit.bits() <= CLOSE * start.bits()).toList();
    for (Fit base : bases) {
      for (Expr state : states(base.tree().used())) {
        if (effort > 0 || !fitter.paid().contains(state)) {
          moves.add(() -> revise(base, Fitter.retimed(kept, base.form()), state));
        }
      }
    }
    Map<Pin, Residual> residuals = new HashMap<>();
    for (int group = 0; group < Proposer.groups(start.tree()).size(); group++) {
      for (Fit base : bases) {
        List<Proposer> proposers = Proposer.groups(base.tree()).get(group);
        moves.add(() ->
            extend(
                residuals.computeIfAbsent(base.form(), _ -> fitter.residual(base)),
                kept,
                proposers));
      }
    }
    return moves;
  }

  /** Looks for a register that does the work of the lower tests of an exact tree. */
  void shorten() {
    Fit top = Fitter.top(fits.getFirst());
    List<Expr> kept = own;
    if (!top.tree().isExact()) {
      Residual residual = fitter.residual(top);
      Proposer.groups(top.tree()).stream().limit(2).forEach(group -> extend(residual, kept, group));
    }
  }

  /** Tries the variants of a register that is banned, in the signals that some lists had. */
  void climbFrom(Expr state, List<Expr> lists) {
    Fit base = fits.getFirst();
    if (base.form().ahead || fitter.context().allowsInGuard(base.form(), state)) {
      climb(fitter.residualWithout(base, state, lists, List.of()), own, state, lists);
    }
  }

  /** Tries some signals beside its own. */
  void offer(List<Expr> signals) {
    consider(List.of(joined(own, signals)));
  }

  /** The registers that some expressions have, the latest first. */
  private static List<Expr> states(List<Expr> exprs) {
    return Expr.nodes(exprs, _ -> true).reversed().stream()
        .filter(Expr::holdsState)
        .map(Expr::line)
        .distinct()
        .toList();
  }

  /** Takes a register out, and climbs from it on what the tree then leaves open. */
  private void revise(Fit start, List<Expr> kept, Expr state) {
    List<Expr> others = kept.stream().filter(signal -> !signal.uses(state)).toList();
    Fit base = fitter.fit(start.form(), start.vocabulary().where(signal -> !signal.uses(state)));
    if ((1 - LITTLE) * base.tree().residual() < start.tree().residual()) {
      minor.add(state);
    }
    if (base.bits() < start.bits()) {
      consider(List.of(others));
    }
    if (!base.tree().isExact()) {
      List<Bits> wrong = start.tree().impure().stream().limit(3).map(leaf -> leaf.cycles).toList();
      List<Expr> used = start.tree().used();
      climb(fitter.residualWithout(base, state, used, wrong), others, state, used);
    }
  }

  private void climb(Residual residual, List<Expr> kept, Expr state, List<Expr> used) {
    List<Expr> users =
        Hypothesis.inventions(used).stream().filter(signal -> signal.uses(state)).toList();
    // A user with state of its own would have to be run anew for each variant.
    List<Expr> direct = users.stream().filter(signal -> readsAtOnce(signal, state)).toList();
    consider(
        HillClimb.of(residual, direct, state).stream()
            .filter(variant -> !variant.state().equals(state))
            .limit(FINALISTS - 1L + effort)
            .map(variant -> joined(kept, Edits.applied(users, state, variant.state())))
            .toList());
  }

  private static boolean readsAtOnce(Expr signal, Expr state) {
    return signal.line().equals(state)
        || signal.immediateParts().stream().anyMatch(part -> readsAtOnce(part, state));
  }

  /** A machine takes the place of the flags and delay lines that stand in for parts of it. */
  private void tryMachines(Fit start, List<Expr> kept) {
    machinesTried = effort;
    List<Expr> others =
        kept.stream()
            .filter(signal ->
                states(List.of(signal)).stream()
                    .allMatch(state -> fitter.paid().contains(state) || Logic.isCount(state)))
            .toList();
    Fit base = fitter.fit(start.form(), fitter.context().vocabulary(start.form(), others));
    if (!base.tree().isExact()) {
      extend(fitter.residual(base), others, List.of(new HiddenMachines()));
    }
  }

  private void extend(Residual residual, List<Expr> kept, List<Proposer> group) {
    double least = effort == 0 ? SLIGHT * residual.tree.residual() : -Double.MAX_VALUE;
    List<Proposal> proposals =
        group.stream()
            .flatMap(proposer -> proposer.propose(residual).stream())
            .filter(proposal -> proposal.gain() >= least)
            .filter(proposal -> proposal.signals().stream().noneMatch(fitter.banned()))
            .sorted(Proposal.BEST_FIRST)
            .limit(FINALISTS + effort)
            .toList();
    List<List<Expr>> choices = new ArrayList<>();
    for (Proposal proposal : proposals) {
      List<Expr> signals = proposal.signals();
      List<Expr> fresh =
          states(signals).stream()
              .filter(state -> !residual.vocabulary.paid().contains(state))
              .toList();
      // A learned machine is too slow to run for each of its variants.
      boolean machine =
          fresh.stream()
              .anyMatch(
                  state -> state.width > 1 && state instanceof Register own && own.isEnumerated());
      if (choices.size() < 2 * effort && !fresh.isEmpty() && !machine) {
        HillClimb.Variant best = HillClimb.of(residual, signals, fresh.getFirst()).getFirst();
        choices.add(joined(kept, best.proposal().signals()));
      }
      choices.add(joined(kept, signals));
    }
    consider(choices);
  }

  /** Keeps the best of some sets of signals, if it is better than its own. */
  private void consider(List<List<Expr>> choices) {
    List<Fit> found = choices.isEmpty() ? fits : fitter.fits(choices.stream().distinct().toList());
    if (Fit.ORDER.compare(found.getFirst(), fits.getFirst()) < 0) {
      fits = found;
      own = Hypothesis.inventions(tree().used());
    }
  }

  private static List<Expr> joined(List<Expr> first, List<Expr> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
