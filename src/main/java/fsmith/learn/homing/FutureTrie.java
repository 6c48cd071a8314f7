package fsmith.learn.homing;

import fsmith.learn.DescriptionLength;
import fsmith.learn.PrefixTree;
import fsmith.learn.Runs;
import java.util.Arrays;

/**
 * What follows some positions, as a trie over the letters. A future is spelled out only as far as
 * another has shared it.
 */
final class FutureTrie {
  /** What a future scores if one of its outputs differs from that of the trie. */
  static final int CONFLICT = -1;

  /** Futures that share so many letters are compared no further. */
  static final int DEEPEST = 64;

  // An edge has a position that takes it plus one, its output, its child, and its last witness.
  private static final int POSITION = 0;
  private static final int OUTPUT = 1;
  private static final int CHILD = 2;
  private static final int WITNESS = 3;
  private static final int EDGE = 4;

  private final Runs runs;
  private final int[] surprise;
  private final int stride;
  private int[] cells;
  private int size;
  private int witness = 1;

  FutureTrie(Runs runs) {
    this.runs = runs;
    surprise = new int[runs.outputs()];
    for (int position = 0; position < runs.length(); position++) {
      surprise[runs.output(position)]++;
    }
    for (int output = 0; output < surprise.length; output++) {
      double bits = DescriptionLength.log2(runs.length() / (surprise[output] + 1.0));
      surprise[output] = output == Runs.UNKNOWN ? 0 : (int) Math.round(PrefixTree.BIT * bits);
    }
    stride = EDGE * runs.alphabet().size();
    cells = new int[DEEPEST * stride];
    size = stride;
  }

  void clear() {
    Arrays.fill(cells, 0, size, 0);
    size = stride;
  }

  /** From now on, the edges that were matched before count as evidence again. */
  void nextWitness() {
    witness++;
  }

  /** The surprise of the outputs in which a future agrees with the trie, each edge counted once. */
  int match(int position) {
    return walk(position, false);
  }

  /** The same, and adds the future unless it conflicts. */
  int add(int position) {
    return walk(position, true);
  }

  private int walk(int start, boolean adding) {
    int evidence = 0;
    int node = 0;
    for (int at = start; at < start + DEEPEST && runs.letter(at) != Runs.END; at++) {
      int edge = node + EDGE * runs.letter(at);
      if (cells[edge + POSITION] == 0) {
        if (adding) {
          set(edge, at);
        }
        break;
      }
      int known = cells[edge + OUTPUT];
      if (known != runs.output(at)) {
        return CONFLICT;
      }
      if (cells[edge + WITNESS] != witness) {
        cells[edge + WITNESS] = witness;
        evidence += surprise[known];
      }
      node = child(edge);
    }
    return evidence;
  }

  private int child(int edge) {
    if (cells[edge + CHILD] == 0) {
      cells = size + stride > cells.length ? Arrays.copyOf(cells, 2 * size) : cells;
      cells[edge + CHILD] = size;
      int following = cells[edge + POSITION];
      if (runs.letter(following) != Runs.END) {
        set(size + EDGE * runs.letter(following), following);
      }
      size += stride;
    }
    return cells[edge + CHILD];
  }

  private void set(int edge, int position) {
    cells[edge + POSITION] = position + 1;
    cells[edge + OUTPUT] = runs.output(position);
  }
}
