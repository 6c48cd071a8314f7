package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Terms for a word in which each bit is one function of a few bits around the same place in some
 * words, as in a shift register or a cellular automaton. All places vote on one truth table, so the
 * word may be a piece of a port of any width.
 */
final class BitRules implements Proposer {
  private static final int NARROWEST = 8;
  private static final int ROWS = 24;
  private static final int MOST_WORDS = 3;

  /**
   * A rule reads at most so many bits, from at most so many places away. A plain copy goes further.
   */
  private static final int MOST_READ = 4;

  private static final int REACH = 2;

  /** The bits of a port, moved down by so many places, or mirrored. */
  private record View(List<Pin> pieces, int offset, boolean mirrored) {
    int width() {
      return pieces.getLast().low + pieces.getLast().width;
    }

    int source(int place) {
      return mirrored ? width() - 1 - place : place + offset;
    }

    Affine.Source bit(int place) {
      return new Affine.Source(pieces.get(place / Long.SIZE), place % Long.SIZE);
    }
  }

  /** What comes in at an end: the sources for a place outside a view. */
  private interface Border extends BiFunction<View, Integer, List<Affine.Source>> {}

  @Override
  public List<Proposal> propose(Residual residual) {
    Pin target = residual.target.pin();
    Recording recording = residual.recording;
    int width = recording.width(target);
    List<List<Pin>> words =
        Stream.concat(recording.outputs().stream(), recording.inputs().stream())
            .filter(pin -> pin.low == 0 && recording.width(pin) == width && width >= NARROWEST)
            .filter(pin -> !pin.output || target.ahead)
            .limit(MOST_WORDS)
            .map(recording::pieces)
            .toList();
    Bits open =
        residual.tree.impure().stream()
            .map(leaf -> leaf.unexplained)
            .reduce(Bits::or)
            .orElseThrow();
    List<Expr> terms = new ArrayList<>();
    for (Expr literal :
        words.isEmpty() || target.width == 1
            ? List.<Expr>of()
            : residual.events.orAlways(residual.events.literals.size())) {
      int[] rows = Sample.drawn(open.and(recording.bits(literal)), ROWS);
      Optional<Expr> term =
          rows.length < ROWS ? Optional.empty() : new Rows(recording, target, rows).term(words);
      if (term.isPresent()) {
        terms.add(term.get());
        open = open.andNot(residual.target.agreement(term.get()));
      }
    }
    double explained =
        residual.tree.impure().stream().mapToInt(leaf -> leaf.unexplained.count()).sum()
            - open.count();
    return terms.isEmpty() ? List.of() : List.of(new Proposal(terms, explained * target.width));
  }

  private static final class Rows {
    final Recording recording;
    final Pin target;
    final int[] cycles;
    final long[] wanted;
    final Map<Expr, long[]> pieces = new HashMap<>();
    final Map<View, long[]> values = new HashMap<>();

    Rows(Recording recording, Pin target, int[] cycles) {
      this.recording = recording;
      this.target = target;
      this.cycles = cycles;
      wanted = recording.sample(target, cycles);
    }

    Optional<Expr> term(List<List<Pin>> words) {
      List<View> near = new ArrayList<>();
      List<List<View>> choices = new ArrayList<>();
      for (List<Pin> word : words) {
        int far = Math.min(Long.SIZE, recording.width(target) / 2);
        IntStream.rangeClosed(-REACH, REACH)
            .forEach(offset -> near.add(new View(word, offset, false)));
        IntStream.rangeClosed(-far, far)
            .forEach(offset -> choices.add(List.of(new View(word, offset, false))));
        choices.add(List.of(new View(word, 0, true)));
      }
      Stream<List<View>> several =
          IntStream.rangeClosed(2, MOST_READ).boxed().flatMap(size -> subsets(near, size));
      return Stream.concat(choices.stream(), several)
          .flatMap(views -> rule(views).stream())
          .findFirst();
    }

    static Stream<List<View>> subsets(List<View> all, int size) {
      return size == 0
          ? Stream.of(List.of())
          : IntStream.range(0, all.size())
              .boxed()
              .flatMap(last ->
                  subsets(all.subList(0, last), size - 1)
                      .map(
                          some -> Stream.concat(some.stream(), Stream.of(all.get(last))).toList()));
    }

    /** The places of the target whose sources are inside a view. */
    long inside(View view) {
      int first = view.mirrored ? 0 : Math.max(0, -view.offset - target.low);
      int end = Math.min(target.width, view.width() - view.offset - target.low);
      return first >= end ? 0 : Expr.mask(end - first) << first;
    }

    long[] read(View view) {
      long[] read = new long[cycles.length];
      for (long rest = inside(view); rest != 0; rest &= rest - 1) {
        int place = Long.numberOfTrailingZeros(rest);
        Affine.Source source = view.bit(view.source(target.low + place));
        long[] piece =
            pieces.computeIfAbsent(source.word(), word -> recording.sample(word, cycles));
        Arrays.setAll(read, row -> read[row] | (((piece[row] >>> source.bit()) & 1) << place));
      }
      return read;
    }

    /** The term on some views, if they decide the bits inside and some border gives the rest. */
    Optional<Expr> rule(List<View> views) {
      long inside = views.stream().mapToLong(this::inside).reduce(-1, (one, other) -> one & other);
      List<long[]> read =
          views.stream().map(view -> values.computeIfAbsent(view, this::read)).toList();
      int ones = 0;
      int zeros = 0;
      for (int row = 0; row < cycles.length && (ones & zeros) == 0; row++) {
        for (int entry = 0; entry < 1 << views.size(); entry++) {
          long places = inside;
          for (int bit = 0; bit < views.size(); bit++) {
            places &= read.get(bit)[row] ^ (((entry >> bit) & 1) - 1);
          }
          ones |= (places & wanted[row]) == 0 ? 0 : 1 << entry;
          zeros |= (places & ~wanted[row]) == 0 ? 0 : 1 << entry;
        }
      }
      if ((ones & zeros) != 0 || ones == 0 || zeros == 0) {
        return Optional.empty();
      }
      Formula formula = Formula.smallest(views.size(), ones, zeros);
      return borders().stream()
          .map(border -> formula.on(views.stream().map(view -> word(view, border)).toList()))
          .filter(term -> Arrays.equals(recording.sample(term, cycles), wanted))
          .findFirst();
    }

    /** Zeros, the other end, the last bit again, or an input. */
    List<Border> borders() {
      List<Border> borders = new ArrayList<>();
      borders.add((_, _) -> List.of());
      borders.add((view, place) -> List.of(view.bit(Math.floorMod(place, view.width()))));
      borders.add((view, place) -> List.of(view.bit(Math.clamp(place, 0, view.width() - 1))));
      for (Pin input : recording.inputs()) {
        borders.add((view, place) ->
            List.of(
                new Affine.Source(
                    input, Math.floorMod(place < 0 ? place : place - view.width(), input.width))));
      }
      return borders;
    }

    Expr word(View view, Border border) {
      return Affine.of(
          IntStream.range(target.low, target.low + target.width)
              .map(view::source)
              .mapToObj(place ->
                  place >= 0 && place < view.width()
                      ? List.of(view.bit(place))
                      : border.apply(view, place))
              .toList(),
          0);
    }
  }
}
