package fsmith.learn.registers.propose;

import java.util.ArrayList;
import fsmith.learn.registers.signal.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
/** Improves a proposal by {@link Edits} to one of its registers, for as long as its gain rises. */
public final class HillClimb {
  private static final int STEPS = 3;

  private HillClimb() {}

  /** The best proposal of each step and some runners-up, the best first. The start is among them. */
  public static List<Proposal> of(Residual residual, List<Expr> signals, Expr state) {
    return of(residual, residual.scored(signals), state);
  }

  static List<Proposal> of(Residual residual, Proposal start, Expr state) {
    List<Proposal> found = new ArrayList<>(List.of(start));
    Proposal best = start;
    Expr edited = state;
    for (int step = 0; step < STEPS + residual.effort; step++) {
      Map<List<Expr>, Expr> variants = new LinkedHashMap<>();
      for (Expr variant : Edits.of(edited, residual.events, residual.effort)) {
        variants.put(Edits.applied(best.signals(), edited, variant), variant);
      }
      List<Proposal> better = residual.bestOf(List.copyOf(variants.keySet()), 2);
      found.addAll(better);
      if (better.isEmpty() || better.getFirst().gain() <= best.gain()) {
        break;
      }
      best = better.getFirst();
      edited = Objects.requireNonNull(variants.get(best.signals()));
    }
    found.sort(Proposal.BEST_FIRST);
    return found;
  }
}
