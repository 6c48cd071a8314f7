package fsmith.learn.describe;

import fsmith.learn.IntList;
import fsmith.learn.Runs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Changes a theory by sending some arrivals to another state, and following its trees from there
 * until the run is back on its old track. Sending all arrivals at a state merges it away.
 */
final class Rerouting {
  private static final int HORIZON = 24;

  private static final int MOST_TRIALS = 200;

  /** A target is dropped once it costs this much more, and so much for each arrival. */
  private static final double SLACK = 18;

  private static final double SLACK_PER_ARRIVAL = 1;

  /** A state to which the arrivals might go, and about how many nats dearer their futures get. */
  record Target(int state, double extra) {}

  private final Theory theory;
  private final Code code;
  private long work;

  Rerouting(Theory theory) {
    this.theory = theory;
    this.code = theory.code;
  }

  /** The positions that follow each output of a state, each move, and each move of one leaf. */
  List<int[]> edges(int state) {
    Map<Long, IntList> groups = new TreeMap<>();
    Tree tree = theory.tree(state);
    List<Leaf> leaves = tree == null ? List.of() : tree.leaves();
    for (int position : theory.steps(state)) {
      long move = (long) theory.move(position) << 32;
      int leaf = leaves.indexOf(theory.leaf(state, position));
      long output = (long) Move.of(theory.outputs[position], 0) << 32;
      for (long group : new long[] {output, move + 1, move + 2 + leaf}) {
        groups.computeIfAbsent(group, unseen -> new IntList()).add(position + 1);
      }
    }
    work += 4L * theory.steps(state).length;
    List<int[]> edges = new ArrayList<>();
    for (IntList group : groups.values()) {
      int[] arrivals = group.toArray();
      if (edges.isEmpty() || !Arrays.equals(arrivals, edges.get(edges.size() - 1))) {
        edges.add(arrivals);
      }
    }
    return edges;
  }

  /** The states that suit the futures of some arrivals, the best first. */
  List<Target> targets(int[] arrivals) {
    List<Target> targets = new ArrayList<>();
    int first = theory.states[arrivals[0]];
    int present = Arrays.stream(arrivals).allMatch(at -> theory.states[at] == first) ? first : -1;
    int stride = (arrivals.length + MOST_TRIALS - 1) / MOST_TRIALS;
    for (int state = 0; state < theory.size(); state++) {
      if (state == present || theory.tree(state) == null) {
        continue;
      }
      double extra = 0;
      int tried = 0;
      for (;
          tried * stride < arrivals.length && extra < SLACK + SLACK_PER_ARRIVAL * tried;
          tried++) {
        extra += extra(arrivals[tried * stride], state);
      }
      if (extra < SLACK + SLACK_PER_ARRIVAL * tried) {
        targets.add(new Target(state, extra * stride));
      }
    }
    targets.sort((one, other) -> Double.compare(one.extra, other.extra));
    return targets;
  }

  private double extra(int arrival, int target) {
    double extra = 0;
    int state = target;
    for (int position = arrival;
        position < arrival + HORIZON
            && state != theory.states[position]
            && code.runs.letter(position) != Runs.END;
        position++) {
      work += 2;
      Leaf old = theory.leaf(theory.states[position], position);
      Leaf leaf = theory.leaf(state, position);
      if (leaf == null || old == null) {
        break;
      }
      int place = leaf.explaining(code, position);
      extra += leaf.surprise(code, position, place);
      extra -= old.surprise(code, position, old.explaining(code, position));
      if (place < 0 || extra > Leaf.UNSEEN) {
        break;
      }
      state = Move.next(leaf.moves[place]);
    }
    return extra;
  }

  /** The theory in which every arrival at a state goes to another. */
  Theory merged(int dropped, int kept) {
    int[] states = theory.states.clone();
    IntList arrivals = new IntList();
    for (int position = 0; position < states.length; position++) {
      if (states[position] == dropped) {
        states[position] = kept;
        arrivals.add(position);
      }
    }
    return followed(states, arrivals.toArray(), dropped, kept);
  }

  /** The theory in which some arrivals, which are all from one state, go to another state. */
  Theory rerouted(int[] arrivals, int target) {
    int[] states = theory.states.clone();
    for (int position : arrivals) {
      states[position] = target;
    }
    return followed(states, arrivals, -1, target);
  }

  /** The theory in which a state has one next state, its commonest, for its commonest output. */
  Theory simplified(int state) {
    int[] steps = theory.steps(state);
    Map<Integer, Integer> counts = new TreeMap<>();
    Arrays.stream(steps).forEach(step -> counts.merge(theory.move(step), 1, Integer::sum));
    int usual =
        counts.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(0);
    return rerouted(
        Arrays.stream(steps)
            .filter(step -> theory.outputs[step] == Move.output(usual))
            .map(step -> step + 1)
            .toArray(),
        Move.next(usual));
  }

  /** The theory in which each run goes where the trees send it, as far as the outputs allow. */
  Theory followed() {
    int[] all = new int[theory.states.length];
    Arrays.setAll(all, position -> position);
    return followed(theory.states.clone(), all, -1, 0);
  }

  private Theory followed(int[] states, int[] arrivals, int dropped, int kept) {
    int[] outputs = theory.outputs.clone();
    int position = 0;
    for (int arrival : arrivals) {
      if (arrival < position) {
        continue;
      }
      for (position = arrival; code.runs.letter(position) != Runs.END; ) {
        work++;
        Leaf leaf = theory.leaf(states[position], position);
        int place = leaf == null ? -1 : leaf.explaining(code, position);
        if (leaf == null || place < 0) {
          outputs[position] = code.runs.output(position);
          position++;
          break;
        }
        int move = leaf.moves[place];
        boolean agrees = code.agrees(position, Move.output(move));
        outputs[position] = agrees ? Move.output(move) : code.runs.output(position);
        int next = Move.next(move) == dropped ? kept : Move.next(move);
        if (!isRerouted(states, position) || dropped >= 0) {
          states[position + 1] = next;
        }
        if (states[++position] == theory.states[position]) {
          break;
        }
      }
    }
    return theory.with(states, outputs);
  }

  /** Whether a step still takes the edge that is being sent elsewhere. */
  private boolean isRerouted(int[] states, int position) {
    return states[position] == theory.states[position]
        && states[position + 1] != theory.states[position + 1];
  }

  long work() {
    return work + theory.states.length / 16;
  }
}
