package fsmith.active.flat;

import fsmith.learn.IntList;
import fsmith.model.Machine;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * The ways in which a conjecture may be wrong, each with its odds, as in mutation testing. A step
 * earns the odds of the faults that it would expose, and those then shrink.
 *
 * <p>An entry may be unseen. It may have a transfer fault, and lead to another known state. Or it
 * may lead to an extra state: a twin of its target, which differs in one later entry. A walk
 * carries all the faults that it has passed, so one step can test many, as in group testing.
 */
final class Faults {
  /** What the first sight of an entry earns. */
  private static final double UNSEEN = 0.2;

  /** What remains of a transfer fault once exposed, as other guesses may have hidden it. */
  private static final double DOUBT = 0.06;

  /** The odds below which a transfer fault is no longer followed. */
  private static final double NEGLIGIBLE = 1e-3;

  /** The chance that a new state resembles the conjectured target. */
  private static final double TWIN = 0.35;

  /** The share of twins that differ only further on, and so keep each entry in some doubt. */
  private static final double REMOTE = 0.005;

  /** The chance that a twin stays apart over a loop, and that below which it is not followed. */
  private static final double OVER_LOOP = 0.85;

  private static final double FAINT = 0.03;

  /** The weight of a twin's differing anywhere, beside its differing where known states do. */
  private static final double ANYWHERE = 0.4;

  /**
   * What twins are taken to be like. Those that are left after many steps hide deeper.
   *
   * @param shown the chance that taking the entry in which a twin differs shows that
   * @param overMove the chance that it stays apart over a move to another state
   * @param skew the power to which the prior odds of a new state count
   */
  private record Twins(double shown, double overMove, double skew) {
    static Twins after(double stepsPerEntry) {
      double late = Math.min(1, stepsPerEntry / 30);
      return new Twins(0.8 - 0.35 * late, 0.25 + 0.53 * late, 1 - 0.35 * late);
    }
  }

  /** A place in a run, with the faults that it carries. */
  static final class Walk {
    int state;

    /** Triples of an entry, its other target, and the state that the walk is in if that is true. */
    final IntList transfers = new IntList();

    /** Pairs of an entry and the bits of a float: the chance that its twin is still apart. */
    final IntList twins = new IntList();

    void copy(Walk other) {
      state = other.state;
      transfers.copy(other.transfers);
      twins.copy(other.twins);
    }

    void reset() {
      state = Machine.RESET;
      transfers.truncate(0);
      twins.truncate(0);
    }
  }

  private final Conjecture conjecture;
  private final int letters;
  private final Twins twins;

  // For each entry: what is left of its faults. First comes its being unseen, then each other
  // target, then each entry in which its twin may differ.
  private final float[][] odds;
  private final int firstTwin;
  private final int[][] rivals;
  private final double[] twin;
  private final double[] scale;
  private final double[] telling;
  private final IntList trail = new IntList();

  /** For a conjecture from so many steps, none of which is replayed yet. */
  Faults(Conjecture conjecture, int steps) {
    twins = Twins.after((double) steps / conjecture.entries());
    this.conjecture = conjecture;
    letters = conjecture.letters;
    int entries = conjecture.entries();
    firstTwin = 1 + conjecture.states;
    odds = new float[entries][firstTwin + entries];
    rivals = new int[entries][];
    twin = new double[entries];
    scale = new double[entries];
    telling = telling();
    for (int entry = 0; entry < entries; entry++) {
      double[] chances = conjecture.chances[entry];
      int own = conjecture.next[entry];
      odds[entry][0] = conjecture.label[entry] == Conjecture.UNSEEN ? 1 : 0;
      for (int target = 0; target < conjecture.states; target++) {
        odds[entry][1 + target] = target == own ? 0 : (float) (chances[target] / chances[own]);
      }
      Arrays.fill(odds[entry], firstTwin, firstTwin + entries, 1);
      twin[entry] = TWIN * Math.pow(chances[conjecture.states] / chances[own], twins.skew);
      settle(entry);
    }
  }

  /**
   * For each entry, its share of the ways in which a twin of its state may differ. An entry counts
   * more if it tells its state from the states that are most like it.
   */
  private double[] telling() {
    double[] shares = new double[conjecture.entries()];
    for (int first = 0; first < shares.length; first += letters) {
      double total = 0;
      for (int other = 0; other < shares.length; other += letters) {
        int differences = 0;
        for (int letter = 0; letter < letters; letter++) {
          differences += conjecture.differ(first + letter, other + letter) ? 1 : 0;
        }
        for (int letter = 0; letter < letters; letter++) {
          double weight =
              conjecture.differ(first + letter, other + letter) ? Math.pow(differences, -1.5) : 0;
          shares[first + letter] += weight;
          total += weight;
        }
      }
      for (int entry = first; entry < first + letters; entry++) {
        shares[entry] =
            total == 0
                ? 1.0 / letters
                : (ANYWHERE / letters + shares[entry] / total) / (1 + ANYWHERE);
      }
    }
    return shares;
  }

  /** Drops an entry's negligible faults, and turns its odds into chances. */
  void settle(int entry) {
    IntList alive = new IntList();
    for (int target = 0; target < conjecture.states; target++) {
      if (odds[entry][1 + target] > NEGLIGIBLE) {
        alive.add(target);
      }
    }
    rivals[entry] = alive.toArray();
    scale[entry] = 1 / (1 + transferOdds(entry) + twinOdds(entry));
  }

  private double transferOdds(int entry) {
    double sum = 0;
    for (int target : rivals[entry]) {
      sum += odds[entry][1 + target];
    }
    return sum;
  }

  private double twinOdds(int entry) {
    double sum = 0;
    for (int letter = 0; letter < letters; letter++) {
      sum +=
          telling[conjecture.next[entry] * letters + letter]
              * odds[entry][firstTwin + conjecture.next[entry] * letters + letter];
    }
    return twin[entry] * (sum + REMOTE);
  }

  /** About the chance that an entry is wrong. */
  double doubt(int entry) {
    return UNSEEN * odds[entry][0] + 1 - scale[entry];
  }

  /** Another target of an entry, drawn by its odds, or else its own, which stands for its twin. */
  int drawTarget(int entry, SplittableRandom random) {
    double left = random.nextDouble() * (transferOdds(entry) + twinOdds(entry));
    for (int target : rivals[entry]) {
      left -= odds[entry][1 + target];
      if (left < 0) {
        return target;
      }
    }
    return conjecture.next[entry];
  }

  /**
   * Takes a step, and returns what it earns.
   *
   * @param fresh false if the answer is known already, so that it tests nothing
   */
  double step(Walk walk, int letter, boolean fresh) {
    int entry = walk.state * letters + letter;
    double earned = fresh && odds[entry][0] > 0 ? UNSEEN * shrink(entry, 0, 1) : 0;
    earned += followTransfers(walk.transfers, entry, fresh) + followTwins(walk.twins, entry, fresh);
    for (int target : rivals[entry]) {
      walk.transfers.add(entry);
      walk.transfers.add(target);
      walk.transfers.add(target);
    }
    walk.twins.add(entry);
    walk.twins.add(Float.floatToRawIntBits(1));
    walk.state = conjecture.next[entry];
    return earned;
  }

  private double followTransfers(IntList carried, int entry, boolean fresh) {
    double earned = 0;
    int kept = 0;
    for (int place = 0; place < carried.size(); place += 3) {
      int faulty = carried.get(place);
      int target = carried.get(place + 1);
      int theirs = carried.get(place + 2) * letters + entry % letters;
      int next = theirs == faulty ? target : conjecture.next[theirs];
      if (conjecture.differ(entry, theirs)) {
        earned += fresh ? scale[faulty] * shrink(faulty, 1 + target, 1 - DOUBT) : 0;
      } else if (next != conjecture.next[entry]
          && faulty != entry
          && conjecture.label[theirs] != Conjecture.UNSEEN) {
        carried.set(kept++, faulty);
        carried.set(kept++, target);
        carried.set(kept++, next);
      }
    }
    carried.truncate(kept);
    return earned;
  }

  private double followTwins(IntList carried, int entry, boolean fresh) {
    double earned = 0;
    int kept = 0;
    double survival = conjecture.next[entry] == entry / letters ? OVER_LOOP : twins.overMove;
    for (int place = 0; place < carried.size(); place += 2) {
      int faulty = carried.get(place);
      double apart = Float.intBitsToFloat(carried.get(place + 1));
      if (fresh) {
        earned +=
            scale[faulty]
                * twin[faulty]
                * telling[entry]
                * shrink(faulty, firstTwin + entry, twins.shown * apart);
      }
      if (apart * survival > FAINT && faulty != entry) {
        carried.set(kept++, faulty);
        carried.set(kept++, Float.floatToRawIntBits((float) (apart * survival)));
      }
    }
    carried.truncate(kept);
    return earned;
  }

  /** Takes a share from the odds of a fault, and returns that. */
  private double shrink(int entry, int fault, double share) {
    float before = odds[entry][fault];
    trail.add(entry);
    trail.add(fault);
    trail.add(Float.floatToRawIntBits(before));
    odds[entry][fault] = (float) (before * (1 - share));
    return before * share;
  }

  /** Takes back the steps since the last commit. */
  void undo() {
    while (!trail.isEmpty()) {
      float before = Float.intBitsToFloat(trail.pop());
      int fault = trail.pop();
      odds[trail.pop()][fault] = before;
    }
  }

  /** Makes those steps last. */
  void commit() {
    BitSet touched = new BitSet();
    for (int place = 0; place < trail.size(); place += 3) {
      touched.set(trail.get(place));
    }
    touched.stream().forEach(this::settle);
    trail.truncate(0);
  }
}
