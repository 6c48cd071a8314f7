package fsmith.learn.table;

import fsmith.learn.DescriptionLength;
import fsmith.learn.IntList;
import fsmith.model.Machine;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shortest table that fits a sample, near one that nearly does. It is simulated annealing
 * whose moves redirect an entry, split the states before an error, or merge two states. The price
 * of an error starts low, so that a wrong explanation can be given up, and rises until none is
 * left.
 */
public final class TableAnnealing {
  /** The rows for new states that a table should have. */
  public static final int SPARE_ROWS = 12;

  /** The bounds on the price of an error, in bits. */
  private static final double LOWEST = 6;

  private static final double HIGHEST = 60;

  /** The shares of the moves that split, that merge, and that redirect several entries alike. */
  private static final double SPLITS = 0.4;

  private static final double MERGES = 0.05;
  private static final double GROUPS = 0.05;

  /** A move is not replayed if its new errors cost more bits than this. */
  private static final double SLACK = 15;

  /** The steps of an entry, or a quarter of those of a state, from which it is moved less often. */
  private static final int HEAVY = 8;

  private final TableFit fit;
  private final SplittableRandom random;
  private final int letters;
  private final int size;
  private final IntList states = new IntList();
  private final IntList spare = new IntList();
  private final IntList wrong = new IntList();
  private int @Nullable [] best;
  private double bestBits = Double.POSITIVE_INFINITY;

  public TableAnnealing(TableFit fit, SplittableRandom random) {
    this.fit = fit;
    this.random = random;
    this.letters = fit.letters;
    accepted();
    size = states.size() * letters + 20;
  }

  /** A short, cool search that keeps errors dear. It ends at the best table that fits, if any. */
  public void repair() {
    cool(fit.errors == 0 ? 3 * size / 2 : 8 * size, HIGHEST / 3, 0.5);
  }

  /**
   * Longer, hotter searches, which may accept some errors for a while. They end in the same way.
   */
  public void anneal() {
    for (int cycle = 0; cycle < 2; cycle++) {
      int moves = 8 * size * Math.clamp(states.size(), 6, 24);
      cool(moves, LOWEST * Math.pow(HIGHEST / LOWEST, 0.6 * random.nextDouble()), 2.2);
    }
  }

  private void cool(int moves, double lowest, double heat) {
    for (int move = 0; move < moves; move++) {
      double done = (double) move / moves;
      double price = lowest * Math.pow(HIGHEST / lowest, Math.min(1, done / 0.7));
      attempt(
          done > 0.6 && fit.errors > 0 ? price * 4 : price,
          heat * Math.min(1, 0.1 + 3 * (1 - done)));
    }
    if (best != null) {
      restore(best);
    }
  }

  private void restore(int[] table) {
    for (int entry = 0; entry < table.length; entry++) {
      if (fit.next[entry] != table[entry]) {
        fit.redirect(entry, table[entry]);
      }
    }
    fit.replay();
    accepted();
  }

  private void attempt(double price, double temperature) {
    double allowed =
        fit.bits + price * fit.errors - temperature * DescriptionLength.log2(random.nextDouble());
    double kind = random.nextDouble();
    double slack = SLACK;
    if (kind < SPLITS && !wrong.isEmpty()) {
      split();
    } else if (kind > 1 - MERGES) {
      merge();
      slack = 4 * SLACK;
    } else {
      redirect(kind > 1 - MERGES - GROUPS);
    }
    fit.work += 20;
    if (fit.isChanged() && !fit.spoils(Math.min(fit.errors, 2) + (int) (slack / price))) {
      fit.replay();
      if (fit.bits + price * fit.errors <= allowed) {
        accepted();
        return;
      }
    }
    fit.undo();
  }

  private void accepted() {
    fit.commit();
    states.truncate(0);
    spare.truncate(0);
    wrong.truncate(0);
    for (int row = 0; row < fit.rows; row++) {
      (fit.usedEntries[row] > 0 || row == Machine.RESET ? states : spare).add(row);
    }
    for (int entry = 0; fit.errors > 0 && entry < fit.next.length; entry++) {
      if (fit.hasErrors(entry)) {
        wrong.add(entry);
      }
    }
    if (fit.errors == 0 && fit.bits < bestBits - 1e-6) {
      best = fit.next.clone();
      bestBits = fit.bits;
    }
  }

  /** A move of more steps than a limit is tried less often, as it takes longer and seldom pays. */
  private boolean isWorthMoving(int steps, int limit) {
    return steps > 0 && random.nextInt(steps) < limit;
  }

  private int any(IntList items) {
    return items.get(random.nextInt(items.size()));
  }

  /** A step of an entry with errors, which is mostly one of those errors. */
  private int disputedStep() {
    int entry = any(wrong);
    return random.nextInt(4) > 0
        ? fit.wrongStepOf(entry, random.nextInt(1 << 20))
        : fit.stepOf(entry, random.nextInt(64));
  }

  /** A step shortly before another in its run, or that one if it is the first. */
  private int earlier(int step) {
    double back = random.nextBoolean() ? 0.75 : 0.95;
    do {
      step -= fit.isFirst(step) ? 0 : 1;
    } while (!fit.isFirst(step) && random.nextDouble() < back);
    return step;
  }

  private void redirect(boolean withLikes) {
    int entry =
        !wrong.isEmpty() && random.nextBoolean()
            ? fit.entryAt[earlier(disputedStep())]
            : any(states) * letters + random.nextInt(letters);
    int old = fit.next[entry];
    int target =
        switch (random.nextInt(5)) {
          case 0 -> entry / letters;
          case 1 -> fit.next[any(states) * letters + entry % letters];
          default -> any(states);
        };
    if (target == old || !isWorthMoving(fit.visits[entry], HEAVY)) {
      return;
    }
    fit.redirect(entry, target);
    boolean column = random.nextBoolean();
    for (int place = 0; withLikes && place < (column ? states.size() : letters); place++) {
      int other =
          column ? states.get(place) * letters + entry % letters : entry - entry % letters + place;
      if (fit.next[other] == old
          && fit.event[other] != TableFit.UNUSED
          && (!column || fit.event[other] == fit.event[entry])) {
        fit.redirect(other, target);
      }
    }
  }

  /** Gives the steps before a disputed one copies of their states. */
  private void split() {
    int end = disputedStep();
    int start = earlier(end);
    boolean unrolled = random.nextInt(4) == 0;
    boolean loops = random.nextInt(4) > 0;
    int[] twins = new int[fit.rows];
    int taken = 0;
    int entry = fit.entryAt[start];
    if (!isWorthMoving(fit.visits[entry], HEAVY)) {
      return;
    }
    for (int step = start + 1; step <= end && taken < spare.size(); step++) {
      int state = fit.entryAt[step] / letters;
      if (twins[state] == 0 || unrolled) {
        twins[state] = spare.get(taken++);
        for (int letter = 0; letter < letters; letter++) {
          int target = fit.next[state * letters + letter];
          fit.redirect(
              twins[state] * letters + letter, loops && target == state ? twins[state] : target);
        }
      }
      fit.redirect(entry, twins[state]);
      entry = twins[state] * letters + fit.entryAt[step] % letters;
    }
  }

  /** Merges a state into the most similar of a few others. */
  private void merge() {
    int gone = any(states);
    int kept = gone;
    if (gone == Machine.RESET
        || !isWorthMoving(
            Arrays.stream(fit.visits, gone * letters, (gone + 1) * letters).sum(), 4 * HEAVY)) {
      return;
    }
    int fewest = Integer.MAX_VALUE;
    for (int count = 1 + random.nextInt(states.size()); count > 0; count--) {
      int other = any(states);
      int differences = differences(gone, other);
      if (other != gone && differences < fewest) {
        kept = other;
        fewest = differences;
      }
    }
    if (kept == gone) {
      return;
    }
    for (int letter = 0; letter < letters; letter++) {
      if (fit.visits[kept * letters + letter] < fit.visits[gone * letters + letter]) {
        fit.redirect(kept * letters + letter, fit.next[gone * letters + letter]);
      }
    }
    for (int entry = 0; entry < fit.next.length; entry++) {
      if (fit.next[entry] == gone && fit.usedEntries[entry / letters] > 0) {
        fit.redirect(entry, kept);
      }
    }
  }

  private int differences(int one, int other) {
    int count = 0;
    for (int letter = 0; letter < letters; letter++) {
      int ours = fit.event[one * letters + letter];
      int theirs = fit.event[other * letters + letter];
      count += ours != theirs && ours != TableFit.UNUSED && theirs != TableFit.UNUSED ? 1 : 0;
    }
    return count;
  }
}
