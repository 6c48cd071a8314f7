package fsmith.learn.hmm;

import fsmith.learn.DescriptionLength;
import fsmith.learn.Runs;
import java.util.SplittableRandom;

/**
 * Fits ever larger hidden Markov models to some runs, and so gives each position a likely state.
 *
 * <p>A large model that starts at random stays at chance for a long time. This one starts small,
 * and after each stage splits the states that predict worst, as Petrov and others (2006) do for
 * grammars. When it has more states than the runs can support, it starts again.
 */
public final class StepwiseEm {
  /** The most numbers in one of a model's four tables. */
  private static final long MOST_CELLS = 12_000_000;

  /** Smaller models are no faster, and larger ones stay at chance for longer. */
  private static final int FIRST_STATES = 16;

  /**
   * The steps of a batch for each state, and the batches between two splits. More of either give a
   * better fit of each size, and reach large sizes later.
   */
  private static final int BATCH_STEPS_PER_STATE = 16;

  private static final int FEWEST_BATCH_STEPS = 500;
  private static final int BATCHES_PER_STAGE = 30;

  /** Work is counted in merged pairs of nodes, and one takes as long as so many products. */
  private static final int PRODUCTS_PER_WORK = 128;

  private final Runs runs;
  private final Events events;
  private final SplittableRandom random;
  private final int mostStates;
  private final int[] states;
  private final float[] probabilities;
  private InputOutputHmm model;
  private ForwardBackward sweep;
  private int batches;
  private int batchSteps;
  private int restarts;
  private long work;
  private double bits;
  private double loss;

  /** Grows for as long as there are so many steps for each state. */
  public StepwiseEm(Runs runs, int stepsPerState, long seed) {
    this.runs = runs;
    this.events = new Events(runs);
    this.random = new SplittableRandom(seed);
    double affordable = Math.sqrt((double) MOST_CELLS / Math.max(1, events.count()));
    this.mostStates = (int) Math.min(affordable, 2 * FIRST_STATES + runs.length() / stepsPerState);
    this.states = new int[runs.length()];
    this.probabilities = new float[runs.length()];
    this.model = InputOutputHmm.random(events, FIRST_STATES, random);
    this.sweep = new ForwardBackward(runs, events, model, 0);
  }

  /** Whether the runs have few enough letters for each to be seen often in each state. */
  public static boolean suits(Runs runs) {
    return runs.alphabet().size() > 1
        && (long) runs.alphabet().size() * runs.outputs() <= 2_000
        && runs.length() > 4L * FIRST_STATES * runs.alphabet().size()
        && runs.length() > 16L * runs.count();
  }

  /** Does a little work, and returns whether that ends a stage. */
  public boolean advance() {
    if (batches == BATCHES_PER_STAGE) {
      grow();
    }
    if (batchSteps == 0) {
      bits = 0;
    }
    batchSteps += stretch();
    int wanted =
        Math.max(FEWEST_BATCH_STEPS, BATCH_STEPS_PER_STATE * model.states)
            * Math.max(1, runs.alphabet().size() / 2);
    if (batchSteps < Math.min(wanted, runs.length())) {
      return false;
    }
    model.learn();
    work += 16L * events.count() * model.states * model.states / PRODUCTS_PER_WORK;
    loss = bits * runs.length() / batchSteps;
    batchSteps = 0;
    return ++batches == BATCHES_PER_STAGE;
  }

  /** The bits that all outputs would need, going by the last batch. */
  public double loss() {
    return loss;
  }

  private int stretch() {
    int steps =
        sweep.next((position, state, probability) -> {
          states[position] = state;
          probabilities[position] = probability;
          bits -= batches == BATCHES_PER_STAGE - 1 ? DescriptionLength.log2(probability) : 0;
        });
    work += sweep.takeRows() * (model.states + 64) / PRODUCTS_PER_WORK;
    return steps;
  }

  public StateAssignment assignment() {
    for (int steps = 0; steps < runs.length(); ) {
      steps += stretch();
    }
    return new StateAssignment(runs, states.clone(), probabilities);
  }

  private void grow() {
    int size = (model.states * 3 / 2 + 15) / 16 * 16;
    if (size > mostStates) {
      restart();
    } else {
      goOnWith(model.split(size, random));
    }
  }

  /** Starts again from a small model. */
  public void restart() {
    restarts++;
    goOnWith(InputOutputHmm.random(events, FIRST_STATES, random));
  }

  private void goOnWith(InputOutputHmm other) {
    model = other;
    sweep = sweep.with(model);
    batches = 0;
    batchSteps = 0;
  }

  /** The size of the present model. */
  public int states() {
    return model.states;
  }

  /** How often it has outgrown the runs and started again. */
  public int restarts() {
    return restarts;
  }

  /** A measure of the effort so far that no clock affects. */
  public long work() {
    return work;
  }
}
