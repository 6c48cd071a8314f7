package fsmith.learn.registers.propose;

import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.fit.Leaf;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Affine maps over GF(2) from the present signals and the stages of one delay line, by Gaussian
 * elimination. A second elimination gives the line's values after reset.
 */
final class ParityMaps implements Proposer {
  private static final int ROWS = 320;

  /** A solution counts only with so many more distinct equations than it could fit by chance. */
  private static final int SPARE = 30;

  private static final int HISTORY_BITS = 64;
  private static final int EVENTS = 4;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Tap> lines = new ArrayList<>();
    for (Expr event : residual.events.orAlways(EVENTS << residual.effort)) {
      lines.add(new Tap(residual.target.pin().now(), event, 1, 0));
      residual.recording.inputs().forEach(input -> lines.add(new Tap(input, event, 1, 0)));
    }
    List<Proposal> plain = on(residual, List.of());
    return plain.isEmpty() ? on(residual, lines) : plain;
  }

  /** The maps from each of some lines, or from the present signals alone if there are no lines. */
  static List<Proposal> on(Residual residual, List<Tap> lines) {
    List<List<Expr>> found = new ArrayList<>();
    for (Bits cycles : domains(residual, lines.isEmpty())) {
      List<List<Tap>> options =
          lines.isEmpty()
              ? List.of(List.of())
              : lines.stream().map(line -> stages(residual, line)).toList();
      int[] rows = rows(residual.target, cycles);
      ParallelTasks.map(options, residual.budget, stages -> solved(residual, cycles, rows, stages))
          .forEach(map -> map.ifPresent(expr -> found.add(List.of(expr))));
    }
    return residual.bestOf(found, 2);
  }

  /** All impure leaves together, each of the costliest, and each part of that under one literal. */
  private static List<Bits> domains(Residual residual, boolean divided) {
    List<Bits> domains = new ArrayList<>();
    for (Leaf leaf : residual.tree.impure()) {
      domains.add(
          leaf.unexplained.isEmpty() || residual.target.width() < 4
              ? leaf.cycles
              : leaf.unexplained);
    }
    Bits all = domains.stream().reduce(Bits::or).orElseThrow();
    domains
        .subList(
            Math.min(domains.size(), domains.size() == 1 ? 0 : 1 + residual.effort), domains.size())
        .clear();
    domains.addFirst(all);
    if (divided && residual.target.width() > 1) {
      residual.events.literals.forEach(
          literal -> domains.add(all.and(residual.recording.bits(literal))));
    }
    return domains;
  }

  /** Cycles in which the target's lowest bit is 0, and as many in which it is 1. */
  private static int[] rows(Target target, Bits cycles) {
    Bits high = target.recording().bits(Logic.bit(target.pin(), 0));
    return Stream.of(cycles.and(high), cycles.andNot(high))
        .flatMapToInt(part -> Arrays.stream(Sample.drawn(part, ROWS / 2)))
        .sorted()
        .toArray();
  }

  private static List<Tap> stages(Residual residual, Tap line) {
    int bits = HISTORY_BITS << Math.min(1, residual.effort);
    return IntStream.rangeClosed(1, Math.ceilDiv(bits, line.width)).mapToObj(line::stage).toList();
  }

  private static Optional<Expr> solved(
      Residual residual, Bits cycles, int[] all, List<Tap> stages) {
    Recording recording = residual.recording;
    int[] rows =
        Arrays.stream(all)
            .filter(row -> stages.isEmpty() || isFilled(recording, stages.getLast(), row))
            .toArray();
    List<Expr> words = new ArrayList<>(present(residual));
    words.addAll(stages);
    List<BitSet> wanted =
        columns(recording.sample(residual.target.pin(), rows), residual.target.width());
    List<Affine.Source> sources = new ArrayList<>();
    LinearSystem system = new LinearSystem();
    BitSet ones = new BitSet();
    ones.set(0, rows.length);
    system.add(ones);
    long[] signatures = new long[rows.length];
    for (int index = 0; index < words.size() && system.rank() + SPARE <= rows.length; index++) {
      Expr word = words.get(index);
      long[] values = recording.sample(word, rows);
      Arrays.setAll(signatures, row -> 0x9E3779B97F4A7C15L * signatures[row] + values[row]);
      columns(values, word.width).forEach(system::add);
      IntStream.range(0, word.width).forEach(bit -> sources.add(new Affine.Source(word, bit)));
      if (wanted.stream().allMatch(column -> system.solve(column).isPresent())) {
        // With few bits there are few distinct rows, and the map is then checked by all of them.
        boolean sure =
            system.rank() + SPARE
                <= Math.max(
                    Arrays.stream(signatures).distinct().count(),
                    system.rank() < 8 ? rows.length : 0);
        return Optional.of(map(wanted, system, sources))
            .filter(_ -> sure)
            .map(map ->
                stages.isEmpty()
                    ? map
                    : initialised(
                        residual.target,
                        cycles.or(
                            recording.known(residual.target.pin()).andNot(residual.target.care())),
                        map));
      }
    }
    return Optional.empty();
  }

  /** The signals that are paid for, the widest first. */
  private static List<Expr> present(Residual residual) {
    return residual.vocabulary.signals().stream()
        .filter(signal -> !Logic.isCount(signal) && signal.immediateParts().isEmpty())
        .filter(
            signal -> signal instanceof Pin || (signal instanceof Register && residual.effort > 0))
        .sorted(Comparator.comparingInt(signal -> -signal.width))
        .toList();
  }

  private static boolean isFilled(Recording recording, Tap stage, int cycle) {
    Bits events = recording.bits(stage.event());
    return events.rank(cycle) - events.rank(recording.start(cycle)) >= stage.depth;
  }

  private static List<BitSet> columns(long[] values, int width) {
    List<BitSet> columns = Stream.generate(BitSet::new).limit(width).toList();
    for (int row = 0; row < values.length; row++) {
      for (long rest = values[row]; rest != 0; rest &= rest - 1) {
        columns.get(Long.numberOfTrailingZeros(rest)).set(row);
      }
    }
    return columns;
  }

  private static Expr map(List<BitSet> wanted, LinearSystem system, List<Affine.Source> sources) {
    List<List<Affine.Source>> bits = new ArrayList<>();
    long flips = 0;
    for (BitSet column : wanted) {
      BitSet chosen = system.solve(column).orElseThrow();
      flips |= (chosen.get(0) ? 1L : 0) << bits.size();
      bits.add(
          chosen.stream()
              .filter(index -> index > 0)
              .mapToObj(index -> sources.get(index - 1))
              .toList());
    }
    return Affine.of(bits, flips);
  }

  /**
   * The map with those values after reset in its line that make it right before the line is full.
   */
  private static Expr initialised(Target target, Bits cycles, Expr map) {
    Recording recording = target.recording();
    List<Tap> stages =
        map.nodes().stream()
            .filter(Tap.class::isInstance)
            .map(Tap.class::cast)
            .filter(tap -> tap.source() instanceof Pin)
            .toList();
    Tap deepest = stages.stream().max(Comparator.comparingInt(tap -> tap.depth)).orElse(null);
    if (deepest == null) {
      return map;
    }
    int[] rows =
        recording
            .starts()
            .limit(4)
            .flatMap(start ->
                IntStream.iterate(
                        cycles.next(start, recording.end(start)),
                        at -> at < recording.end(start) && !isFilled(recording, deepest, at),
                        at -> cycles.next(at + 1, recording.end(start)))
                    .limit(2L * deepest.depth))
            .toArray();
    Function<long[], Expr> from =
        initial ->
            map.replace(
                stages.stream().collect(Collectors.toMap(tap -> tap, tap -> tap.from(initial))));
    Function<Expr, BitSet> errors =
        guess -> BitSet.valueOf(recording.sample(Logic.apply(Op.XOR, guess, target.pin()), rows));
    BitSet wrong = errors.apply(map);
    Expr ones = from.apply(new long[] {Expr.mask(deepest.width)});
    if (wrong.isEmpty() || errors.apply(ones).isEmpty()) {
      return wrong.isEmpty() ? map : ones;
    }
    LinearSystem system = new LinearSystem();
    for (int bit = 0; bit < deepest.depth * deepest.width; bit++) {
      long[] unit = new long[deepest.depth];
      unit[bit / deepest.width] = 1L << (bit % deepest.width);
      BitSet effect = errors.apply(from.apply(unit));
      effect.xor(wrong);
      system.add(effect);
    }
    long[] initial = new long[deepest.depth];
    system.solve(wrong).stream()
        .flatMapToInt(BitSet::stream)
        .forEach(bit -> initial[bit / deepest.width] |= 1L << (bit % deepest.width));
    return from.apply(initial);
  }
}
