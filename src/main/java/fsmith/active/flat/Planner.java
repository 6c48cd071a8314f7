package fsmith.active.flat;

import fsmith.active.oracle.AnswerTree;
import fsmith.active.oracle.Answers;
import fsmith.learn.IntList;
import fsmith.model.Cube;
import fsmith.model.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Chooses the next few inputs: those that expose the most {@link Faults} for each line sent. Words
 * that aim at one doubtful entry are drawn first, and the best is then improved by random edits.
 */
final class Planner {
  /** More words and edits find better plans, and take longer. */
  private static final int DRAWN = 30;

  private static final int EDITS = 60;

  private final Conjecture conjecture;
  private final Faults faults;
  private final List<Cube> inputs;
  private final Answers answers;
  private final SplittableRandom random;
  private final Faults.Walk trial = new Faults.Walk();
  private int[] best = new int[0];
  private double bestRate;

  Planner(
      Conjecture conjecture,
      Faults faults,
      List<Cube> inputs,
      Answers answers,
      SplittableRandom random) {
    this.conjecture = conjecture;
    this.faults = faults;
    this.inputs = inputs;
    this.answers = answers;
    this.random = random;
  }

  /** The letters that continue a walk, or that follow a reset. */
  int[] plan(Faults.Walk walk, boolean mustReset) {
    bestRate = -1;
    double[] sums = new double[conjecture.entries()];
    for (int entry = 0; entry < sums.length; entry++) {
      sums[entry] = (entry == 0 ? 0 : sums[entry - 1]) + faults.doubt(entry);
    }
    int from = mustReset ? Machine.RESET : walk.state;
    for (int count = 0; count < DRAWN; count++) {
      IntList word = new IntList();
      if (mustReset) {
        word.add(Conjecture.RESET);
      }
      if (count % 6 == 5 && !mustReset && !walk.transfers.isEmpty()) {
        // It exposes a fault that the walk carries already.
        int carried = 3 * random.nextInt(walk.transfers.size() / 3);
        conjecture.addSeparator(from, walk.transfers.get(carried + 2), word);
      } else {
        aim(from, count % 3 == 1 ? from * conjecture.letters + letter() : drawn(sums), word);
      }
      consider(walk, word.toArray());
    }
    for (int count = 0; count < EDITS; count++) {
      consider(walk, edited(best));
    }
    return best;
  }

  private int drawn(double[] sums) {
    int found = Arrays.binarySearch(sums, random.nextDouble() * sums[sums.length - 1]);
    return Math.min(sums.length - 1, found < 0 ? ~found : found);
  }

  /** Adds the way to an entry, the entry, and what would expose one of its faults. */
  private void aim(int from, int entry, IntList word) {
    conjecture.addWay(from, entry / conjecture.letters, word);
    word.add(entry % conjecture.letters);
    int state = conjecture.next[entry];
    int target = faults.drawTarget(entry, random);
    if (target != state) {
      conjecture.addSeparator(state, target, word);
      return;
    }
    do {
      int letter = letter();
      word.add(letter);
      state = conjecture.next[state * conjecture.letters + letter];
    } while (random.nextInt(3) == 0);
    if (random.nextBoolean()) {
      conjecture.addSeparator(state, random.nextInt(conjecture.states), word);
    }
  }

  private int letter() {
    return random.nextInt(conjecture.letters);
  }

  /** With a letter inserted, replaced or removed. A leading reset stays. */
  private int[] edited(int[] word) {
    int first = word[0] == Conjecture.RESET ? 1 : 0;
    int place = first + random.nextInt(word.length + 1 - first);
    int kind = place == word.length ? 0 : random.nextInt(4);
    int removed = kind < 2 ? 0 : 1;
    int added = kind < 3 ? 1 : 0;
    int[] edited = Arrays.copyOf(word, word.length + added - removed);
    System.arraycopy(word, place + removed, edited, place + added, word.length - place - removed);
    if (added > 0) {
      edited[place] = letter();
    }
    return edited;
  }

  private void consider(Faults.Walk walk, int[] word) {
    trial.copy(walk);
    long node = answers.node();
    double earned = 0;
    for (int letter : word) {
      if (letter == Conjecture.RESET) {
        trial.reset();
        node = AnswerTree.ROOT;
      } else {
        node = answers.tree().child(node, inputs.get(letter));
        earned += faults.step(trial, letter, node == AnswerTree.UNKNOWN);
      }
    }
    faults.undo();
    if (word.length > 0
        && word[word.length - 1] != Conjecture.RESET
        && earned / word.length > bestRate) {
      best = word;
      bestRate = earned / word.length;
    }
  }
}
