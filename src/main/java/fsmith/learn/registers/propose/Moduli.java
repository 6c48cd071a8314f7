package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts that wrap. The moduli are the commonest gaps between the target's rarer labels. */
final class Moduli implements Proposer {
  private static final int GAPS = 150;
  private static final int EVENTS = 30;

  @Override
  public List<Proposal> propose(Residual residual) {
    Set<Expr> candidates = new LinkedHashSet<>(residual.events.prescalers());
    for (Sample sample : residual.coarse) {
      int[] edges = edges(sample.leaf.exceptions(), residual.recording.length());
      for (Expr event : residual.events.orAlways(EVENTS << residual.effort)) {
        Register free = Register.count(Register.Rule.step(event, 1));
        for (long modulus : moduli(residual.recording.bits(event), edges)) {
          candidates.add(Logic.remainder(free, modulus));
          if (event.equals(Constant.TRUE)) {
            residual.events.counts().stream()
                .filter(Register::isPlainCount)
                .filter(
                    count -> residual.events.nodes.stream().noneMatch(node -> divides(node, count)))
                .forEach(count -> candidates.add(Logic.remainder(count, modulus)));
          }
        }
      }
    }
    return residual.best(candidates, 2).stream().map(Moduli::withQuotient).toList();
  }

  private static boolean divides(Expr node, Expr count) {
    return Logic.is(Op.REMAINDER, node) && node.parts.getFirst().equals(count);
  }

  private static Proposal withQuotient(Proposal proposal) {
    Expr remainder = proposal.signals().getFirst();
    return ((Register) remainder.parts.getFirst()).rules.size() == 1
        ? proposal
        : new Proposal(
            List.of(remainder, Logic.apply(Op.QUOTIENT, remainder.parts)), proposal.gain());
  }

  /** The first cycles of the first runs of a set. */
  private static int[] edges(Bits set, int length) {
    return IntStream.iterate(
            set.next(0, length), at -> at < length, at -> set.next(set.steady(at), length))
        .limit(GAPS)
        .toArray();
  }

  /** The two commonest numbers of events between edges, and the greatest common divisor of all. */
  private static long[] moduli(Bits events, int[] edges) {
    Map<Long, Integer> gaps = new TreeMap<>();
    for (int index = 1; index < edges.length; index++) {
      gaps.merge((long) events.rank(edges[index]) - events.rank(edges[index - 1]), 1, Integer::sum);
    }
    List<Long> common =
        gaps.entrySet().stream()
            .filter(gap -> gap.getValue() > 1)
            .sorted(Map.Entry.<Long, Integer>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList();
    long divisor =
        common.stream()
            .limit(4)
            .map(BigInteger::valueOf)
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .longValue();
    return Stream.concat(common.stream().limit(2), Stream.of(divisor))
        .mapToLong(modulus -> modulus)
        .filter(modulus -> modulus > 1)
        .toArray();
  }
}
