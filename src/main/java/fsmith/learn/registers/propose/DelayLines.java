package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Earlier values of a port, taken at each cycle or at some event. */
final class DelayLines implements Proposer {
  private static final int STAGES = 16;
  private static final int EVENTS = 6;

  /** So many lines whose stages fill a part of a word are tried for the whole of it. */
  private static final int LINES = 12;

  @Override
  public List<Proposal> propose(Residual residual) {
    int stages = STAGES << Math.min(2, residual.effort);
    List<Expr> candidates = new ArrayList<>();
    List<Expr> events = residual.events.orAlways(Integer.MAX_VALUE);
    for (Pin source : sources(residual)) {
      for (int rank = 0; rank < events.size(); rank++) {
        for (int depth = 1; depth <= (rank < EVENTS << residual.effort ? stages : 2); depth++) {
          candidates.add(new Tap(source, events.get(rank), depth, 0));
        }
      }
    }
    List<Proposal> proposals = new ArrayList<>();
    Set<Tap> fillers = new LinkedHashSet<>();
    for (Proposal found : residual.best(candidates, LINES)) {
      Tap tap = (Tap) found.signals().getFirst();
      if (tap.width < residual.target.width() && residual.lacksTerms()) {
        if (fillers.isEmpty() && residual.effort > 0) {
          fillers.add((Tap) HillClimb.of(residual, found.signals(), tap.line()).getFirst().state());
        }
        fillers.add(tap.stage(1));
      } else if (proposals.size() < 2) {
        proposals.add(
            tap.width == 1 && tap.depth > 1 ? withOtherStages(residual, tap, stages) : found);
      }
    }
    if (!fillers.isEmpty()) {
      proposals.addAll(ParityMaps.on(residual, List.copyOf(fillers)));
    }
    return proposals;
  }

  private static List<Pin> sources(Residual residual) {
    return Stream.concat(
            residual.recording.inputs().stream(), residual.recording.outputs().stream())
        .toList();
  }

  /** A pattern shows in each of its stages. */
  private static Proposal withOtherStages(Residual residual, Tap tap, int stages) {
    int deepest = tap.depth;
    double gain = 0;
    for (int depth = 1; depth <= stages; depth++) {
      double own = residual.scored(List.of(tap.stage(depth))).gain();
      gain += Math.max(0, own);
      deepest = own > 0 ? Math.max(deepest, depth) : deepest;
    }
    // The other form of the output needs one stage more.
    List<Expr> useful = IntStream.rangeClosed(1, deepest + 1).<Expr>mapToObj(tap::stage).toList();
    return new Proposal(useful, Math.min(gain, residual.tree.residual()));
  }
}
