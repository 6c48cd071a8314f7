package fsmith.learn.choi;

import fsmith.learn.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Section 3.3: the largest sets of pairwise compatible states.
 *
 * <p>The paper splits sets and then drops the contained ones. Bron and Kerbosch's search with a
 * pivot gives the same classes without the detour. Their number can be exponential, and is not
 * quadratic as the paper says.
 */
final class MaximalCompatibles {
  static final int LIMIT = 100_000;

  private final BitSet[] compatible;
  private final Budget budget;
  private final List<BitSet> classes = new ArrayList<>();
  private final BitSet members = new BitSet();

  private MaximalCompatibles(BitSet[] compatible, Budget budget) {
    this.compatible = compatible;
    this.budget = budget;
  }

  /** The classes, ordered by their members. */
  static List<BitSet> of(PairTable table, Budget budget) {
    MaximalCompatibles search = new MaximalCompatibles(table.compatible, budget);
    BitSet all = new BitSet();
    all.set(0, table.compatible.length);
    search.extend(all, new BitSet());
    return search.classes.stream()
        .map(members -> members.stream().toArray())
        .sorted(Arrays::compare)
        .map(MaximalCompatibles::set)
        .toList();
  }

  private static BitSet set(int[] states) {
    BitSet set = new BitSet();
    Arrays.stream(states).forEach(set::set);
    return set;
  }

  private void extend(BitSet candidates, BitSet done) {
    budget.check();
    if (candidates.isEmpty()) {
      if (done.isEmpty()) {
        classes.add((BitSet) members.clone());
      }
      if (classes.size() > LIMIT) {
        throw ChoiLearner.tooLarge("there are more than " + LIMIT + " maximal compatibles");
      }
      return;
    }
    BitSet branches = (BitSet) candidates.clone();
    branches.andNot(compatible[pivot(candidates, done)]);
    for (int state : branches.stream().toArray()) {
      members.set(state);
      extend(among(candidates, state), among(done, state));
      members.clear(state);
      candidates.clear(state);
      done.set(state);
    }
  }

  /** The state that is compatible with the most candidates. */
  private int pivot(BitSet candidates, BitSet done) {
    BitSet both = (BitSet) candidates.clone();
    both.or(done);
    int best = 0;
    int most = -1;
    for (int state = both.nextSetBit(0); state >= 0; state = both.nextSetBit(state + 1)) {
      int count = among(candidates, state).cardinality();
      best = count > most ? state : best;
      most = Math.max(most, count);
    }
    return best;
  }

  private BitSet among(BitSet states, int state) {
    BitSet both = (BitSet) states.clone();
    both.and(compatible[state]);
    return both;
  }
}
