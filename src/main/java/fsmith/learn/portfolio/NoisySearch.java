package fsmith.learn.portfolio;

import fsmith.check.OutlierMask;
import fsmith.check.Replay;
import fsmith.check.SystematicErrors;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.DescriptionLength;
import fsmith.learn.PrefixTree;
import fsmith.learn.Problem;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.hmm.StepwiseEm;
import fsmith.learn.mdl.MdlSearch;
import fsmith.learn.noise.Descents;
import fsmith.learn.noise.HmmStarts;
import fsmith.learn.noise.NoisyEdsm;
import fsmith.learn.noise.TableDescent;
import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the machine with the shortest description of itself and its exceptions. EDSM that
 * outvotes wrong outputs, and an HMM, give the starts. With few input values each starts a descent
 * on a table. With more it starts the MDL search, as guards then matter, and the descent mends its
 * best machine. It proves nothing.
 */
public final class NoisySearch implements Descents {
  /** The shares of wrong outputs that merging is tried with. The first trusts nearly all. */
  private static final double[] RATES = {1e-6, 0.02, 0.06, 0.15};

  private static final double USUAL_RATE = RATES[1];

  /** How many local searches go on at once, and how much longer than the best each may be. */
  private static final int SEARCHES = 2;

  private static final double BEHIND = 1.1;

  /** With so few input values, guards save little. */
  private static final int FEW_LETTERS = 4;

  /** In runs of this length, few positions are near enough to reset for merging to tell apart. */
  private static final long LONG_RUN = 50;

  /** The work of a quick look for noise: some tens of milliseconds. */
  private static final long PROBE_WORK = 500_000;

  private static final Schedule THOROUGH =
      new Schedule(List.of(Phase.always().runWhile(Search::isPromising)), false);
  private static final Schedule PROBE =
      new Schedule(
          List.of(Phase.always().runWhile(search -> search.isPromisingWithin(PROBE_WORK))), false);

  private final Search search;
  private final Runs runs;
  private final MdlSearch mdl;
  private final boolean tabular;
  private @Nullable Machine examined;
  private boolean systematic;
  private @Nullable Machine polished;
  private boolean mergingWaits;

  private NoisySearch(Schedule schedule, Problem problem, Optional<Machine> hint, Budget budget) {
    Examples examples = problem.examples();
    search = new Search(schedule, problem, PrefixTree.noisy(examples, USUAL_RATE), hint, budget);
    runs = search.runs();
    tabular = !search.isWide() && runs.alphabet().size() <= FEW_LETTERS;
    mdl = new MdlSearch(runs, true, budget, machine -> bits(machine, examples));
    search.add(Technique.NOISY_MDL, mdl);
    search.afterEachRound(this::exchange);
  }

  /** The length of a machine with the list of its exceptions. */
  public static double bits(Machine machine, Examples examples) {
    int wrong = Replay.mismatches(Completion.withoutGuesses(machine), examples).size();
    return DescriptionLength.bits(machine, examples, wrong);
  }

  /** The shortest machine found, from a hint or else from scratch. */
  static Machine shortest(Problem problem, Optional<Machine> hint, Budget budget) {
    NoisySearch noisy = new NoisySearch(THOROUGH, problem, hint, budget);
    if (!MdlSearch.suits(noisy.runs) && noisy.runs.length() > noisy.runs.count()) {
      throw new BadInputException(
          "these examples have too many inputs or outputs to tell noise from signal",
          "leave out --noise, or choose fewer signals");
    }
    // A machine of one state is the answer that is always there.
    noisy.mdl.offer(MdlSearch.simplest(noisy.runs));
    hint.ifPresentOrElse(noisy::startFrom, noisy::startFromScratch);
    return noisy.run();
  }

  /** The shortest machine that a little work finds, starting from one that has no exceptions. */
  public static Machine near(Machine exact, Examples examples) {
    Problem problem = Problem.of(examples).on(examples, true);
    NoisySearch noisy = new NoisySearch(PROBE, problem, Optional.empty(), Budget.endless());
    if (!MdlSearch.suits(noisy.runs)) {
      return exact;
    }
    noisy.startFrom(exact);
    noisy.merge(USUAL_RATE);
    return noisy.run();
  }

  private void startFrom(Machine machine) {
    mdl.offer(machine);
    startFrom(search.states(machine));
  }

  @Override
  public void startFrom(int[] states) {
    if (!tabular || !descend(states)) {
      mdl.consider(states);
      mdl.startFrom(states, 0);
    }
  }

  @Override
  public Optional<Machine> convincing() {
    return mdl.convincing();
  }

  @Override
  public boolean isSuspect() {
    Machine best = mdl.best().orElseThrow().machine();
    if (!best.equals(examined)) {
      examined = best;
      systematic = SystematicErrors.of(best, OutlierMask.by(best, runs.examples())) > 0;
    }
    return tabular && (systematic || !mdl.isConfirmed());
  }

  private void startFromScratch() {
    boolean traces = search.tree.kind() != Kind.ACCEPTOR;
    boolean fitted = traces && StepwiseEm.suits(runs);
    for (int lane = 1; lane <= 2 && fitted; lane++) {
      search.add(Technique.HMM_STARTS, new HmmStarts(runs, lane, this, search.budget));
    }
    if (traces && !tabular) {
      mdl.startFromOutputs(MdlSearch.THOROUGH);
    }
    // Merging is far slower than the HMM, and so waits for that to fail.
    mergingWaits = tabular && fitted && runs.length() > LONG_RUN * runs.count();
    if (!mergingWaits) {
      Arrays.stream(RATES).forEach(this::merge);
    }
  }

  private void merge(double rate) {
    PrefixTree voting = rate == USUAL_RATE ? search.tree : PrefixTree.noisy(runs.examples(), rate);
    search.add(Technique.NOISY_EDSM, new NoisyEdsm(voting, runs, this, search.budget));
  }

  private Machine run() {
    search.run();
    return mdl.best().orElseThrow().machine();
  }

  private void exchange() {
    mdl.best().ifPresent(best -> mdl.expect(best.bits(), BEHIND));
    mdl.keepShortest(SEARCHES);
    if (mergingWaits && !search.isPromising()) {
      mergingWaits = false;
      Arrays.stream(RATES).filter(_ -> isSuspect() || convincing().isEmpty()).forEach(this::merge);
    }
    if (!tabular && !search.isPromising(Technique.TABLE_DESCENT)) {
      mdl.convincing()
          .filter(best -> !best.equals(polished))
          .ifPresent(best -> {
            polished = best;
            descend(search.states(best));
          });
    }
  }

  private boolean descend(int[] states) {
    Optional<Strategy> descent =
        TableDescent.of(
            runs, states, found -> mdl.consider(found, Budget.endless()), search.budget);
    descent.ifPresent(each -> search.add(Technique.TABLE_DESCENT, each));
    return descent.isPresent();
  }
}
