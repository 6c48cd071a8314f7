package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Totals of several events with different weights, such as the coins in a vending machine. The
 * restart is that of a count that the tree has. The weights come from least squares: a word is a
 * sum of them, and the sum is about the same whenever a bit has its rarer value.
 */
final class WeightedCounts implements Proposer {
  private static final int ROWS = 400;
  private static final int MOST_EVENTS = 8;

  /** The lightest weight of a total that only a bit shows is tried from 1 up to this. */
  private static final int MOST_SCALE = 4;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> candidates = new ArrayList<>();
    Pin target = residual.target.pin();
    for (Register count : residual.events.counts()) {
      List<Expr> loads =
          count.rules.stream()
              .filter(rule -> rule.op() == Op.LOAD)
              .map(Register.Rule::guard)
              .toList();
      Expr restart = Logic.or(loads).replace(target.next(), target.now());
      List<Expr> events = events(residual.recording, restart);
      if (!restart.readsSelf
          && !loads.isEmpty()
          && events.size() > 1
          && events.size() <= MOST_EVENTS) {
        double[] weights = fitted(residual, restart, events);
        double largest = Arrays.stream(weights).map(Math::abs).max().orElseThrow();
        double least =
            Arrays.stream(weights)
                .map(Math::abs)
                .filter(weight -> 30 * weight >= largest)
                .min()
                .orElse(1);
        for (int scale = 1; scale <= (target.width == 1 ? MOST_SCALE : 1); scale++) {
          candidates.add(total(restart, events, weights, target.width == 1 ? scale / least : 1));
        }
      }
    }
    candidates.removeIf(total -> !Logic.isCount(total));
    return residual.best(candidates, 2);
  }

  /** The values other than 0 of each narrow input that is no part of the restart. */
  private static List<Expr> events(Recording recording, Expr restart) {
    return recording.inputs().stream()
        .filter(input -> input.width <= 3 && !restart.uses(input))
        .flatMap(input ->
            IntStream.range(1, 1 << input.width).mapToObj(value -> Logic.equal(input, value)))
        .filter(event -> !recording.bits(event).isEmpty())
        .toList();
  }

  private static double[] fitted(Residual residual, Expr restart, List<Expr> events) {
    Recording recording = residual.recording;
    Pin target = residual.target.pin();
    Bits shown = residual.target.care().andNot(recording.bits(Logic.equal(target, 0)));
    boolean rare = target.width > 1 || 2 * shown.count() < residual.target.care().count();
    int[] rows =
        Arrays.stream(Sample.drawn(rare ? shown : residual.target.care().andNot(shown), ROWS))
            .map(row -> target.ahead ? row + 1 : row)
            .toArray();
    List<long[]> counts =
        events.stream()
            .map(event ->
                Register.count(
                    Register.Rule.step(event, 1), Register.Rule.load(restart, 0, Register.COUNT)))
            .map(count -> recording.sample(count, rows))
            .toList();
    long[] wanted =
        Arrays.stream(recording.sample(target.now(), rows))
            .map(value -> target.width > 1 ? value : 1)
            .toArray();
    return LeastSquares.weights(counts, wanted, target.width > 1);
  }

  private static Register total(Expr restart, List<Expr> events, double[] weights, double scale) {
    List<Register.Rule> rules = new ArrayList<>();
    for (int index = 0; index < events.size(); index++) {
      long weight = Math.round(weights[index] * scale);
      if (weight != 0 && Math.abs(weight) < Short.MAX_VALUE) {
        rules.add(Register.Rule.step(events.get(index), weight));
      }
    }
    rules.add(Register.Rule.load(restart, 0, Register.COUNT));
    return Register.count(rules.toArray(Register.Rule[]::new));
  }
}
