package fsmith.learn.noise;

import fsmith.learn.DescriptionLength;
import fsmith.learn.Runs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A transition table with some runs walked through it, where each entry gives its commonest output.
 * If outputs belong to states, each state does. The other outputs are its errors.
 *
 * <p>The first entries say where runs start: one for the reset state, and one for each run with an
 * unknown start. Then come those of each state, by letter.
 */
final class VotingTable {
  /** Limits the memory for counting outputs, in entries times distinct outputs. */
  private static final long MOST_CELLS = 2_000_000;

  /** What all tables of some runs share. */
  static final class Frame {
    final Runs runs;
    final int letters;
    final int starts;
    final boolean moore;
    final long observations;

    /** For each position, the output that is seen on the way to it. */
    final int[] arriving;

    private final int[] startEntries;

    Frame(Runs runs) {
      this.runs = runs;
      letters = runs.alphabet().size();
      moore = runs.examples().kind().hasStateOutputs();
      observations = runs.observations();
      arriving = new int[runs.length()];
      Arrays.setAll(arriving, at -> at == 0 ? Runs.UNKNOWN : runs.output(at - 1));
      startEntries = new int[runs.count()];
      int count = 1;
      for (int run = 0; run < runs.count(); run++) {
        arriving[runs.start(run)] = moore ? runs.first(run) : Runs.UNKNOWN;
        startEntries[run] = runs.isFromReset(run) ? 0 : count++;
      }
      starts = count;
    }

    int entry(int state, int letter) {
      return starts + state * letters + letter;
    }

    /** The entry that leads to each position, given the states of all. */
    private int[] entries(int[] states) {
      int[] entries = new int[states.length];
      for (int run = 0; run < runs.count(); run++) {
        entries[runs.start(run)] = startEntries[run];
        for (int at = runs.start(run); runs.letter(at) != Runs.END; at++) {
          entries[at + 1] = entry(states[at], runs.letter(at));
        }
      }
      return entries;
    }
  }

  final Frame frame;
  final int[] next;

  /** For each entry, its output, which is unknown if no run shows one. */
  final int[] outputs;

  /** For each position, its state. */
  final int[] states;

  /** The states that the runs visit. */
  final int[] used;

  final int errors;
  final double bits;
  private final int[] uses;
  private final int[] winners;
  private int @Nullable [][] arrivals;

  VotingTable(Frame frame, int[] next) {
    this.frame = frame;
    this.next = next;
    Runs runs = frame.runs;
    states = new int[runs.length()];
    uses = new int[next.length];
    int kinds = runs.outputs();
    int[] votes = new int[next.length * kinds];
    for (int run = 0; run < runs.count(); run++) {
      int entry = frame.startEntries[run];
      for (int at = runs.start(run); at < runs.start(run + 1); at++) {
        states[at] = next[entry];
        uses[entry]++;
        votes[(frame.moore ? next[entry] : entry) * kinds + frame.arriving[at]]++;
        entry = frame.entry(next[entry], runs.letter(at));
      }
    }
    winners = new int[next.length];
    int wrong = 0;
    for (int place = 0; place < winners.length; place++) {
      winners[place] = commonest(votes, place * kinds, kinds);
      wrong += minority(votes, place * kinds, kinds);
    }
    errors = wrong;
    outputs = new int[next.length];
    Arrays.setAll(outputs, entry -> winners[frame.moore ? next[entry] : entry]);
    used = usedEntries().map(entry -> next[entry]).distinct().sorted().toArray();
    long entries = usedEntries().filter(entry -> entry >= frame.starts).count();
    bits =
        DescriptionLength.bits(used.length, entries, kinds - 1)
            + DescriptionLength.exceptions(errors, frame.observations, kinds - 1);
  }

  static boolean suits(Runs runs, int[] labelling) {
    return Arrays.stream(labelling).distinct().count() * runs.alphabet().size() * runs.outputs()
        <= MOST_CELLS;
  }

  /** The table in which each entry leads where it most often does in a state for each position. */
  static VotingTable of(Runs runs, int[] labelling) {
    Frame frame = new Frame(runs);
    Map<Integer, Integer> numbers = new HashMap<>();
    int[] states =
        Arrays.stream(labelling)
            .map(label -> numbers.computeIfAbsent(label, _ -> numbers.size()))
            .toArray();
    int[] entries = frame.entries(states);
    int[] next = new int[frame.entry(numbers.size(), 0)];
    int[] most = new int[next.length];
    Map<Long, Integer> counts = new HashMap<>();
    for (int at = 0; at < states.length; at++) {
      int count = counts.merge((long) entries[at] * numbers.size() + states[at], 1, Integer::sum);
      if (count > most[entries[at]]) {
        most[entries[at]] = count;
        next[entries[at]] = states[at];
      }
    }
    return new VotingTable(frame, next);
  }

  /** The known output with the most of some votes, if any has one. */
  static int commonest(int[] votes, int from, int kinds) {
    int winner = Runs.UNKNOWN;
    int most = 0;
    for (int output = Runs.UNKNOWN + 1; output < kinds; output++) {
      winner = votes[from + output] > most ? output : winner;
      most = Math.max(most, votes[from + output]);
    }
    return winner;
  }

  /** The votes for the other known outputs. */
  static int minority(int[] votes, int from, int kinds) {
    int total = 0;
    int most = 0;
    for (int output = Runs.UNKNOWN + 1; output < kinds; output++) {
      total += votes[from + output];
      most = Math.max(most, votes[from + output]);
    }
    return total - most;
  }

  IntStream usedEntries() {
    return IntStream.range(0, next.length).filter(entry -> uses[entry] > 0);
  }

  /** The positions to which an entry leads. */
  int[] arrivals(int entry) {
    if (arrivals == null) {
      int[][] all = Arrays.stream(uses).mapToObj(int[]::new).toArray(int[][]::new);
      int[] filled = new int[uses.length];
      int[] entries = frame.entries(states);
      for (int at = 0; at < entries.length; at++) {
        all[entries[at]][filled[entries[at]]++] = at;
      }
      arrivals = all;
    }
    return arrivals[entry];
  }

  /** The bits that one more error costs. */
  double errorBits() {
    int others = frame.runs.outputs() - 1;
    return DescriptionLength.exceptions(errors + 1, frame.observations + 1, others)
        - DescriptionLength.exceptions(errors, frame.observations + 1, others);
  }

  /** The bits that one more entry costs. */
  double entryBits() {
    return DescriptionLength.bits(used.length + 1, 1, frame.runs.outputs() - 1);
  }

  /** Whether a state's own output differs from that on the way to a position. */
  boolean isStateError(int state, int position) {
    return frame.arriving[position] != Runs.UNKNOWN && frame.arriving[position] != winners[state];
  }

  /** Whether an entry's output differs from that on the way to a position. */
  boolean isError(int entry, int position) {
    return frame.arriving[position] != Runs.UNKNOWN && frame.arriving[position] != outputs[entry];
  }
}
