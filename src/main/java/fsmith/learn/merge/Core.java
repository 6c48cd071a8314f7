package fsmith.learn.merge;

import fsmith.learn.Evidence;
import fsmith.learn.Folding;
import fsmith.learn.RedBlue;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Replays a random part of a folding, so that a search can redo the rest. A machine that is a few
 * states too large is mostly right, and is wrong in its light transitions or around a few states.
 */
final class Core {

  private final int[] states;
  private final int[] visits;

  Core(Evidence evidence, Folding folding) {

    this.states = evidence.states(folding);
    this.visits = evidence.visits(folding);
  }

  /** Makes its moves in a machine that has none yet. */
  void replay(RedBlue machine, SplittableRandom random) {
    int[] sorted = visits.clone();
    Arrays.sort(sorted);
    int light = sorted[random.nextInt(sorted.length / 2 + 1)];
    int lightest = (int) StrictMath.pow(1 + light, random.nextDouble() * 1.2);
    double chance = random.nextDouble(4) / visits.length;
    boolean[] dropped = new boolean[visits.length];
    for (int state = 1; state < visits.length; state++) {
      dropped[state] = visits[state] < light || random.nextDouble() < chance;
    }
    int[] reds = new int[visits.length];
    for (boolean moved = true; moved; ) {
      moved = false;
      for (int listed : machine.blues()) {
        int blue = machine.find(listed);
        int state = states[machine.row(blue)];
        if (machine.isRed(blue)
            || state < 0
            || dropped[state]
            || (machine.states() > 0 && machine.weight(blue) < lightest)) {
          continue;
        }
        if (reds[state] == 0) {
          reds[state] = blue;
          machine.move(blue, RedBlue.PROMOTE);
          moved = true;
        } else {
          moved |= machine.tryJoin(blue, reds[state]);
        }
      }
    }
  }
}
