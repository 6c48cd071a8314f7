package fsmith.learn.noise;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.PrefixTree;
import fsmith.learn.RedBlue;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.mdl.MdlSearch;
import fsmith.learn.merge.Edsm;
import java.util.List;

/**
 * {@link Edsm} on labels that carry {@code MajorityVotes}, so that a merge may outvote wrong
 * outputs. Its result starts a descent. It suits words and short traces, for which no HMM can be
 * fitted.
 */
public final class NoisyEdsm implements Strategy {
  /** A quotient with so many times the states of a convincing machine is no start. */
  private static final int OVERSIZE = 4;

  /** Beyond a few states, each needs so many observations, or the noise is being memorised. */
  private static final int FEW_STATES = 200;

  private static final int OBSERVATIONS_PER_STATE = 50;

  private final Runs runs;
  private final Descents descents;
  private final RedBlue machine;
  private final Strategy merging;
  private final Bounds own;
  private boolean finished;

  /** The prefix tree must be {@link PrefixTree#noisy}. */
  public NoisyEdsm(PrefixTree tree, Runs runs, Descents descents, Budget budget) {
    this.runs = runs;
    this.descents = descents;
    this.machine = new RedBlue(tree, budget);
    this.merging =
        new Edsm(
            machine,
            (int)
                Math.min(
                    MdlSearch.MOST_STATES,
                    FEW_STATES + runs.observations() / OBSERVATIONS_PER_STATE));
    this.own = new Bounds(tree);
  }

  @Override
  public List<Runnable> plan(Bounds bounds, long quota) {
    return finished ? List.of() : merging.plan(own, quota);
  }

  @Override
  public void report(Bounds bounds) {
    if (finished) {
      return;
    }
    merging.report(own);
    boolean hopeless =
        descents.convincing().filter(best -> machine.states() > OVERSIZE * best.size()).isPresent();
    finished = hopeless || !merging.isPromising();
    own.best().filter(quotient -> !hopeless).map(runs::states).ifPresent(descents::startFrom);
  }

  @Override
  public boolean isPromising() {
    return !finished;
  }
}
