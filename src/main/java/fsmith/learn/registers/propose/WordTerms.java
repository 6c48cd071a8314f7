package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Cost;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Terms for a word, by bottom-up enumeration. Of terms with the same values in the sampled cycles
 * the smallest is kept, and a few that together give the most values are proposed.
 */
final class WordTerms implements Proposer {
  private static final int ROWS = 32;
  private static final int MOST_ATOMS = 8;

  /** The most terms at the lowest effort. */
  private static final int MOST = 6_000;

  private static final int LARGEST = 6;
  private static final int PROPOSED = 4;

  /** In a second cover, a wrong value other than 0 costs so many bits, as a test for 0 is cheap. */
  private static final double MISS = 6;

  private static final List<Op> UNARY = List.of(Op.NOT, Op.LOWEST, Op.ABOVE);
  private static final List<Op> SYMMETRIC = List.of(Op.AND, Op.OR, Op.XOR, Op.ADD);

  /** A term, which is built only if it is chosen, and its values. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Candidate(Supplier<Expr> term, long[] values) {}

  @Override
  public List<Proposal> propose(Residual residual) {
    if (residual.target.width() == 1) {
      return List.of();
    }
    List<Bits> domains = new ArrayList<>();
    residual.coarse.forEach(sample -> domains.add(sample.leaf.exceptions()));
    if (residual.target.pin().ahead) {
      domains.add(residual.target.errors(residual.target.pin().now()));
    }
    List<Proposal> proposals = new ArrayList<>();
    for (Bits cycles : domains) {
      Enumeration enumeration = new Enumeration(residual, Sample.drawn(cycles, ROWS));
      for (List<Expr> terms : List.of(enumeration.cover(0), enumeration.cover(MISS))) {
        if (!terms.isEmpty() && !residual.tree.terms().containsAll(terms)) {
          proposals.add(residual.scored(terms));
        }
      }
    }
    return proposals.stream().distinct().toList();
  }

  private static final class Enumeration {
    final int width;
    final long[] wanted;
    final int most;
    final List<List<Candidate>> bySize = new ArrayList<>();
    final Set<Long> seen = new HashSet<>();

    Enumeration(Residual residual, int[] rows) {
      width = residual.target.width();
      wanted = residual.recording.sample(residual.target.pin(), rows);
      most = MOST << (2 * Math.min(3, residual.effort));
      Stream.generate(ArrayList<Candidate>::new).limit(LARGEST + 1).forEach(bySize::add);
      Stream<Expr> previous = residual.sources().stream().map(Tap::previous);
      Stream.concat(residual.vocabulary.words().stream(), previous.filter(_ -> residual.effort > 0))
          .filter(word -> word.width <= width || Logic.isCount(word))
          .limit(MOST_ATOMS)
          .map(word -> Logic.resized(word, width))
          .forEach(atom -> add(1, () -> atom, residual.recording.sample(atom, rows)));
      List<Candidate> fills = new ArrayList<>();
      for (Expr bit :
          Stream.concat(
                  Stream.of(Constant.FALSE),
                  residual.recording.inputs().stream().filter(pin -> pin.width == 1))
              .toList()) {
        fills.add(new Candidate(() -> bit, residual.recording.sample(bit, rows)));
      }
      for (int size = 2; size <= LARGEST; size++) {
        grow(size, size == 3 ? fills : List.of());
      }
    }

    void grow(int size, List<Candidate> fills) {
      for (Candidate operand : bySize.get(size - 1)) {
        UNARY.forEach(op -> add(size, op, operand, operand));
      }
      for (Candidate fill : fills) {
        for (Candidate word : bySize.get(1)) {
          add(size, Op.SHIFT_LEFT, word, fill);
          add(size, Op.SHIFT_RIGHT, word, fill);
        }
      }
      for (int first = 1; first < size - 1; first++) {
        for (Candidate left : bySize.get(first)) {
          for (Candidate right :
              seen.size() < most ? bySize.get(size - 1 - first) : List.<Candidate>of()) {
            for (Op op : 2 * first < size ? SYMMETRIC : List.<Op>of()) {
              add(size, op, left, right);
            }
            add(size, Op.SUBTRACT, left, right);
          }
        }
      }
    }

    void add(int size, Op op, Candidate left, Candidate right) {
      long[] values = new long[wanted.length];
      Arrays.setAll(values, row -> op.apply(left.values[row], right.values[row], width));
      add(
          size,
          () ->
              op.isUnary()
                  ? Logic.apply(op, left.term.get())
                  : Logic.apply(op, left.term.get(), right.term.get()),
          values);
    }

    void add(int size, Supplier<Expr> term, long[] values) {
      long signature = 0;
      for (long value : values) {
        signature = 0x9E3779B97F4A7C15L * signature + value;
      }
      if (seen.add(signature)) {
        bySize.get(size).add(new Candidate(term, values));
      }
    }

    /** A term must match more values than the best of so many would by chance. */
    List<Expr> cover(double miss) {
      List<Expr> terms = new ArrayList<>();
      for (long open = Expr.mask(Math.max(1, wanted.length)); terms.size() < PROPOSED; ) {
        Candidate best = null;
        double saved = 0;
        for (int size = 1; size <= LARGEST; size++) {
          for (Candidate candidate : bySize.get(size)) {
            int matches = Long.bitCount(matches(candidate) & open);
            double saving = matches * (Math.min(width, 8) - 1.5) - 2 * Cost.REFERENCE - 3 * size;
            saving -= saving > saved && terms.isEmpty() ? miss * misses(candidate) : 0;
            best = saving > saved ? candidate : best;
            saved = Math.max(saved, saving);
          }
        }
        if (best == null) {
          break;
        }
        terms.add(best.term.get());
        open &= ~matches(best);
      }
      return terms.stream().filter(term -> term instanceof Apply).toList();
    }

    long misses(Candidate candidate) {
      return IntStream.range(0, wanted.length)
          .filter(row -> candidate.values[row] != 0 && candidate.values[row] != wanted[row])
          .count();
    }

    long matches(Candidate candidate) {
      long matches = 0;
      for (int row = 0; row < wanted.length; row++) {
        matches |= (candidate.values[row] == wanted[row] ? 1L : 0) << row;
      }
      return matches;
    }
  }
}
