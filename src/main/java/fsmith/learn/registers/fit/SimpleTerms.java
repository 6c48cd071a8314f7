package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Labels leaves, and finds as it goes the terms that need no search: a constant, a word of the
 * vocabulary, or such a word plus a constant.
 */
final class SimpleTerms {
  /** Every value of a target this narrow is a term. */
  private static final int NARROW = 3;

  /** A narrower word matches too many offsets by chance, so it may only step by one. */
  private static final int ANY_OFFSET_FROM = 6;

  private static final int ROWS = 48;

  /** No more terms than this are kept, as each takes a pass over the examples. */
  private static final int MOST = 40;

  private final Target target;
  private final Vocabulary vocabulary;
  private final List<Expr> terms = new ArrayList<>();
  private final List<Expr> words = new ArrayList<>();

  SimpleTerms(Target target, Vocabulary vocabulary) {
    this.target = target;
    this.vocabulary = vocabulary;
    int width = target.width();
    if (width > 1 && target.pin().ahead) {
      terms.add(target.pin().now());
    }
    for (int value = 0; width <= NARROW && value < 1 << width; value++) {
      terms.add(new Constant(value, width));
    }
    words.add(new Constant(0, width));
    for (Expr word : vocabulary.words()) {
      if (word.width <= width || Logic.isCount(word)) {
        words.add(Logic.resized(word, width));
      }
    }
  }

  Leaf leaf(List<Expr> path, Bits cycles) {
    Leaf leaf = new Leaf(target, path, cycles, terms);
    while (target.width() > 1 && !leaf.isPure() && terms.size() < MOST && isExtended(leaf)) {
      leaf = new Leaf(target, path, cycles, terms);
    }
    return leaf;
  }

  /** Adds a term for the unexplained cycles, or else one that does for several others. */
  private boolean isExtended(Leaf leaf) {
    return leaf.unexplained.isEmpty()
        ? isExtended(leaf.cycles, 1) || (leaf.terms.size() > 2 && isExtended(leaf.exceptions(), 1))
        : isExtended(leaf.unexplained, 0);
  }

  private boolean isExtended(Bits cycles, double share) {
    int[] rows = Sample.drawn(cycles, ROWS);
    long[] wanted = target.recording().sample(target.pin(), rows);
    Expr best = null;
    double most = rows.length <= 2 ? -Cost.REFERENCE * 4 : 0;
    for (Expr word : words) {
      long[] offsets = target.recording().sample(word, rows);
      Arrays.setAll(offsets, row -> (wanted[row] - offsets[row]) & Expr.mask(target.width()));
      Arrays.sort(offsets);
      for (int from = 0, to = 0; from < rows.length; from = to) {
        while (to < rows.length && offsets[to] == offsets[from]) {
          to++;
        }
        double saving = Leaf.saving(target, to - from, rows.length);
        if (saving > most && to - from >= share * rows.length) {
          Constant offset = new Constant(offsets[from], target.width());
          Expr term = Logic.apply(Op.ADD, word, offset);
          saving -= vocabulary.price(term);
          if (saving > most && isPlausible(word, offset, to - from) && !terms.contains(term)) {
            best = term;
            most = saving;
          }
        }
      }
    }
    return best != null && terms.add(best);
  }

  /** Any word plus some offset matches one value. */
  private boolean isPlausible(Expr word, Constant offset, int matches) {
    return offset.description() <= 2
        || (word instanceof Constant
            ? matches > 1
                && !(target.recording().isSparse() && offset.width >= Recording.NARROWEST_DATA)
            : matches > 2 && offset.width >= ANY_OFFSET_FROM);
  }
}
