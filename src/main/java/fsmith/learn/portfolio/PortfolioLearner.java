package fsmith.learn.portfolio;

import fsmith.check.HoldOut;
import fsmith.check.OutlierMask;
import fsmith.check.RegisterSigns;
import fsmith.learn.Budget;
import fsmith.learn.Capability;
import fsmith.learn.Completion;
import fsmith.learn.DescriptionLength;
import fsmith.learn.Extracted;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.PrefixTree;
import fsmith.learn.Problem;
import fsmith.learn.Quotient;
import fsmith.learn.QuotientMachine;
import fsmith.learn.Rivals;
import fsmith.learn.ShortestPeriod;
import fsmith.learn.exact.CliqueBound;
import fsmith.learn.exact.RivalSearch;
import fsmith.learn.mdl.MdlSearch;
import fsmith.model.Confidence;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Objective;
import fsmith.model.UnavailableException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The default learner. A {@link Trial} first learns without a tenth of the examples, and is tested
 * on those. The schedule then runs on all of them, starting from the trial's machine. Where they
 * are too many, it runs on a part, which grows by counterexamples until the machine fits them all.
 *
 * <p>The lower bound is proven. The machine is minimal if it meets that bound, which can take
 * exponential time.
 */
public final class PortfolioLearner implements Learner {
  /** The share of the time that is left for overruling noise, before states are minimised. */
  private static final double DENOISING = 0.8;

  /** With fewer observations, learning anew is quick, and a trial's part too small for a hint. */
  private static final int FEWEST_FOR_HINT = 2_000;

  private final Schedule schedule;

  public PortfolioLearner(Schedule schedule) {
    this.schedule = schedule;
  }

  @Override
  public String name() {
    return schedule.equals(Schedule.MERGE) ? "--learner merge" : "the default learner";
  }

  @Override
  public Set<Capability> capabilities() {
    Set<Capability> all = EnumSet.complementOf(EnumSet.of(Capability.WINDOW, Capability.PROOF));
    if (schedule.persistent()) {
      all.add(Capability.PROOF);
    }
    return all;
  }

  @Override
  public Outcome learn(Problem given, Budget budget) {
    Examples examples = given.examples();
    // Outputs that never vary leave nothing to overrule.
    Problem problem = given.on(examples, given.noise() && DescriptionLength.bits(examples) > 0);
    boolean memorisable = budget.affordsMemorising(examples.steps());
    boolean tried = problem.noise() || !schedule.equals(Schedule.MERGE);
    Optional<Trial> trial = tried ? Trial.run(Schedule.DRAFT, problem, budget) : Optional.empty();
    Optional<Trial> ample =
        trial.filter(
            each -> problem.prior().isPresent() || examples.observations() >= FEWEST_FOR_HINT);
    Optional<Machine> hint = ample.filter(Trial::convincing).map(Trial::machine);
    boolean hopeless = ample.filter(Trial::hopeless).isPresent();
    Outcome outcome;
    if (problem.prior().isPresent()) {
      outcome = besidePrior(problem, hint, budget);
    } else if (problem.noise()) {
      outcome = denoised(problem, hopeless ? ample.map(Trial::machine) : hint, budget);
    } else if (hopeless && !memorisable) {
      throw tooLate(examples, trial);
    } else if (hopeless) {
      outcome = outcome(search(Schedule.FALLBACK, problem, hint, budget), false);
    } else {
      outcome = grown(problem, hint, budget).orElseThrow(() -> tooLate(examples, trial));
    }
    return tried ? outcome.withScore(score(trial, outcome, problem, budget)) : outcome;
  }

  /**
   * The trial's score. Where a longer search bettered its machine, and a tenth of the examples can
   * be spared, the trial is repeated with that search, up to a machine of the same size.
   */
  private static HoldOut.Score score(
      Optional<Trial> trial, Outcome outcome, Problem problem, Budget budget) {
    Machine machine = outcome.machine();
    HoldOut.Score first = trial.map(each -> each.scoreFor(machine)).orElse(HoldOut.Score.NONE);
    if (first.applies()
        || problem.noise()
        || problem.prior().isPresent()
        || outcome.objective() != Objective.STATES
        || !DescriptionLength.isAmple(machine, problem.examples())) {
      return first;
    }
    return Trial.run(Schedule.AUTO.downTo(machine.size()), problem, budget)
        .map(each -> each.scoreFor(machine))
        .orElse(first);
  }

  private static UnavailableException tooLate(Examples examples, Optional<Trial> trial) {
    String measure =
        trial
            .map(each ->
                " (confidence: low; the best for a part of them got "
                    + Confidence.percent(each.score().error())
                    + " of the held-out ones wrong)")
            .orElse("");
    return new UnavailableException(
        "no machine for all "
            + examples.steps()
            + " steps was found within the time limit"
            + measure,
        RegisterSigns.of(examples)
            .cause()
            .orElse("raise --time-limit, or add --noise if some observations are wrong"));
  }

  private Subsample lastPart(Problem problem, Optional<Machine> hint) {
    Examples examples = problem.examples();
    long steps = Trial.lastSteps(problem);
    return new Subsample(
        examples, hint.isEmpty() || examples.kind() == Kind.ACCEPTOR ? examples.steps() : steps);
  }

  private Outcome denoised(Problem problem, Optional<Machine> hint, Budget budget) {
    Problem part = problem.on(lastPart(problem, hint).examples(), true);
    Machine machine = NoisySearch.shortest(part, hint, budget.part(DENOISING));
    Examples kept = OutlierMask.by(machine, problem.examples()).examples();
    Search search =
        search(schedule.confirming(), problem.on(kept, false), Optional.of(machine), budget);
    search.exchange().offer(machine);
    return outcome(search, true);
  }

  /** Gives nothing if the time is up, and a machine that merely fits would take long to write. */
  private Optional<Outcome> grown(Problem problem, Optional<Machine> first, Budget budget) {
    Examples examples = problem.examples();
    Subsample part = lastPart(problem, first);
    first.ifPresent(part::addCounterexamples);
    for (Optional<Machine> hint = first; ; ) {
      Outcome outcome =
          outcome(search(schedule, problem.on(part.examples(), false), hint, budget), true);
      long steps = part.steps();
      if (part.isWhole()) {
        return Optional.of(outcome);
      }
      if (!part.addCounterexamples(outcome.machine())) {
        // A window of the part may have left states that no trace from reset reaches.
        Machine machine =
            examples.isFromReset() ? outcome.machine().reachable() : outcome.machine();
        return Optional.of(
            outcome.withMachine(machine).withRivals(outcome.rivals().fitting(examples)));
      }
      if (budget.isSpent() && !budget.affordsMemorising(examples.steps())) {
        return Optional.empty();
      }
      hint = Optional.of(outcome.machine());
      part.growTo(budget.isSpent() ? examples.steps() : 2 * steps);
    }
  }

  /** The lower bound is that of the examples alone. */
  private Outcome besidePrior(Problem problem, Optional<Machine> hint, Budget budget) {
    int needed = CliqueBound.quick(PrefixTree.of(problem.examples()), budget);
    PrefixTree tree = PrefixTree.of(problem.examples(), problem.prior());
    Search search = new Search(schedule.besidePrior(), problem, tree, hint, budget);
    search.bounds.require(Math.max(needed, problem.prior().orElseThrow().size()));
    search.run();
    Outcome outcome = Extracted.of(tree, search.best()).outcome(problem.prior(), needed);
    return search.bounds.areMet() && outcome.machine().size() > needed
        ? outcome.withRemarks(List.of("no smaller machine keeps the prior"))
        : outcome;
  }

  /** A complete machine that fits some examples, after a fixed amount of work. */
  public static Machine draft(Examples examples, boolean thorough, Budget budget) {
    Schedule schedule = thorough ? Schedule.DRAFT : Schedule.GREEDY;
    return Completion.predicted(draft(schedule, Problem.of(examples), Optional.empty(), budget));
  }

  /**
   * A machine that fits some examples, with a lower bound and any rivals that are quick to find.
   */
  public static Outcome bounded(Machine machine, Examples examples, Budget budget) {
    PrefixTree tree = PrefixTree.of(examples);
    List<Machine> others = new ArrayList<>();
    boolean exhaustive =
        examples.isFromReset()
            && RivalSearch.run(
                tree,
                tree.unshared(),
                machine.size(),
                RivalSearch.WORK / 10,
                budget,
                rival -> !rival.hasSameTransitions(machine) && others.add(rival));
    return Outcome.searched(
            machine,
            CliqueBound.quick(tree, budget),
            new Rivals(List.of(), others, exhaustive),
            Objective.STATES)
        .withScore(HoldOut.Score.NONE);
  }

  /** A first machine for a problem. */
  static Machine draft(Schedule schedule, Problem problem, Optional<Machine> hint, Budget budget) {
    return outcome(search(schedule, problem, hint, budget), false).machine();
  }

  private static Search search(
      Schedule schedule, Problem problem, Optional<Machine> hint, Budget budget) {
    Search search = new Search(schedule, problem, PrefixTree.of(problem.examples()), hint, budget);
    if (search.isWide() && MdlSearch.suits(search.runs())) {
      hint.ifPresent(machine -> search.exchange().offer(machine));
    }
    return search;
  }

  /** Runs a search, picks its machine's reset state, and may look for others that fit too. */
  private static Outcome outcome(Search search, boolean seekRivals) {
    Optional<Quotient> period = ShortestPeriod.fold(search.tree, search.budget);
    period.ifPresentOrElse(search.bounds::settle, search::run);
    Examples examples = search.problem.examples();
    Quotient best = search.best();
    Optional<Machine> guarded = search.guarded(best);
    List<Machine> resets =
        ResetStates.fitting(
            guarded.orElseGet(() -> new QuotientMachine(search.tree, best).machine()), examples);
    List<Machine> others = new ArrayList<>();
    boolean exhaustive =
        seekRivals
            && guarded.isEmpty()
            && examples.isFromReset()
            && search.isProvable()
            && RivalSearch.run(
                search.tree,
                search.unshared(),
                resets.getFirst().size(),
                search.bounds.areMet() ? RivalSearch.WORK : RivalSearch.WORK / 10,
                search.budget,
                rival -> resets.stream().noneMatch(rival::hasSameTransitions) && others.add(rival));
    return Outcome.searched(
        resets.getFirst(),
        search.bounds.lower(),
        new Rivals(resets.subList(1, resets.size()), others, exhaustive),
        guarded.isPresent() && search.isWide() ? Objective.DESCRIPTION : Objective.STATES);
  }
}
