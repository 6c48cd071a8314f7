package fsmith;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Evidence;
import fsmith.learn.Explanation;
import fsmith.learn.Folding;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.ResetChoice;
import fsmith.learn.Strategy;
import fsmith.learn.exact.BranchAndBound;
import fsmith.learn.exact.Clique;
import fsmith.learn.merge.EvidenceDriven;
import fsmith.learn.merge.FirstFit;
import fsmith.model.Examples;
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

  /** Work without a smaller machine after which a convincing one, or a doubtful one, is kept. */
  private static final long PATIENCE_IF_CONVINCING = 30_000_000;

  private static final long PATIENCE_IF_DOUBTFUL = 400_000_000;

  /** What checking and writing a result take, for each step and each transition. */
  private static final long NANOS_PER_STEP = 150;

  private static final long NANOS_PER_ENTRY = 4_000;

  private final Settings settings;

  Portfolio(Settings settings) {
    this.settings = settings;
  }

  @Override
  public Outcome learn(Examples examples, Budget budget) {
    Evidence evidence = Evidence.of(examples);
    Bounds bounds = new Bounds(FirstFit.fold(evidence, budget));
    boolean outOfTime = false;
    try {
      search(evidence, examples.steps(), bounds, budget);
    } catch (Budget.Spent spent) {
      outOfTime = true;
    }
    List<Explanation> resets = ResetChoice.fitting(evidence, bounds.best());
    return new Outcome(resets.get(0).machine(), bounds.lower(), resets.size() - 1, outOfTime);
  }

  private void search(Evidence evidence, long steps, Bounds bounds, Budget budget) {
    Evidence tree = evidence.tree();
    List<Strategy> strategies = new ArrayList<>();
    strategies.add(new EvidenceDriven(evidence, budget));
    strategies.add(new Clique(tree, budget));
    if (settings.method() != Method.MERGE) {
      strategies.add(new BranchAndBound(evidence, tree, budget));
    }
    long fruitless = 0;
    while (bounds.lower() < bounds.upper()) {
      budget.reserve(
          Duration.ofNanos(NANOS_PER_STEP * steps + NANOS_PER_ENTRY * bounds.best().entries()));
      budget.check();
      List<Runnable> tasks = new ArrayList<>();
      strategies.forEach(strategy -> tasks.addAll(strategy.plan(bounds, QUOTA)));
      tasks.parallelStream().forEach(Runnable::run);
      int before = bounds.upper();
      strategies.forEach(strategy -> strategy.report(bounds));
      settings.listener().progress(bounds.upper(), bounds.lower());

      fruitless = bounds.upper() < before ? 0 : fruitless + QUOTA * tasks.size();
      boolean patient =
          settings.prove()
              || settings.method() == Method.EXACT
              || fruitless < patience(evidence, bounds.best())
              || strategies.stream().anyMatch(Strategy::isPromising);
      if (tasks.isEmpty() || !patient) {
        return;
      }
    }
  }

  /** A machine that is much shorter to describe than its examples is unlikely to be an accident. */
  private static long patience(Evidence evidence, Folding best) {
    double bits = best.entries() * (1 + StrictMath.log(best.states()) / StrictMath.log(2));
    return evidence.bits() > 2 * bits ? PATIENCE_IF_CONVINCING : PATIENCE_IF_DOUBTFUL;
  }
}
