package fsmith.active.flat;

import fsmith.learn.IntList;
import fsmith.learn.table.TableFit;
import fsmith.learn.table.TableSample;
import fsmith.model.Cube;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A partial machine as a table. An entry is numbered {@code state * letters + letter}. Where the
 * examples leave a target open, it has the likeliest one.
 */
final class Conjecture {
  /** The label of an entry whose output no example shows. */
  static final int UNSEEN = -1;

  /** In a word, the letter that resets the machine. */
  static final int RESET = -1;

  /** The chance of a new state, beside that of the least likely known one times their number. */
  private static final double NOVELTY = 0.12;

  /** The share of the chances that is spread evenly, for machines that are less regular. */
  private static final double EVEN = 0.15;

  final int states;
  final int letters;
  final int[] next;
  final int[] label;

  /** For each entry, the prior chance of each target, and last of a new state. */
  final double[][] chances;

  private final List<Cube> outputs;

  private final int[] @Nullable [] ways;
  private int @Nullable [] separators;

  /** The states of a table that its sample reaches, numbered breadth first. */
  Conjecture(TableFit fit, TableSample sample) {
    letters = fit.letters;
    outputs = sample.outputs;
    List<Integer> rows = fit.states();
    states = rows.size();
    next = new int[states * letters];
    label = new int[next.length];
    chances = new double[next.length][];
    ways = new int[states][];
    for (int entry = 0; entry < next.length; entry++) {
      int old = rows.get(entry / letters) * letters + entry % letters;
      boolean used = fit.visits[old] > 0;
      label[entry] = used ? sample.labelOf.get(fit.event[old]) : UNSEEN;
      double[] own = chances(fit, old, rows);
      chances[entry] = own;
      next[entry] = used ? rows.indexOf(fit.next[old]) : -1;
      if (next[entry] < 0) {
        next[entry] = 0;
        for (int target = 1; target < states; target++) {
          next[entry] = own[target] > own[next[entry]] ? target : next[entry];
        }
      }
    }
  }

  /** An unseen entry is taken to have the output that its letter has where it is taken most. */
  private static double[] chances(TableFit fit, int entry, List<Integer> rows) {
    int row = entry / fit.letters;
    int event = fit.event[entry];
    boolean used = event != TableFit.UNUSED;
    double[] chances = new double[rows.size() + 1];
    if (used) {
      fit.prior.count(row, event, fit.next[entry], -1);
    }
    int most = 0;
    for (int place = 0; !used && place < rows.size(); place++) {
      int other = rows.get(place) * fit.letters + entry % fit.letters;
      if (fit.visits[other] > most) {
        most = fit.visits[other];
        event = fit.event[other];
      }
    }
    double total = 0;
    for (int target = 0; target < rows.size(); target++) {
      chances[target] =
          event == TableFit.UNUSED
              ? (rows.get(target) == row ? 2 : 1)
              : Math.pow(2, -fit.prior.price(row, event, rows.get(target)));
      total += chances[target];
    }
    if (used) {
      fit.prior.count(row, event, fit.next[entry], 1);
    }
    double least = 1;
    for (int target = 0; target < rows.size(); target++) {
      chances[target] = (1 - EVEN) * chances[target] / total + EVEN / rows.size();
      least = Math.min(least, chances[target]);
    }
    chances[rows.size()] = NOVELTY * least * rows.size();
    return chances;
  }

  /** The entries that are seen. */
  Machine machine(Ports ports, List<Cube> inputs) {
    List<State> all = new ArrayList<>();
    for (int state = 0; state < states; state++) {
      List<Transition> transitions = new ArrayList<>();
      for (int entry = state * letters; entry < (state + 1) * letters; entry++) {
        if (label[entry] != UNSEEN) {
          transitions.add(
              Transition.of(inputs.get(entry % letters), next[entry], outputs.get(label[entry])));
        }
      }
      all.add(new State("S" + state, Output.of(ports.outputs().free()), transitions));
    }
    return new Machine(Kind.MEALY, ports, all);
  }

  int entries() {
    return next.length;
  }

  boolean predicts(int entry, Cube output) {
    return label[entry] != UNSEEN && outputs.get(label[entry]).equals(output);
  }

  /** Whether two entries are known to give different outputs. */
  boolean differ(int one, int other) {
    return label[one] != label[other] && label[one] != UNSEEN && label[other] != UNSEEN;
  }

  /** Adds a shortest word from one state to another, which may begin with a reset. */
  void addWay(int from, int to, IntList word) {
    int by = waysFrom(from)[to];
    if (to != from) {
      if (by >= 0) {
        addWay(from, by / letters, word);
      }
      word.add(by >= 0 ? by % letters : RESET);
    }
  }

  /** For each state, the entry by which breadth-first search from a state reaches it. */
  private int[] waysFrom(int from) {
    int[] known = ways[from];
    if (known != null) {
      return known;
    }
    int[] by = new int[states];
    Arrays.fill(by, RESET);
    BitSet seen = new BitSet();
    IntList queue = new IntList();
    IntStream.of(from, Machine.RESET)
        .distinct()
        .forEach(start -> {
          seen.set(start);
          queue.add(start);
        });
    for (int head = 0; head < queue.size(); head++) {
      for (int letter = 0; letter < letters; letter++) {
        int entry = queue.get(head) * letters + letter;
        if (!seen.get(next[entry])) {
          seen.set(next[entry]);
          by[next[entry]] = entry;
          queue.add(next[entry]);
        }
      }
    }
    ways[from] = by;
    return by;
  }

  /** Adds a shortest word on which two states differ, if there is one. */
  void addSeparator(int first, int second, IntList word) {
    int[] table = separators == null ? separators() : separators;
    separators = table;
    for (int letter = table[first * states + second]; letter >= 0; ) {
      word.add(letter);
      int one = first * letters + letter;
      int other = second * letters + letter;
      first = next[one];
      second = next[other];
      letter = differ(one, other) ? -1 : table[first * states + second];
    }
  }

  /** For each pair of states, the first letter of such a word, found in rounds as by Moore. */
  private int[] separators() {
    int[] table = new int[states * states];
    Arrays.fill(table, -1);
    for (boolean grew = true; grew; ) {
      grew = false;
      int[] shorter = table.clone();
      for (int pair = 0; pair < table.length; pair++) {
        for (int letter = 0; letter < letters && table[pair] < 0; letter++) {
          int one = pair / states * letters + letter;
          int other = pair % states * letters + letter;
          if (differ(one, other) || shorter[next[one] * states + next[other]] >= 0) {
            table[pair] = letter;
            grew = true;
          }
        }
      }
    }
    return table;
  }
}
