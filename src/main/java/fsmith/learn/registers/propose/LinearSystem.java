package fsmith.learn.registers.propose;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gaussian elimination over GF(2), which takes the columns one at a time. */
final class LinearSystem {
  /** A sum of columns, and which those are. */
  private record Combination(BitSet rows, BitSet columns) {}

  private final Map<Integer, Combination> pivots = new HashMap<>();
  private int columns;

  /** Adds the column with ones in some rows. One that depends on earlier ones is never used. */
  void add(BitSet rows) {
    Combination reduced = reduced(rows);
    reduced.columns.set(columns++);
    if (!reduced.rows.isEmpty()) {
      pivots.put(reduced.rows.nextSetBit(0), reduced);
    }
  }

  int rank() {
    return pivots.size();
  }

  /** The columns whose sum has ones in just some rows, if any have. */
  Optional<BitSet> solve(BitSet rows) {
    Combination reduced = reduced(rows);
    return reduced.rows.isEmpty() ? Optional.of(reduced.columns) : Optional.empty();
  }

  private Combination reduced(BitSet rows) {
    Combination sum = new Combination((BitSet) rows.clone(), new BitSet());
    for (Combination pivot = pivots.get(rows.nextSetBit(0));
        pivot != null;
        pivot = pivots.get(sum.rows.nextSetBit(0))) {
      sum.rows.xor(pivot.rows);
      sum.columns.xor(pivot.columns);
    }
    return sum;
  }
}
