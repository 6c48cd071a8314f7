package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sums that wrap around and show only their top bit or their carry, as in a numerically controlled
 * oscillator or a sigma-delta modulator. They never restart, so they are tried on the cycles just
 * after reset. A constant step follows from how often the target rises.
 */
final class Accumulators implements Proposer {
  private static final int ROWS = 1_500;
  private static final int WIDEST = 32;
  private static final int EVENTS = 4;

  /** The target must change so often in the rows. */
  private static final int FEWEST_RISES = 3;

  @Override
  public List<Proposal> propose(Residual residual) {
    Recording recording = residual.recording;
    Pin target = residual.target.pin();
    int[] rows =
        IntStream.range(0, Math.min(ROWS, recording.end(0)))
            .filter(residual.target.care()::has)
            .toArray();
    Bits rises =
        recording.bits(
            Logic.and(Logic.bit(target.now().next(), 0), Logic.not(Logic.bit(target.now(), 0))));
    if (target.width > 1 || rises.rank(Math.min(ROWS, recording.length())) < FEWEST_RISES) {
      return List.of();
    }
    long[] wanted = recording.sample(target, rows);
    List<Expr> candidates = new ArrayList<>();
    for (Expr event : residual.events.orAlways(EVENTS)) {
      for (int width = 2; width <= WIDEST; width++) {
        for (Expr step : steps(residual, event, rises, width)) {
          candidates.addAll(
              shown(new Register(width, 0, List.of(new Register.Rule(event, Op.ADD, step)))));
        }
      }
    }
    return candidates.stream()
        .filter(
            bit -> agrees(recording, bit, rows, wanted) && residual.target.errors(bit).isEmpty())
        .limit(1)
        .map(bit -> new Proposal(List.of(bit), residual.tree.residual()))
        .toList();
  }

  private static boolean agrees(Recording recording, Expr bit, int[] rows, long[] wanted) {
    int few = rows.length / 10;
    Expr now = bit instanceof Tap tap ? tap.source() : bit;
    int late = bit instanceof Tap ? 1 : 0;
    return IntStream.of(few, rows.length)
        .allMatch(count ->
            count <= late
                || Arrays.equals(
                    recording.sample(
                        now, Arrays.stream(rows, late, count).map(row -> row - late).toArray()),
                    Arrays.copyOfRange(wanted, late, count)));
  }

  private static List<Expr> steps(Residual residual, Expr event, Bits rises, int width) {
    Recording recording = residual.recording;
    List<Expr> steps = new ArrayList<>();
    recording.inputs().stream()
        .filter(input -> input.width > 1 && input.width <= width)
        .forEach(input -> steps.add(Logic.resized(input, width)));
    Bits events = recording.bits(event);
    int last = rises.previous(recording.end(0) - 1);
    double rate =
        (double) rises.rank(last) / Math.max(1, events.rank(last) - events.rank(rises.select(0)));
    long step = Math.round(Math.scalb(rate, width));
    if (step > 1 && step % 2 == 1) {
      steps.add(new Constant(step, width));
    }
    return steps;
  }

  /** Its top bit and its carry, each in this cycle and a cycle apart. */
  private static List<Expr> shown(Register sum) {
    Register.Rule rule = sum.rules.getFirst();
    int width = sum.width;
    Expr total =
        Logic.apply(
            Op.ADD, Logic.resized(sum, width + 1), Logic.resized(rule.operand(), width + 1));
    Expr carry = Logic.and(rule.guard(), Logic.bit(total, width));
    Expr top = Logic.bit(sum, width - 1);
    return List.of(top, carry, Tap.previous(carry), Tap.previous(top));
  }
}
