package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Cost;
import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Slice;
import fsmith.model.Port;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Enumerates terms bottom-up. Of those with the same values in some cycles, the smallest is kept.
 */
final class TermEnumeration {
  static final int ROWS = 32;

  private static final int PROPOSED = 4;

  /** A shift is by a word of at most so many bits. */
  private static final int SHIFT_BITS = 6;

  private static final List<Op> UNARY = List.of(Op.NOT, Op.LOWEST, Op.ABOVE);
  private static final List<Op> SYMMETRIC = List.of(Op.AND, Op.OR, Op.XOR, Op.ADD);

  /** These take much logic, and are applied to atoms alone. */
  private static final List<Op> COSTLY = List.of(Op.MULTIPLY, Op.DIVIDE, Op.MODULO);

  /** A term, which is built only if it is chosen, and its values. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Candidate(Supplier<Expr> term, long[] values) {}

  private final Recording recording;
  private final int[] rows;
  private final int width;
  private final Pin target;
  private final long[] wanted;
  private final List<List<Candidate>> bySize = new ArrayList<>();
  private final Set<Long> seen = new HashSet<>();

  /** Its terms have some width, at least the target's, and at most so many parts. */
  TermEnumeration(Target target, int[] rows, List<Expr> words, int width, int largest, int most) {
    this.recording = target.recording();
    this.target = target.pin();
    this.rows = rows;
    this.width = width;
    wanted = recording.sample(target.pin(), rows);
    Stream.generate(ArrayList<Candidate>::new).limit(largest + 1L).forEach(bySize::add);
    for (Expr word : words) {
      Candidate atom = atom(Logic.resized(word, width));
      add(1, atom.term, atom.values);
    }
    for (int size = 2; size <= largest; size++) {
      grow(size, most);
      if (size == 2 && target.pin().ahead && words.contains(target.pin().now())) {
        // A register may leak a share of its own value.
        for (int low = 1; low < Math.min(Byte.SIZE, target.width()); low++) {
          Candidate share = atom(Slice.of(target.pin().now(), low, width));
          add(size, share.term, share.values);
        }
      }
      if (size == 3) {
        addOnAtoms(words);
      }
    }
  }

  private Candidate atom(Expr expr) {
    return new Candidate(() -> expr, recording.sample(expr, rows));
  }

  private void addOnAtoms(List<Expr> words) {
    List<Candidate> fills =
        Stream.concat(
                Stream.of(Constant.FALSE),
                recording.inputs().stream().filter(pin -> pin.width == 1))
            .map(this::atom)
            .toList();
    List<Candidate> places = new ArrayList<>();
    for (Expr word : words) {
      Expr amount =
          word.width <= SHIFT_BITS
              ? word
              : Logic.resized(word, Math.min(word.width, Math.max(2, Port.bitsFor(width))));
      places.add(atom(amount));
      if (target.width == 1) {
        places.addAll(
            List.of(
                atom(Logic.not(amount)),
                atom(Logic.apply(Op.ADD, amount, new Constant(-1, amount.width)))));
      }
    }
    for (Candidate word : bySize.get(1)) {
      for (Candidate fill : fills) {
        add(3, Op.SHIFT_LEFT, word, fill);
        add(3, Op.SHIFT_RIGHT, word, fill);
      }
      for (Candidate other : bySize.get(1)) {
        COSTLY.forEach(op -> add(3, op, word, other));
      }
      for (Candidate amount : places) {
        add(3, Op.LEFT_BY, word, amount);
        add(3, Op.RIGHT_BY, word, amount);
      }
    }
    Candidate one = atom(new Constant(1, width));
    places.forEach(amount -> add(3, Op.LEFT_BY, one, amount));
  }

  private void grow(int size, int most) {
    for (Candidate operand : bySize.get(size - 1)) {
      UNARY.forEach(op -> add(size, op, operand, operand));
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

  private void add(int size, Op op, Candidate left, Candidate right) {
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

  private void add(int size, Supplier<Expr> term, long[] values) {
    long signature = 0;
    for (long value : values) {
      signature = 0x9E3779B97F4A7C15L * signature + value;
    }
    if (seen.add(signature)) {
      bySize.get(size).add(new Candidate(term, values));
    }
  }

  /**
   * A few terms that together give the most values. Each must match more than the best of so many
   * would by chance.
   *
   * @param miss the bits for each wrong value other than 0 of the first term
   */
  List<Expr> cover(double miss) {
    List<Expr> terms = new ArrayList<>();
    for (long open = Expr.mask(Math.max(1, wanted.length)); terms.size() < PROPOSED; ) {
      Candidate best = null;
      double saved = 0;
      for (int size = 1; size < bySize.size(); size++) {
        for (Candidate candidate : bySize.get(size)) {
          int matches = Long.bitCount(matches(candidate, 0) & open);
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
      open &= ~matches(best, 0);
    }
    return terms.stream().filter(term -> term instanceof Apply).toList();
  }

  /** The smallest term of which some bits are the target in all the cycles, as those bits. */
  Optional<Expr> slice() {
    boolean varied = wanted.length == ROWS && Arrays.stream(wanted).distinct().count() > 1;
    for (List<Candidate> some :
        varied ? bySize.subList(2, bySize.size()) : List.<List<Candidate>>of()) {
      for (Candidate candidate : some) {
        for (int low = 0; low + target.width <= width; low++) {
          if (matches(candidate, low) == Expr.mask(ROWS)) {
            return Optional.of(Slice.of(candidate.term.get(), low, target.width));
          }
        }
      }
    }
    return Optional.empty();
  }

  private long misses(Candidate candidate) {
    return IntStream.range(0, wanted.length)
        .filter(row -> candidate.values[row] != 0 && candidate.values[row] != wanted[row])
        .count();
  }

  private long matches(Candidate candidate, int low) {
    long matches = 0;
    long mask = Expr.mask(target.width);
    for (int row = 0; row < wanted.length; row++) {
      matches |= (((candidate.values[row] >>> low) & mask) == wanted[row] ? 1L : 0) << row;
    }
    return matches;
  }
}
