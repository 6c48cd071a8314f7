package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Improves some signals by {@link Edits} to one of their registers, for as long as they gain. */
public final class HillClimb {
  private static final int STEPS = 8;

  /** A later step that gains less than this share of the residual adds a patch, and is the last. */
  private static final double SLIGHT = 0.01;

  /** A register, and the signals with it in place of the first one. */
  public record Variant(Expr state, Proposal proposal) {}

  private HillClimb() {}

  /** The start, the best variant of each step and its runner-up, the best first. */
  public static List<Variant> of(Residual residual, List<Expr> signals, Expr state) {
    Variant best = new Variant(state, residual.scored(signals));
    List<Variant> found = new ArrayList<>(List.of(best));
    for (int step = 0; step < STEPS + residual.effort && !signals.isEmpty(); step++) {
      Map<List<Expr>, Expr> states = new LinkedHashMap<>();
      for (Expr edited : Edits.of(best.state, residual.events, residual.effort)) {
        states.put(Edits.applied(signals, state, edited), edited);
      }
      for (Proposal proposal : residual.bestOf(List.copyOf(states.keySet()), 2)) {
        found.add(new Variant(Objects.requireNonNull(states.get(proposal.signals())), proposal));
      }
      found.sort(Comparator.comparing(Variant::proposal, Proposal.BEST_FIRST));
      if (!(found.getFirst().proposal.gain() - best.proposal.gain()
          > (step < 2 ? 0 : SLIGHT * residual.tree.residual()))) {
        break;
      }
      best = found.getFirst();
    }
    return found;
  }
}
