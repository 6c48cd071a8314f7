package fsmith.learn.noise;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.hmm.StepwiseEm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Starts a descent from each stage of a {@link StepwiseEm} that predicts better than those before.
 * An HMM gives wrong outputs a small probability, so they do not mislead it as they do merging.
 */
public final class HmmStarts implements Strategy {
  /** The share of the last start's loss below which a stage is a new start. */
  private static final double GAIN = 0.9;

  /** A model with so many times the states of a convincing machine has nothing more to find. */
  private static final int OVERSIZE = 2;

  private static final int SPARE_STATES = 32;

  /** How often the model may grow from its smallest size. Each time is another chance. */
  private static final int ASCENTS = 6;

  /** The steps that each state of the model needs, so as not to fit the noise. */
  private static final int STEPS_PER_STATE = 50;

  /** The quotas of a round that it gets. */
  private static final int SHARE = 6;

  private final Descents descents;
  private final Budget budget;
  private final StepwiseEm fit;
  private final double listed;
  private double loss;
  private int @Nullable [] start;
  private long granted;
  private boolean finished;

  public HmmStarts(Runs runs, long seed, Descents descents, Budget budget) {
    this.descents = descents;
    this.budget = budget;
    this.fit = new StepwiseEm(runs, STEPS_PER_STATE, seed);
    this.listed = runs.bits();
    this.loss = listed;
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    granted += SHARE * quota;
    return finished ? List.of() : List.of(this::advance);
  }

  private void advance() {
    while (start == null && fit.work() < granted) {
      budget.check();
      int ascent = fit.restarts();
      boolean staged = fit.advance();
      // The last model before a restart fitted the noise, so its loss is not one to beat.
      loss = fit.restarts() > ascent ? listed : loss;
      if (staged && fit.loss() < GAIN * loss) {
        loss = fit.loss();
        start = fit.assignment().states();
      }
    }
  }

  @Override
  public void report(Bounds bounds) {
    if (start != null) {
      descents.startFrom(start);
      start = null;
    }
    boolean oversize =
        descents
            .convincing()
            .filter(best ->
                fit.states() > Math.max(OVERSIZE * best.size() + SPARE_STATES / 2, SPARE_STATES))
            .isPresent();
    if (oversize && descents.isSuspect()) {
      fit.restart();
      loss = listed;
    }
    finished |= fit.restarts() >= ASCENTS || (oversize && !descents.isSuspect());
  }

  @Override
  public boolean isPromising() {
    return !finished;
  }
}
