package fsmith.learn.mdl;

import fsmith.learn.DescriptionLength;
import fsmith.learn.IntList;
import fsmith.learn.Runs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Changes a model by giving it a flip-flop. Where one leaf has several moves, it looks for events
 * that set and clear a flag which tells them apart, however long ago they were, and copies the
 * states through which the flag must be carried.
 */
final class FlagSplit {
  /** How many steps back an event may be, and how many events may change the flag. */
  private static final int DEEPEST = 64;

  private static final int MOST_RULES = 8;

  /** With more letters, each is too rare to be an event. With more tests, none is one. */
  private static final int FEW_LETTERS = 64;

  private static final int FEW_TESTS = 32;

  /** How many steps back the value of a test may be an event. */
  private static final int DEEPEST_TEST = 12;

  /** The ways of seeing a step as a whole, and then with the two that see one test. */
  private static final int WHOLE_KINDS = 5;

  private static final int RANKS = 3;
  private static final int KINDS = WHOLE_KINDS + 2;

  /** The bits that a rule must save, beyond half of those that name its event. */
  private static final double RULE = 1.44;

  private final GuardTreeModel model;
  private final Runs runs;
  private final LeafSamples samples;
  private final int kinds;
  private final int tests;
  private final Map<Long, Integer> events = new HashMap<>();
  // For each sample: the distinct events before it, the latest first, each with its distance.
  private final int[][] histories;
  // For each sample: its flag, and how far back that was decided.
  private final boolean[] flags;
  private final int[] distances;
  // The events that change the flag, the first taking precedence, and the value that each gives.
  private final Map<Long, Boolean> rules = new LinkedHashMap<>();
  private long work;

  FlagSplit(GuardTreeModel model, LeafSamples samples) {
    this.model = model;
    this.runs = model.cost.runs;
    this.samples = samples;
    this.kinds = runs.alphabet().size() <= FEW_LETTERS ? WHOLE_KINDS : 2;
    this.tests = model.cost.tests.count() <= FEW_TESTS ? model.cost.tests.count() : 0;
    this.histories = Arrays.stream(samples.positions).mapToObj(this::history).toArray(int[][]::new);
    this.flags = new boolean[histories.length];
    this.distances = new int[histories.length];
    Arrays.fill(distances, Integer.MAX_VALUE);
  }

  /** A step seen in one of several ways, the most general first. */
  private long event(int position, int kind) {
    long state = model.states[position];
    long letter = runs.letter(position);
    long detail =
        switch (kind) {
          case 0 -> model.outputs[position];
          case 1 -> state << 32 | model.move(position);
          case 2 -> letter;
          case 3 -> letter << 32 | model.outputs[position];
          default -> state << 32 | letter;
        };
    return detail * KINDS + kind;
  }

  /** The value of one test in a step, in any state or in the step's own. */
  private long event(int position, int test, boolean inState) {
    long value = 2L * test + (model.cost.tests.passes(runs.letter(position), test) ? 1 : 0);
    return ((inState ? (long) model.states[position] << 32 : 0) | value) * KINDS
        + WHOLE_KINDS
        + (inState ? 1 : 0);
  }

  /**
   * The events of a step, in three ranks of precedence. So a test in one state can narrow the event
   * that sets the flag, while a test in any state acts only on later steps.
   */
  private void visit(int position, boolean withTests, LongConsumer visitor) {
    for (int test = 0; withTests && test < tests; test++) {
      visitor.accept(event(position, test, true));
    }
    for (int kind = 0; kind < kinds; kind++) {
      visitor.accept(event(position, kind));
    }
    for (int test = 0; withTests && test < tests; test++) {
      visitor.accept(event(position, test, false));
    }
  }

  private int[] history(int sample) {
    IntList history = new IntList();
    BitSet seen = new BitSet();
    for (int at = sample - 1;
        at >= Math.max(0, sample - DEEPEST) && runs.letter(at) != Runs.END;
        at--) {
      int back = sample - at;
      visit(
          at,
          back <= DEEPEST_TEST,
          key -> {
            int event = events.computeIfAbsent(key, _ -> events.size());
            if (!seen.get(event)) {
              seen.set(event);
              history.add(event);
              history.add(RANKS * back + rank(key));
            }
            work++;
          });
    }
    return history.toArray();
  }

  /** The model with the flag that tells most, if any is worth its rules. */
  Optional<GuardTreeModel> flagged() {
    long[] keys = new long[events.size()];
    events.forEach((key, event) -> keys[event] = key);
    for (int rule = bestRule(); rule >= 0 && rules.size() < MOST_RULES; rule = bestRule()) {
      rules.putIfAbsent(keys[rule / 2], rule % 2 == 1);
      for (int sample = 0; sample < histories.length; sample++) {
        int[] history = histories[sample];
        for (int at = 0; at < history.length && history[at + 1] < distances[sample]; at += 2) {
          if (history[at] == rule / 2) {
            flags[sample] = rule % 2 == 1;
            distances[sample] = history[at + 1];
          }
        }
      }
    }
    return rules.isEmpty() ? Optional.empty() : Optional.of(product());
  }

  /** Twice an event's number, plus one if it should set the flag; or -1. */
  private int bestRule() {
    // By odd and usual samples: how many are flagged, and how many each rule would flip.
    int[] flagged = new int[2];
    int[][] flipped = new int[2][2 * events.size()];
    for (int sample = 0; sample < histories.length; sample++) {
      int side = sample < samples.odd ? 0 : 1;
      int[] history = histories[sample];
      flagged[side] += flags[sample] ? 1 : 0;
      for (int at = 0; at < history.length && history[at + 1] < distances[sample]; at += 2) {
        flipped[side][2 * history[at] + (flags[sample] ? 0 : 1)] += flags[sample] ? -1 : 1;
      }
      work += history.length / 16;
    }
    int best = -1;
    double most =
        samples.gain(flagged[0], flagged[1]) + DescriptionLength.log2(1 + events.size()) / 2 + RULE;
    for (int rule = 0; rule < flipped[0].length; rule++) {
      double gain = samples.gain(flagged[0] + flipped[0][rule], flagged[1] + flipped[1][rule]);
      if (gain > most + 1e-9) {
        most = gain;
        best = rule;
      }
    }
    return best;
  }

  private GuardTreeModel product() {
    BitSet carrying = new BitSet();
    for (int sample = 0; sample < flags.length; sample++) {
      for (int back = 0; flags[sample] && back < distances[sample] / RANKS; back++) {
        carrying.set(model.states[samples.positions[sample] - back]);
      }
    }
    int[] states = model.states.clone();
    StateCopies copies = new StateCopies(model);
    long[] ranked =
        rules.keySet().stream()
            .sorted(Comparator.comparingInt(FlagSplit::rank))
            .mapToLong(key -> key)
            .toArray();
    boolean flag = false;
    for (int position = 0; position + 1 < states.length; position++) {
      int next = states[position + 1];
      flag =
          runs.letter(position) != Runs.END && carrying.get(next) && after(ranked, position, flag);
      states[position + 1] = flag ? copies.of(next, 0) : next;
    }
    work += states.length;
    return model.with(states, model.outputs);
  }

  private boolean after(long[] ranked, int position, boolean flag) {
    for (long rule : ranked) {
      int kind = (int) (rule % KINDS);
      boolean occurs =
          rule
              == (kind < WHOLE_KINDS
                  ? event(position, kind)
                  : event(position, (int) (rule / KINDS) / 2, kind > WHOLE_KINDS));
      if (occurs) {
        return rules.getOrDefault(rule, flag);
      }
    }
    return flag;
  }

  private static int rank(long event) {
    return event % KINDS < WHOLE_KINDS ? 1 : event % KINDS > WHOLE_KINDS ? 0 : 2;
  }

  long work() {
    return work;
  }
}
