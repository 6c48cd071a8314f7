package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Self;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Levels that stop at 0 and at a limit which no output shows, as credits and integrators do. */
final class SaturatingCounts implements Proposer {
  private static final int EVENTS = 12;

  /** A hill climb corrects the limit. */
  private static final List<Integer> LIMITS = List.of(3, 10, 40);

  @Override
  public List<Proposal> propose(Residual residual) {
    Self self = new Self(Register.COUNT);
    List<Expr> events =
        Stream.concat(
                residual.events.all.stream()
                    .filter(event ->
                        event.parts.stream().anyMatch(part -> Logic.is(Op.REMAINDER, part)))
                    .limit(3),
                residual.events.all.stream().limit(EVENTS))
            .filter(_ -> residual.effort == 1 && !residual.lacksTerms())
            .distinct()
            .toList();
    List<Expr> levels = new ArrayList<>();
    for (Expr up : events) {
      for (Expr down : events.stream().filter(other -> !other.equals(up)).toList()) {
        for (int limit : LIMITS) {
          levels.add(
              Register.count(
                  Register.Rule.step(Logic.and(up, Logic.not(Logic.equal(self, limit))), 1),
                  Register.Rule.step(Logic.and(down, Logic.not(Logic.equal(self, 0))), -1)));
        }
      }
    }
    return residual.best(levels, 2);
  }
}
