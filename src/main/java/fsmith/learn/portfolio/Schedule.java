package fsmith.learn.portfolio;

import static fsmith.learn.portfolio.Phase.always;
import static fsmith.learn.portfolio.Phase.when;
import static fsmith.learn.portfolio.Technique.BEAM;
import static fsmith.learn.portfolio.Technique.BRANCH_AND_BOUND;
import static fsmith.learn.portfolio.Technique.CLIQUE;
import static fsmith.learn.portfolio.Technique.EDSM;
import static fsmith.learn.portfolio.Technique.FIRST_FIT;
import static fsmith.learn.portfolio.Technique.GUIDED_MERGING;
import static fsmith.learn.portfolio.Technique.HMM;
import static fsmith.learn.portfolio.Technique.HOMING;
import static fsmith.learn.portfolio.Technique.MDL;
import static fsmith.learn.portfolio.Technique.NEIGHBOURHOOD;
import static fsmith.learn.portfolio.Technique.TABLE_ANNEALING;

import fsmith.model.Kind;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which techniques run when, and for how much work. Effort is counted in work and not in seconds,
 * so only the time limit can make two runs differ.
 *
 * @param persistent whether to search until the bounds meet, and to want the fewest states even
 *     where more would give shorter guards
 */
public record Schedule(List<Phase> phases, boolean persistent) {
  /** The work for greedy merging, after which the costlier searches join it. */
  private static final long GREEDY_WORK = 4_000_000;

  private static final long GREEDY_WORK_PER_STEP = 20;

  /** The work for each step of long runs in which the HMM has the cores to itself. */
  private static final long HMM_WORK_PER_STEP = 1_500;

  /** The work in which searches settle most small examples, before costlier models are set up. */
  private static final long SEARCH_WORK = 1_500_000;

  /** Work without a smaller machine after which a convincing one, or a doubtful one, is kept. */
  private static final long PATIENCE_IF_CONVINCING = 12_000_000;

  private static final long PATIENCE_IF_DOUBTFUL = 100_000_000;

  /** Greedy merging and a first lower bound, which settle small examples in a few rounds. */
  private static final List<Phase> OPENING =
      List.of(
          when(search -> search.hint.isPresent()).start(GUIDED_MERGING),
          when(search -> search.hint.isEmpty() || search.isSparse()).start(EDSM),
          always()
              .start(FIRST_FIT, CLIQUE)
              .runWhile(search -> search.isPromisingWithin(3 * Scheduler.QUOTA)));

  /** The one method that suits the shape of the examples. */
  private static final List<Phase> MAIN =
      List.of(
          when(Search::isWide)
              .start(MDL)
              .runWhile(search -> search.isPromising() && !search.hasShortGuards()),
          when(Search::isWide)
              .stop(EDSM, GUIDED_MERGING)
              .runWhile(search ->
                  search.isPromising() && (!search.persistent || search.isPromising(MDL))),
          when(search -> needsHoming(search))
              .start(HOMING)
              .runWhile(search -> search.isPromising(HOMING)),
          when(search -> needsHoming(search) && !search.isConvincing()).start(HMM),
          when(search -> !search.isWide())
              .runWhile(search ->
                  search.isPromisingWithin(
                      GREEDY_WORK
                          + search.steps
                              * (search.hasLongRuns()
                                  ? HMM_WORK_PER_STEP
                                  : GREEDY_WORK_PER_STEP))));

  /** Everything else, until more search is unlikely to pay. */
  private static final List<Phase> CLOSING =
      List.of(
          when(Search::isRegularAndLoose)
              .start(TABLE_ANNEALING)
              .runWhile(
                  search -> search.isPromising(TABLE_ANNEALING) && search.isRegularAndLoose()),
          always().stop(TABLE_ANNEALING),
          when(search ->
                  search.persistent
                      || !(search.isBeyondDoubt()
                          || (search.isSparse() && search.hasShortGuards())))
              .start(BRANCH_AND_BOUND, BEAM)
              .runWhile(search -> search.workInPhase() < SEARCH_WORK && isWorthIt(search)),
          when(Schedule::isSearching).start(NEIGHBOURHOOD),
          when(search -> isSearchingTraces(search) && !search.bounds.isConvincing()).start(HMM),
          when(search ->
                  isSearchingTraces(search)
                      && (!search.bounds.isConvincing()
                          || (search.bounds.isRegular() && !search.usesHmm())))
              .start(MDL),
          when(Schedule::isSearching).runWhile(Schedule::isWorthIt));

  /** A first machine, with no effort for a proof. */
  static final Schedule DRAFT = new Schedule(joined(OPENING, MAIN), false);

  /** Homing alone, which soon fails where runs are too short for their machine. */
  static final Schedule HOMING_ALONE =
      new Schedule(List.of(always().start(HOMING).runWhile(Search::isPromising)), false);

  /** A first machine by merging alone, which takes a small share of any other learner's time. */
  static final Schedule GREEDY =
      new Schedule(
          List.of(
              always()
                  .start(EDSM, FIRST_FIT)
                  .runWhile(search ->
                      search.isPromisingWithin(
                          GREEDY_WORK_PER_STEP * search.steps + Scheduler.QUOTA))),
          false);

  /** A machine that merely fits, for when the time is nearly up. */
  static final Schedule FALLBACK =
      new Schedule(List.of(always().start(FIRST_FIT, CLIQUE).runWhile(Search::isPromising)), false);

  public static final Schedule AUTO = new Schedule(joined(DRAFT.phases, CLOSING), false);
  public static final Schedule EXACT = new Schedule(AUTO.phases, true);
  public static final Schedule MERGE =
      new Schedule(
          List.of(always().start(EDSM, FIRST_FIT, CLIQUE).runWhile(Search::isPromising)), false);

  /** Only merging keeps a prior's states apart. A hint brings in what the other methods found. */
  Schedule besidePrior() {
    Phase merging = always().start(EDSM, FIRST_FIT, GUIDED_MERGING);
    return new Schedule(
        equals(MERGE)
            ? List.of(merging.runWhile(Search::isPromising))
            : List.of(
                merging.runWhile(search -> search.isPromisingWithin(GREEDY_WORK)),
                always().start(BRANCH_AND_BOUND, BEAM).runWhile(Schedule::isWorthIt)),
        persistent);
  }

  /** For examples that a machine was made to fit: little is left to find but a lower bound. */
  Schedule confirming() {
    Phase proof =
        always().start(BRANCH_AND_BOUND).runWhile(search -> search.workInPhase() < SEARCH_WORK);
    return equals(AUTO) ? new Schedule(joined(DRAFT.phases, List.of(proof)), false) : this;
  }

  /** The same, but it ends at the first machine with at most so many states. */
  Schedule downTo(int states) {
    return new Schedule(
        phases.stream()
            .map(phase -> phase.onlyWhile(search -> search.bounds.upper() > states))
            .toList(),
        persistent);
  }

  private static List<Phase> joined(List<Phase> first, List<Phase> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static boolean needsHoming(Search search) {
    return !search.isWide()
        && search.hasLongRuns()
        && search.hint.isEmpty()
        && !search.isProvable();
  }

  private static boolean isSearching(Search search) {
    return search.hasStarted(BRANCH_AND_BOUND) && !search.bounds.areMet();
  }

  private static boolean isSearchingTraces(Search search) {
    return isSearching(search) && search.tree.kind() != Kind.ACCEPTOR;
  }

  /** In a regular machine many states are alike, so a wrong merge shows late, and so do gains. */
  private static boolean isWorthIt(Search search) {
    boolean convincing = search.isConvincing();
    boolean settled = convincing && !search.bounds.isRegular() && !search.usesHmm();
    return search.persistent
        || search.fruitlessWork() < (convincing ? PATIENCE_IF_CONVINCING : PATIENCE_IF_DOUBTFUL)
        || (!settled && search.isPromising());
  }
}
