package fsmith.learn;

import fsmith.model.Machine;
import java.util.ArrayList;
import java.util.List;

/**
 * Picks the reset state of a folding. One long run rarely fixes it, and when several states fit,
 * the first that rests under an all-zero input is the likeliest to be the designer's.
 */
public final class ResetChoice {
  private static final int WALKS = 8;
  private static final int SPARE_WORK = 1_000_000;

  private ResetChoice() {}

  /** The states that fit as the reset state, the preferred one first. */
  public static List<Explanation> fitting(Evidence evidence, Folding folding) {
    List<Integer> candidates = new ArrayList<>();
    List<Integer> restless = new ArrayList<>();
    for (int state = 0; state < folding.states(); state++) {
      (rests(evidence, folding, state) ? candidates : restless).add(state);
    }
    candidates.addAll(restless);

    // A folding that hardly compresses its examples would make trying every state quadratic.
    long allowance = SPARE_WORK + (long) WALKS * evidence.rows();
    allowance = folding.entries() > SPARE_WORK / 100 ? 0 : allowance;
    Explanation original = new Explanation(evidence, folding);
    List<Explanation> fitting = new ArrayList<>();
    for (int state : candidates) {
      if (allowance > 0 || state == Machine.RESET) {
        Explanation explanation = original.from(state);
        allowance -= explanation.work();
        if (explanation.holds()) {
          fitting.add(explanation);
        }
      }
    }
    return fitting;
  }

  private static boolean rests(Evidence evidence, Folding folding, int state) {
    int entry = folding.entry(state, 0);
    return entry != Folding.ABSENT
        && folding.target(entry) == state
        && evidence.alphabet.guards(0).get(0).value().signum() == 0;
  }
}
