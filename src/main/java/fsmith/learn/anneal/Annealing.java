package fsmith.learn.anneal;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Evidence;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.merge.Seeding;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Repairs the best folding. One wrong early merge costs several rarely used states later, and no
 * merge removes those. This redirects one entry after another at random, to any state or to a copy
 * of its target, preferring few entries and few errors. It proves nothing.
 */
public final class Annealing implements Strategy {
  private static final int SPARE_STATES = 4;
  private static final long MOST_CELLS = 2_000_000;
  private static final double HEAT = 1.2;
  private static final int PATIENCE = 3;
  private static final double CHEAPEST_ERROR = 3;
  private static final double CYCLE = 20;

  /** How many times each entry is tried, on average, before a folding is taken to be sound. */
  private static final int SWEEPS = 80;

  private static final int SHARE = 4;

  private final Evidence evidence;
  private final Runs runs;
  private final Budget budget;
  private final SplittableRandom random;
  private @Nullable Walk walk;
  private @Nullable Strategy folding;
  private int states = Integer.MAX_VALUE;
  private long stepsLeft;
  // The sweeps since there was no error.
  private double erring;

  public Annealing(Evidence evidence, Runs runs, long seed, Budget budget) {
    this.evidence = evidence;
    this.runs = runs;
    this.budget = budget;
    this.random = new SplittableRandom(seed);
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    if (folding != null) {
      return folding.plan(bounds, quota);
    }
    Walk current = walk;
    return current == null || stepsLeft <= 0
        ? List.of()
        : List.of(() -> advance(current, SHARE * quota));
  }

  private void advance(Walk walk, long quota) {
    long limit = walk.work + quota;
    int[] best = null;
    for (; stepsLeft > 0 && walk.work < limit; stepsLeft--) {
      step(walk, choose(walk));
      erring = walk.errors() == 0 ? 0 : erring + 1.0 / walk.size();
      int used = (int) Arrays.stream(walk.visits).filter(visits -> visits > 0).count();
      if (used < states && walk.errors() == 0) {
        states = used;
        stepsLeft = (long) SWEEPS * states * walk.letters;
        best = walk.states.clone();
      }
    }
    folding = best == null ? null : Seeding.of(evidence, runs, best, budget);
  }

  /** An entry on the way to an error, or any that is in use. */
  private int choose(Walk walk) {
    int at = random.nextInt(runs.length());
    if (walk.errors() > 0 && random.nextBoolean()) {
      for (int left = runs.length(); left > 0 && !walk.isError(at); left--) {
        at = at + 1 == runs.length() ? 0 : at + 1;
        walk.work += at % 8 == 0 ? 1 : 0;
      }
      while (at > 0 && runs.letter(at - 1) != Runs.END && random.nextInt(8) > 0) {
        at--;
      }
      if (runs.letter(at) != Runs.END) {
        return walk.entry(at);
      }
    }
    int entry = random.nextInt(walk.uses.length);
    while (walk.uses[entry] == 0) {
      entry = random.nextInt(walk.uses.length);
    }
    return entry;
  }

  /** Draws an entry's target, each with a chance that falls with its price. */
  private void step(Walk walk, int entry) {
    int[] takers = walk.takers(entry);
    int present = walk.next[entry];
    int patience = PATIENCE + walk.errors();
    int chosen = present;
    double lowest = price(walk) + noise();
    boolean copied = false;
    for (int target = 0; target < walk.visits.length; target++) {
      boolean spare = walk.visits[target] == 0 && target != walk.states[0];
      if (target == present || (spare && copied)) {
        continue;
      }
      if (spare) {
        System.arraycopy(
            walk.next, present * walk.letters, walk.next, target * walk.letters, walk.letters);
        copied = true;
      }
      double price =
          walk.redirect(entry, target, takers, patience) ? price(walk) + noise() : lowest;
      walk.undo(entry, present);
      chosen = price < lowest ? target : chosen;
      lowest = Math.min(lowest, price);
    }
    if (chosen != present) {
      walk.redirect(entry, chosen, takers, Integer.MAX_VALUE);
    }
  }

  /** Errors get dearer for as long as there are any, and then cheap again. */
  private double price(Walk walk) {
    return walk.size() + walk.errors() * (CHEAPEST_ERROR + erring % CYCLE);
  }

  /** The least of some prices with this added is a draw from their Boltzmann distribution. */
  private double noise() {
    return HEAT * StrictMath.log(-StrictMath.log(1 - random.nextDouble()));
  }

  @Override
  public void report(Bounds bounds) {
    if (folding != null && folding.isPromising()) {
      folding.report(bounds);
    }
    folding = folding != null && folding.isPromising() ? folding : null;
    states = Math.min(states, bounds.upper());
  }

  /** Starts again from a state for each position, which need not explain all outputs. */
  public void startFrom(int[] labelling) {
    long size = Arrays.stream(labelling).distinct().count() + SPARE_STATES;
    if (size * runs.alphabet().size() * runs.outputs() <= MOST_CELLS) {
      Walk fresh = new Walk(runs, labelling, SPARE_STATES);
      walk = fresh;
      stepsLeft = (long) SWEEPS * fresh.size();
      erring = 0;
    }
  }

  @Override
  public boolean isPromising() {
    return folding != null || stepsLeft > 0;
  }
}
