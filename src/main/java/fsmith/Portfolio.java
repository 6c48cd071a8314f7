package fsmith;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.Evidence;
import fsmith.learn.Explanation;
import fsmith.learn.Folding;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.Period;
import fsmith.learn.ResetChoice;
import fsmith.learn.Rivals;
import fsmith.learn.Round;
import fsmith.learn.Strategy;
import fsmith.learn.exact.BranchAndBound;
import fsmith.learn.exact.Clique;
import fsmith.learn.exact.RivalSearch;
import fsmith.learn.merge.EvidenceDriven;
import fsmith.learn.merge.FirstFit;
import fsmith.model.Examples;
import fsmith.model.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs strategies side by side until their bounds meet, more search is unlikely to pay, or the time
 * is up. Effort is counted in work and not in seconds, so only the last can vary between runs.
 */
final class Portfolio implements Learner {
  /** A round is a few milliseconds: long beside a hand-over between threads, short for users. */
  private static final long QUOTA = 100_000;

  /** The rounds that merging has to itself before exact search joins it. */
  private static final int HEAD_START = 300;

  /** With so few runs the root says little, and exact search does better to grow from a clique. */
  private static final int FEW_RUNS = 3;

  /** Work without a smaller machine after which a convincing one, or a doubtful one, is kept. */
  private static final long PATIENCE_IF_CONVINCING = 12_000_000;

  private static final long PATIENCE_IF_DOUBTFUL = 400_000_000;

  /** The work spent on whether another machine of a proven size fits too. */
  static final long RIVAL_WORK = 10_000_000;

  /** What checking and writing a result take, for each step and each transition. */
  private static final long NANOS_PER_STEP = 200;

  private static final long NANOS_PER_TRANSITION = 5_000;

  /** The first transitions take three times as long, as the code is not yet compiled. */
  private static final long COLD_TRANSITIONS = 30_000;

  private final Settings settings;

  Portfolio(Settings settings) {
    this.settings = settings;
  }

  @Override
  public Outcome learn(Examples examples, Budget budget) {
    Evidence evidence = Evidence.of(examples);
    FirstFit fallback = new FirstFit(evidence);
    Bounds bounds = new Bounds();
    boolean outOfTime = false;
    Period.fold(evidence, budget).ifPresent(bounds::settle);
    try {
      search(examples, evidence, fallback, bounds, budget);
    } catch (Budget.Spent spent) {
      outOfTime = true;
    }
    Folding best = bounds.best().orElseGet(fallback::finish);
    List<Machine> resets =
        ResetChoice.fitting(evidence, best).stream().map(Explanation::machine).toList();
    List<Machine> others = new ArrayList<>();
    boolean exhaustive =
        !outOfTime
            && RivalSearch.run(
                evidence,
                best.states(),
                bounds.lower() == bounds.upper() ? RIVAL_WORK : RIVAL_WORK / 10,
                budget,
                rival -> resets.stream().noneMatch(rival::hasSameTransitions) && others.add(rival));
    Rivals rivals = new Rivals(resets.subList(1, resets.size()), others, exhaustive);
    return new Outcome(resets.get(0), bounds.lower(), outOfTime, rivals);
  }

  private void search(
      Examples examples, Evidence evidence, FirstFit fallback, Bounds bounds, Budget budget) {
    Evidence tree = evidence.tree();
    Clique clique = new Clique(tree, budget);
    List<Strategy> strategies =
        new ArrayList<>(List.of(new EvidenceDriven(evidence, budget), fallback, clique));
    boolean exactWaits = settings.method() != Method.MERGE;
    boolean persistent = settings.prove() || settings.method() == Method.EXACT;
    long steps = examples.steps();
    long fruitless = 0;
    for (int round = 0; bounds.lower() < bounds.upper(); round++) {
      long transitions = transitions(examples, evidence, bounds);
      transitions += 2 * Math.min(transitions, COLD_TRANSITIONS);
      budget.reserve(Duration.ofNanos(NANOS_PER_STEP * steps + NANOS_PER_TRANSITION * transitions));
      boolean promising = strategies.stream().anyMatch(Strategy::isPromising);
      if (exactWaits && (round == HEAD_START || !promising)) {
        List<Integer> seeds = examples.traces().size() <= FEW_RUNS ? clique.nodes() : List.of();
        strategies.add(new BranchAndBound(evidence, tree, seeds, budget));
        exactWaits = false;
        fruitless = 0;
      }
      List<Runnable> tasks = new ArrayList<>();
      strategies.forEach(strategy -> tasks.addAll(strategy.plan(bounds, QUOTA)));
      if (tasks.isEmpty() || !(promising || persistent || fruitless < patience(evidence, bounds))) {
        return;
      }
      if (round > 0) {
        // One round always runs, and settles small examples whatever the limit.
        budget.check();
      }
      int before = bounds.upper();
      Round.run(tasks);
      strategies.forEach(strategy -> strategy.report(bounds));
      fruitless = bounds.upper() < before ? 0 : fruitless + QUOTA * tasks.size();
      settings.listener().progress(Math.min(bounds.upper(), evidence.rows()), bounds.lower());
    }
  }

  /** About how many transitions the best machine will have once it is completed. */
  private static long transitions(Examples examples, Evidence evidence, Bounds bounds) {
    int width = examples.ports().inputs().width();
    long states = Math.min(bounds.upper(), evidence.rows());
    long entries = bounds.best().map(Folding::entries).orElse(evidence.rows());
    return width <= Completion.SPELLED_OUT ? states << width : entries * width / 2;
  }

  /** A machine that is much shorter to describe than its examples is unlikely to be an accident. */
  private static long patience(Evidence evidence, Bounds bounds) {
    int entries = bounds.best().map(Folding::entries).orElse(Integer.MAX_VALUE);
    double bits = entries * (1 + StrictMath.log(bounds.upper()) / StrictMath.log(2));
    return evidence.bits() > 2 * bits ? PATIENCE_IF_CONVINCING : PATIENCE_IF_DOUBTFUL;
  }
}
