package fsmith.learn.noise;

import fsmith.learn.IntList;
import fsmith.learn.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where some arrivals at a state had best go: to a state of a {@link VotingTable}, or to a
 * small tree of new states that leads back into it. It is dynamic programming over the futures of
 * the arrivals. Those are followed only a short way, so that faults elsewhere in the table matter
 * little.
 */
final class Regrowth {
  /** The steps that a future is followed, and the levels of new states. */
  private static final int HORIZON = 24;

  private static final int DEEPEST = 4;

  /** So many arrivals stand for all. */
  private static final int MOST_ARRIVALS = 96;

  /** A state is dropped once it has so many more errors than the best on the same arrivals. */
  private static final int MARGIN = 20;

  /**
   * A target is worth a replay with so many more errors than the best, as the estimate is rough.
   */
  private static final int SLACK = 6;

  /** A target: a state of the table, or else a new one with a target for some letters. */
  private record Target(double bits, int state, Map<Integer, Target> following) {}

  private final VotingTable table;
  private final VotingTable.Frame frame;
  private final double errorBits;
  private final double entryBits;
  private long work;

  Regrowth(VotingTable table) {
    this.table = table;
    frame = table.frame;
    errorBits = table.errorBits();
    entryBits = table.entryBits();
  }

  /** Tables in which an entry has a better target, going by this estimate. */
  List<int[]> redirected(int entry) {
    int[] arrivals = sample(table.arrivals(entry));
    Target plain = existing(arrivals, table.next[entry], 0);
    Target kept = existing(arrivals, -1, 0);
    Target grown = best(arrivals, 0, kept);
    return Stream.of(plain, grown)
        .distinct()
        .filter(target ->
            target.state != table.next[entry] && target.bits < kept.bits + SLACK * errorBits)
        .map(target -> planted(table.next.clone(), entry, target))
        .toList();
  }

  /** The table in which all that led to a state leads to the most similar other one. */
  int[] without(int state) {
    int[] arrivals =
        sample(
            table
                .usedEntries()
                .filter(entry -> table.next[entry] == state)
                .flatMap(entry -> Arrays.stream(table.arrivals(entry)))
                .toArray());
    int other = existing(arrivals, state, 0).state;
    return Arrays.stream(table.next).map(target -> target == state ? other : target).toArray();
  }

  private static int[] sample(int[] arrivals) {
    int count = Math.min(MOST_ARRIVALS, arrivals.length);
    return IntStream.range(0, count)
        .map(place -> arrivals[(int) ((long) place * arrivals.length / count)])
        .toArray();
  }

  private Target best(int[] arrivals, int depth, Target existing) {
    Map<Integer, IntList> byLetter = new TreeMap<>();
    for (int at : arrivals) {
      if (frame.runs.letter(at) != Runs.END) {
        byLetter.computeIfAbsent(frame.runs.letter(at), _ -> new IntList()).add(at + 1);
      }
    }
    double bits = errorBits * minority(arrivals) + entryBits * byLetter.size();
    Map<Integer, Target> following = new TreeMap<>();
    for (Map.Entry<Integer, IntList> group : byLetter.entrySet()) {
      if (depth == DEEPEST || bits >= existing.bits) {
        return existing;
      }
      int[] later = group.getValue().toArray();
      Target target = best(later, depth + 1, existing(later, -1, depth + 1));
      following.put(group.getKey(), target);
      bits += target.bits;
    }
    return bits < existing.bits ? new Target(bits, -1, following) : existing;
  }

  /** The best state of the table but one. The state that the arrivals have now is tried first. */
  private Target existing(int[] arrivals, int excluded, int depth) {
    int best = excluded;
    int[] fewest = new int[arrivals.length];
    Arrays.fill(fewest, Integer.MAX_VALUE - MARGIN);
    int[] sums = new int[arrivals.length];
    for (int place = -1; place < table.used.length; place++) {
      int state = place < 0 ? table.states[arrivals[0]] : table.used[place];
      int errors = 0;
      int tried = 0;
      for (; state != excluded && state != best && tried < sums.length; tried++) {
        errors += errors(arrivals[tried], state, HORIZON - depth);
        sums[tried] = errors;
        if (errors > fewest[tried] + MARGIN) {
          break;
        }
      }
      if (tried == sums.length && errors < fewest[tried - 1]) {
        best = state;
        System.arraycopy(sums, 0, fewest, 0, tried);
      }
    }
    double errors = (frame.moore ? 0.0 : minority(arrivals)) + fewest[sums.length - 1];
    return new Target(errorBits * errors, best, Map.of());
  }

  private int errors(int arrival, int first, int steps) {
    int errors = frame.moore && table.isStateError(first, arrival) ? 1 : 0;
    int state = first;
    int at = arrival;
    for (; at < arrival + steps && frame.runs.letter(at) != Runs.END; at++) {
      int entry = frame.entry(state, frame.runs.letter(at));
      errors += table.isError(entry, at + 1) ? 1 : 0;
      state = table.next[entry];
    }
    work += at - arrival;
    return errors;
  }

  private int minority(int[] arrivals) {
    int[] votes = new int[frame.runs.outputs()];
    Arrays.stream(arrivals).forEach(at -> votes[frame.arriving[at]]++);
    return VotingTable.minority(votes, 0, votes.length);
  }

  /** Sends an entry to a target, with a further row for each new state. */
  private int[] planted(int[] next, int entry, Target target) {
    if (target.state >= 0) {
      next[entry] = target.state;
      return next;
    }
    int state = (next.length - frame.starts) / frame.letters;
    int[] larger = Arrays.copyOf(next, next.length + frame.letters);
    System.arraycopy(next, frame.entry(next[entry], 0), larger, next.length, frame.letters);
    larger[entry] = state;
    for (Map.Entry<Integer, Target> each : target.following.entrySet()) {
      larger = planted(larger, frame.entry(state, each.getKey()), each.getValue());
    }
    return larger;
  }

  /** The steps that were followed. */
  long work() {
    return work;
  }
}
