package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import java.util.Comparator;
import java.util.List;

/**
 * Signals to add to a vocabulary.
 *
 * @param gain about how many bits they would save, less their own
 */
public record Proposal(List<Expr> signals, double gain) {
  public static final Comparator<Proposal> BEST_FIRST =
      Comparator.comparingDouble(proposal -> -proposal.gain);
}
