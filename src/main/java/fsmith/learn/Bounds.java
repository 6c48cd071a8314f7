package fsmith.learn;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the strategies of one search know together: the best folding, and how small one can be. */
public final class Bounds {
  private @Nullable Folding best;
  private int lower = 1;
  private final double bits;

  public Bounds(Evidence evidence) {
    bits = evidence.bits();
  }

  /**
   * Whether the best folding is so much shorter than its examples that it is hardly an accident.
   */
  public boolean isConvincing() {
    return isShorter(2);
  }

  /** Whether the best folding is shorter than its examples, and so has something right. */
  public boolean compresses() {
    return isShorter(1);
  }

  /** Whether the examples take so many times the bits of the best folding. */
  public boolean isShorter(double times) {
    return best != null && bits > times * Description.bits(best.states(), best.entries(), 2);
  }

  public Optional<Folding> best() {
    return Optional.ofNullable(best);
  }

  /** The size of the best folding, or {@link Integer#MAX_VALUE} while there is none. */
  public int upper() {
    return best == null ? Integer.MAX_VALUE : best.states();
  }

  public int lower() {
    return lower;
  }

  /** Whether the best folding is proven minimal. */
  public boolean areMet() {
    return lower >= upper();
  }

  /** Keeps a folding if it is smaller than the best so far. */
  public void offer(Folding folding) {
    best = folding.states() < upper() ? folding : best;
  }

  /** Keeps a folding that is known to be minimal. */
  public void settle(Folding minimal) {
    offer(minimal);
    require(minimal.states());
  }

  /** Records that at least this many states are needed. */
  public void require(int states) {
    lower = Math.max(lower, states);
  }
}
