package fsmith.learn.portfolio;

import fsmith.check.Replay;
import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.PrefixTree;
import fsmith.learn.Problem;
import fsmith.learn.Quotient;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.exact.CliqueBound;
import fsmith.learn.merge.FirstFitRpni;
import fsmith.model.Examples;
import fsmith.model.Machine;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a schedule on one prefix tree: what its strategies share, the measured properties by
 * which the schedule steers, and the outcome.
 */
final class Search {
  /** With so many input bits, guards are worth learning; with so many values, they are needed. */
  private static final int WIDE = 3;

  private static final int MANY_VALUES = 16;

  /** In a run of this length, few positions share a past. */
  private static final int LONG_RUN = 500;

  /** What puts a quotient beyond doubt: its compression, the gap to the bound, its light states. */
  private static final double AMPLY = 3;

  private static final int PROVABLE_GAP = 30;
  private static final int SOLID_VISITS = 20;
  private static final double LIGHT_SHARE = 0.04;

  final Problem problem;
  final PrefixTree tree;
  final Bounds bounds;
  final Budget budget;
  final boolean persistent;
  final long steps;

  /** A machine that is nearly right, from which to start. */
  final Optional<Machine> hint;

  private final long mostStates;
  private final Schedule schedule;
  private final Scheduler scheduler;
  private final Set<Technique> started = EnumSet.noneOf(Technique.class);
  private @Nullable PrefixTree unshared;
  private @Nullable Runs runs;
  private @Nullable FirstFitRpni fallback;
  private @Nullable CliqueBound clique;
  private @Nullable MdlExchange exchange;
  private long phaseStart;
  private long fruitless;

  Search(
      Schedule schedule, Problem problem, PrefixTree tree, Optional<Machine> hint, Budget budget) {
    this.schedule = schedule;
    this.problem = problem;
    this.tree = tree;
    this.hint = hint;
    this.budget = budget;
    this.persistent = schedule.persistent();
    this.steps = problem.examples().steps();
    this.mostStates = Math.min(tree.rows(), problem.examples().observations() + 1);
    this.bounds = new Bounds(tree);
    this.scheduler = new Scheduler(bounds);
  }

  /** Runs the schedule to its end, or until the time is up. */
  void run() {
    try {
      for (Phase phase : schedule.phases()) {
        if (phase.condition().test(this)) {
          run(phase);
        }
      }
    } catch (Budget.Spent spent) {
      // The best so far is the result, and the budget remembers that it was cut off.
      if (exchange != null && isWide()) {
        hint.ifPresent(exchange::fallBackOn);
      }
    }
    scheduler.statistics().forEach(problem.monitor()::worked);
  }

  private void run(Phase phase) {
    for (Technique technique : phase.started()) {
      if (isWanted(technique) && started.add(technique)) {
        technique.start(this);
        fruitless = technique == Technique.BRANCH_AND_BOUND ? 0 : fruitless;
      }
    }
    scheduler.stop(phase.stopped()::contains);
    phaseStart = scheduler.age();
    for (long work = 1; work > 0 && goesOn() && phase.goesOn().test(this); work = round()) {
      // The first round always runs, and settles small examples whatever the limit.
      if (scheduler.age() > 0) {
        budget.check();
      }
    }
  }

  /** Once the bounds meet, only shorter guards are left to find. */
  private boolean isWanted(Technique technique) {
    return !bounds.areMet() || (technique == Technique.MDL && isWide());
  }

  private boolean goesOn() {
    scheduler.stop(technique -> !isWanted(technique));
    return !bounds.areMet() || isPromising();
  }

  private long round() {
    int before = bounds.upper();
    long work = scheduler.round();
    fruitless = bounds.upper() < before ? 0 : fruitless + work;
    if (!problem.noise()) {
      problem.monitor().progress(Math.min(bounds.upper(), tree.rows()), bounds.lower());
      budget.reserveFor(steps, expectedTransitions());
    }
    return work;
  }

  private long expectedTransitions() {
    int width = problem.examples().ports().inputs().width();
    long states = Math.min(bounds.upper(), mostStates);
    long entries = bounds.best().map(best -> (long) best.entries()).orElse(mostStates);
    return Optional.ofNullable(persistent ? null : exchange)
        .flatMap(MdlExchange::shortest)
        .map(machine -> (long) machine.transitions().size())
        .orElse(width <= Completion.SPELLED_OUT ? states << width : 2 * entries);
  }

  void add(Technique technique, Strategy strategy) {
    scheduler.add(technique, strategy);
  }

  void afterEachRound(Runnable exchange) {
    scheduler.afterEachRound(exchange);
  }

  PrefixTree unshared() {
    unshared = unshared == null ? tree.unshared() : unshared;
    return unshared;
  }

  Runs runs() {
    runs = runs == null ? tree.runs() : runs;
    return runs;
  }

  FirstFitRpni fallback() {
    fallback = fallback == null ? new FirstFitRpni(tree) : fallback;
    return fallback;
  }

  CliqueBound clique() {
    clique = clique == null ? new CliqueBound(unshared(), budget) : clique;
    return clique;
  }

  MdlExchange exchange() {
    exchange = exchange == null ? new MdlExchange(this) : exchange;
    return exchange;
  }

  /** For each position of the runs, its state in a machine. */
  int[] states(Machine machine) {
    return runs().states(machine, trace -> Replay.start(machine, trace));
  }

  /** Whether a longer search will go on from its machine. */
  boolean isDraft() {
    return schedule.equals(Schedule.DRAFT);
  }

  boolean hasStarted(Technique technique) {
    return started.contains(technique);
  }

  boolean isPromising() {
    return scheduler.isPromising(technique -> true);
  }

  boolean isPromising(Technique technique) {
    return scheduler.isPromising(technique::equals);
  }

  boolean isPromisingWithin(long work) {
    return scheduler.age() < work && isPromising();
  }

  long workInPhase() {
    return scheduler.age() - phaseStart;
  }

  /** The work since the last smaller machine, or since exact search began. */
  long fruitlessWork() {
    return fruitless;
  }

  static boolean isWide(Examples examples) {
    return examples.ports().inputs().plainWidth() >= WIDE;
  }

  boolean isWide() {
    return isWide(problem.examples());
  }

  /** Whether there are so many input values that methods which take them one by one are lost. */
  boolean isSparse() {
    return problem.prior().isEmpty() && isWide() && tree.letters() > MANY_VALUES;
  }

  boolean hasLongRuns() {
    return steps >= (long) LONG_RUN * tree.runCount();
  }

  static boolean hasLongRuns(Examples examples) {
    return examples.steps() >= (long) LONG_RUN * examples.traces().size();
  }

  /** Whether an HMM was fitted, here or for the hint. Its merges are often a few states off. */
  boolean usesHmm() {
    return hasStarted(Technique.HMM) || (hint.isPresent() && hasLongRuns());
  }

  /** Whether some machine is far shorter than the examples. */
  boolean isConvincing() {
    return bounds.isConvincing() || (exchange != null && exchange.isConvincing());
  }

  /** Whether guards make a machine convincing, and merging has given one to compare it with. */
  boolean hasShortGuards() {
    return exchange != null && exchange.isConvincing() && bounds.best().isPresent();
  }

  /**
   * Whether the best quotient is beyond proof, and has few of the light states of a wrong merge.
   */
  boolean isBeyondDoubt() {
    return !isPromising()
        && bounds.isShorter(AMPLY)
        && !isProvable()
        && Arrays.stream(tree.visits(best())).filter(visits -> visits < SOLID_VISITS).count()
            <= LIGHT_SHARE * bounds.upper();
  }

  /** Whether the best quotient looks designed, and may have many states too many. */
  boolean isRegularAndLoose() {
    return !isWide()
        && bounds.upper() > 3 * bounds.lower() / 2 + 3
        && bounds.best().filter(Quotient::isRegular).isPresent();
  }

  /** Whether the bounds are so close that exact search may close the gap. */
  boolean isProvable() {
    return bounds.upper() - bounds.lower() <= PROVABLE_GAP;
  }

  Quotient best() {
    return bounds.best().orElseGet(() -> fallback().finish());
  }

  /** The machine with learned guards, if it is the better one. */
  Optional<Machine> guarded(Quotient best) {
    return Optional.ofNullable(exchange)
        .flatMap(mdl -> mdl.shorterThan(best))
        .filter(machine ->
            machine.size() < best.states()
                || (isWide() && (!persistent || machine.size() == best.states())));
  }
}
