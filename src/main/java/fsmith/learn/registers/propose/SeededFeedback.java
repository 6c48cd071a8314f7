package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Linear feedback shift registers that load a word and show one bit. The recurrence of that bit
 * gives the polynomial, in both directions and in Fibonacci's and Galois's form.
 */
final class SeededFeedback implements Proposer {
  private static final int NARROWEST = 4;
  private static final int EVENTS = 6;
  private static final int ROWS = 400;
  private static final int SPARE = 30;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Pin> seeds =
        residual.recording.inputs().stream()
            .filter(pin -> pin.width >= NARROWEST && pin.width < Register.COUNT)
            .toList();
    List<Expr> events = residual.target.width() > 1 ? List.of() : residual.events.orAlways(EVENTS);
    List<Expr> candidates = new ArrayList<>();
    for (Pin seed : seeds) {
      for (Expr load : events.stream().skip(1).toList()) {
        for (Expr step : events) {
          recurrence(residual, load, step, seed.width)
              .ifPresent(taps -> candidates.addAll(forms(seed, load, step, taps)));
        }
      }
    }
    return residual.best(candidates, 1).stream()
        .map(found ->
            new Proposal(
                List.of(started(residual, (Register) found.signals().getFirst())), found.gain()))
        .toList();
  }

  /** Bit {@code i} says whether the value {@code width - i} steps ago is part of the sum. */
  private static OptionalLong recurrence(Residual residual, Expr load, Expr step, int width) {
    Recording recording = residual.recording;
    Bits steps = recording.bits(Logic.and(step, Logic.not(load)));
    Bits loads = recording.bits(load);
    Bits shown = recording.bits(residual.target.pin().now());
    int[] ranks =
        Arrays.stream(Sample.drawn(steps, ROWS))
            .filter(row ->
                steps.rank(row) - steps.rank(Math.max(recording.start(row), loads.previous(row)))
                    >= width)
            .map(steps::rank)
            .toArray();
    IntFunction<BitSet> column =
        back ->
            IntStream.range(0, ranks.length)
                .filter(row -> shown.has(steps.select(ranks[row] - back)))
                .collect(BitSet::new, BitSet::set, BitSet::or);
    LinearSystem system = new LinearSystem();
    IntStream.range(0, width).forEach(bit -> system.add(column.apply(width - bit)));
    return system.rank() < width || ranks.length < width + SPARE
        ? OptionalLong.empty()
        : system.solve(column.apply(0)).stream()
            .mapToLong(chosen -> chosen.toLongArray().length == 0 ? 0 : chosen.toLongArray()[0])
            .findFirst();
  }

  private static List<Expr> forms(Pin seed, Expr load, Expr step, long taps) {
    long mirrored = Long.reverse(taps) >>> -seed.width;
    return Stream.of(Op.FIBONACCI_RIGHT, Op.GALOIS_LEFT, Op.FIBONACCI_LEFT, Op.GALOIS_RIGHT)
        .map(op ->
            new Register.Rule(
                step,
                op,
                new Constant(
                    op == Op.FIBONACCI_RIGHT || op == Op.GALOIS_LEFT ? taps : mirrored,
                    seed.width)))
        .<Expr>map(rule ->
            new Register(seed.width, 0, List.of(rule, new Register.Rule(load, Op.LOAD, seed))))
        .toList();
  }

  /** With the value after reset under which one of its bits is the target up to the first load. */
  private static Register started(Residual residual, Register register) {
    Recording recording = residual.recording;
    Bits loads = recording.bits(register.rules.getLast().guard());
    int[] rows =
        recording
            .starts()
            .flatMap(start ->
                IntStream.rangeClosed(
                    start, loads.next(start, Math.min(start + ROWS, recording.end(start) - 1))))
            .limit(ROWS)
            .toArray();
    Function<Expr, BitSet> ones =
        bit -> {
          long[] values = recording.sample(bit, rows);
          return IntStream.range(0, rows.length)
              .filter(row -> values[row] != 0)
              .collect(BitSet::new, BitSet::set, BitSet::or);
        };
    int shown =
        Collections.min(
            IntStream.range(0, register.width).boxed().toList(),
            Comparator.comparingInt(bit ->
                recording
                    .bits(
                        Logic.apply(Op.XOR, Logic.bit(register, bit), residual.target.pin().now()))
                    .count()));
    LinearSystem system = new LinearSystem();
    IntStream.range(0, register.width)
        .forEach(bit -> system.add(ones.apply(Logic.bit(register.from(1L << bit), shown))));
    return register.from(
        system.solve(ones.apply(residual.target.pin().now())).stream()
            .flatMapToInt(BitSet::stream)
            .mapToLong(bit -> 1L << bit)
            .sum());
  }
}
