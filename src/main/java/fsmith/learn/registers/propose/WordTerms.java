package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Terms for a word, of which a few together give the most values in some sampled cycles. */
final class WordTerms implements Proposer {
  private static final int MOST_ATOMS = 8;

  /** The most terms at the lowest effort. */
  private static final int MOST = 6_000;

  private static final int LARGEST = 6;

  /** In a second cover, a wrong value other than 0 costs so many bits, as a test for 0 is cheap. */
  private static final double MISS = 6;

  @Override
  public List<Proposal> propose(Residual residual) {
    int width = residual.target.width();
    if (width == 1) {
      return List.of();
    }
    List<Bits> domains = new ArrayList<>();
    residual.coarse.forEach(sample -> domains.add(sample.leaf.exceptions()));
    if (residual.target.pin().ahead) {
      domains.add(residual.target.errors(residual.target.pin().now()));
    }
    Stream<Expr> previous = residual.sources().stream().map(Tap::previous);
    List<Expr> atoms =
        Stream.concat(
                residual.vocabulary.words().stream(), previous.filter(_ -> residual.effort > 0))
            .filter(word -> word.width <= width || Logic.isCount(word))
            .limit(MOST_ATOMS)
            .toList();
    List<Proposal> proposals = new ArrayList<>();
    for (Bits cycles : domains) {
      TermEnumeration enumeration =
          new TermEnumeration(
              residual.target,
              Sample.drawn(cycles, TermEnumeration.ROWS),
              atoms,
              width,
              LARGEST,
              MOST << (2 * Math.min(3, residual.effort)));
      for (List<Expr> terms : List.of(enumeration.cover(0), enumeration.cover(MISS))) {
        if (!terms.isEmpty() && !residual.tree.terms().containsAll(terms)) {
          proposals.add(residual.scored(terms));
        }
      }
    }
    return proposals.stream().distinct().toList();
  }
}
