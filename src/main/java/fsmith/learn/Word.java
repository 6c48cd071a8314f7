package fsmith.learn;

import fsmith.model.Trace;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A trace in letters and labels, up to its last output that says something. One that starts in an
 * unknown state is led by a letter of its own, which no input has and which may lead anywhere.
 */
final class Word {
  final Trace trace;

  /** For each edge, the letters that its input stands for. */
  final int[][] letters;

  /** A label for each edge (Mealy), or for each node, which is one more (Moore). */
  final int[] labels;

  Word(Trace trace, int[][] letters, int[] labels) {
    this.trace = trace;
    this.letters = letters;
    this.labels = labels;
  }

  /** How many edges come before the trace's first step. */
  int lead() {
    return trace.isFromReset() ? 0 : 1;
  }

  /** How many nodes it takes to spell out every choice of letters. */
  double unfoldedSize() {
    double size = 0;
    double branches = 1;
    for (int[] choice : letters) {
      branches *= choice.length;
      size += branches;
    }
    return size;
  }

  /** This word with one letter for each edge, chosen by its own content and a seed. */
  Word sampled(long seed) {
    SplittableRandom random = new SplittableRandom(31L * Arrays.deepHashCode(letters) + seed);
    int[][] chosen = new int[letters.length][];
    Arrays.setAll(chosen, edge -> new int[] {letters[edge][random.nextInt(letters[edge].length)]});
    return new Word(trace, chosen, labels);
  }
}
