package fsmith.learn;

/** What the strategies of one search know together: the best folding, and how small one can be. */
public final class Bounds {
  private Folding best;
  private int lower = 1;

  public Bounds(Folding first) {
    best = first;
  }

  public Folding best() {
    return best;
  }

  public int upper() {
    return best.states();
  }

  public int lower() {
    return lower;
  }

  /** Keeps a folding if it is smaller than the best so far. */
  public void offer(Folding folding) {
    best = folding.states() < upper() ? folding : best;
  }

  /** Records that at least this many states are needed. */
  public void require(int states) {
    lower = Math.max(lower, states);
  }
}
