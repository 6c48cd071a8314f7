package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Self;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts of one event since another, timers that an event starts, and levels that rise and fall.
 */
final class Counts implements Proposer {
  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> plain = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    Expr running = Logic.not(Logic.equal(new Self(Register.COUNT), 0));
    List<Expr> likely = residual.events.orAlways(residual.events.literals.size());
    for (Events.Pair pair : residual.events.pairs()) {
      Register.Rule restart = Register.Rule.load(pair.first(), 0, Register.COUNT);
      plain.add(Register.count(Register.Rule.step(pair.second(), 1), restart));
      if (likely.indexOf(pair.second()) > 0 && likely.contains(pair.first())) {
        others.add(
            Register.count(Register.Rule.step(Logic.or(running, pair.second()), 1), restart));
      }
    }
    List<Expr> handshakes = handshakes(residual);
    for (Expr up : handshakes) {
      for (Expr down : handshakes) {
        others.add(level(up, down));
        if (Collections.disjoint(Logic.tests(up), Logic.tests(down))) {
          others.add(level(up, Logic.and(down, Logic.not(up))));
        }
      }
    }
    return Stream.concat(residual.best(plain, 2).stream(), residual.best(others, 1).stream())
        .toList();
  }

  private static Expr level(Expr up, Expr down) {
    return Register.count(Register.Rule.step(up, 1), Register.Rule.step(down, -1));
  }

  /** An input that is high, alone or while an output is high or low. */
  private static List<Expr> handshakes(Residual residual) {
    List<Expr> events = new ArrayList<>();
    for (Pin input : residual.recording.inputs()) {
      for (Pin output : residual.recording.outputs()) {
        if (input.width == 1 && output.width == 1) {
          events.addAll(
              List.of(input, Logic.and(input, output), Logic.and(input, Logic.not(output))));
        }
      }
    }
    return events.stream().distinct().limit(30L << residual.effort).toList();
  }
}
