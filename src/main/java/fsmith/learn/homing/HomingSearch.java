package fsmith.learn.homing;

import fsmith.learn.Budget;
import fsmith.learn.IntList;
import fsmith.learn.PrefixTree;
import fsmith.learn.Runs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Finds many positions of some runs that are in one state, without knowing the machine. A homing
 * sequence is a past that fixes the state, and shows as neighbours in the {@link PastOrder} whose
 * futures all agree. The best such stretch is the seed, and others join it where their futures
 * agree with all so far. A pass takes linear time.
 */
final class HomingSearch {
  /** The evidence for which a stretch joins. With less, more positions of other states would. */
  private static final int CONVINCING = 24 * PrefixTree.BIT;

  /** The passes end once one adds less than one position for so many. */
  private static final int GROWTH = 4;

  /** A longer stretch would take memory, and gain nothing. */
  private static final int LONGEST = 2_000;

  /** The places from one up to another in the order. */
  private record Stretch(int from, int to, int evidence) {}

  private final Runs runs;
  private final Budget budget;
  private final int[] order;
  private final List<Stretch> seeds = new ArrayList<>();

  /** Finds at most so many seeds. */
  HomingSearch(Runs runs, int most, Budget budget) {
    this.runs = runs;
    this.budget = budget;
    order = PastOrder.of(runs);
    FutureTrie trie = new FutureTrie(runs);
    int least = CONVINCING / 2;
    for (int from = 0, to = 0; from < order.length; from = to) {
      trie.clear();
      int evidence = 0;
      for (int more;
          to < Math.min(order.length, from + LONGEST)
              && (more = trie.add(order[to])) != FutureTrie.CONFLICT;
          to++) {
        evidence += more;
      }
      if (evidence > least) {
        seeds.add(new Stretch(from, to, evidence));
        seeds.sort(Comparator.comparingInt(seed -> -seed.evidence));
        least = seeds.size() > most ? seeds.removeLast().evidence : least;
      }
    }
  }

  int seeds() {
    return seeds.size();
  }

  /** The positions that join a seed, the surest first, until there are about so many. */
  int[] grown(int seed, int wanted) {
    FutureTrie trie = new FutureTrie(runs);
    BitSet joined = new BitSet();
    IntList positions = new IntList();
    join(seeds.get(seed), trie, joined, positions);
    for (int before = 0; positions.size() > before + before / GROWTH; ) {
      budget.check();
      before = positions.size();
      for (int from = 0, to = 0; from < order.length && positions.size() < wanted; from = ++to) {
        trie.nextWitness();
        int evidence = 0;
        for (int more;
            to < Math.min(order.length, from + LONGEST)
                && !joined.get(to)
                && (more = trie.match(order[to])) != FutureTrie.CONFLICT;
            to++) {
          evidence += more;
        }
        if (evidence >= CONVINCING) {
          join(new Stretch(from, to, evidence), trie, joined, positions);
        }
      }
    }
    return positions.toArray();
  }

  /** The two ends are left out, as they may belong to the next state and agree by chance. */
  private void join(Stretch stretch, FutureTrie trie, BitSet joined, IntList positions) {
    for (int place = stretch.from + 1; place < stretch.to - 1; place++) {
      if (trie.add(order[place]) != FutureTrie.CONFLICT) {
        positions.add(order[place]);
      }
    }
    joined.set(stretch.from, stretch.to);
  }
}
