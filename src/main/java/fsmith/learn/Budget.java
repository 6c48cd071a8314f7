package fsmith.learn;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** The time that learning may take. Nothing else in a learner depends on a clock. */
public final class Budget {
  /** Unwinds a search from deep inside. The learner catches it and returns its best so far. */
  public static final class Spent extends RuntimeException {
    private Spent() {
      super(null, null, false, false);
    }
  }

  /** A longer limit would overflow a count of nanoseconds. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  /** What checking and writing a result take, for each step and each transition. */
  private static final long NANOS_PER_STEP = 200;

  private static final long NANOS_PER_TRANSITION = 5_000;

  /** The first transitions take three times as long, as the code is not yet compiled. */
  private static final long COLD_TRANSITIONS = 30_000;

  /** What finding the cause of low confidence takes, on at most so many steps. */
  private static final long NANOS_PER_JUDGED_STEP = 100_000;

  private static final long JUDGED_STEPS = 10_000;

  /** An overrun by so many nanoseconds is better than no result. */
  private static final long MOMENT = 1_000_000_000;

  private final long deadline;
  private final boolean isPart;
  private volatile boolean ended;
  // Shared by a budget and all its parts.
  private final AtomicBoolean cutOff;
  private long available = -1;
  private volatile long reserve;

  /** A budget that starts now. */
  public Budget(Duration limit) {
    this(limit, new AtomicBoolean(), false);
  }

  private Budget(Duration limit, AtomicBoolean cutOff, boolean isPart) {
    this.isPart = isPart;
    this.cutOff = cutOff;
    deadline = System.nanoTime() + (limit.compareTo(LONGEST) > 0 ? LONGEST : limit).toNanos();
  }

  public static Budget endless() {
    return new Budget(LONGEST);
  }

  /**
   * Ends the search early enough to check and write a result of some size. The search keeps a third
   * of its time, or all of it if the result would be far too late anyway, since a smaller machine
   * is then the quickest way to finish.
   */
  public void reserveFor(long steps, long transitions) {
    // A part leaves the checks of the steps to the whole.
    long checked = isPart ? 0 : steps;
    long nanos =
        nanosToFinish(checked, transitions)
            + NANOS_PER_JUDGED_STEP * Math.min(checked, JUDGED_STEPS);
    if (available < 0) {
      available = Math.max(0, deadline - System.nanoTime());
    }
    reserve = nanos / 4 > available ? 0 : Math.min(available / 3 * 2, nanos);
  }

  private static long nanosToFinish(long steps, long transitions) {
    return NANOS_PER_STEP * steps
        + NANOS_PER_TRANSITION * (transitions + 2 * Math.min(transitions, COLD_TRANSITIONS));
  }

  /**
   * Whether a machine that memorises so many steps, with a guessed transition beside each, takes a
   * moment to finish, or at most half of the time that is left.
   */
  public boolean affordsMemorising(long steps) {
    return nanosToFinish(steps, 2 * steps) <= Math.max(MOMENT, (deadline - System.nanoTime()) / 2);
  }

  /** A budget for a first stage, with this share of what is left. */
  public Budget part(double share) {
    return new Budget(Duration.ofNanos((long) (left().toNanos() * share)), cutOff, true);
  }

  /** The same, but with some time even if that is no longer left. */
  public Budget part(double share, Duration least) {
    return left().toNanos() * share < least.toNanos()
        ? new Budget(least, cutOff, true)
        : part(share);
  }

  public Duration left() {
    return Duration.ofNanos(deadline - System.nanoTime() - reserve);
  }

  /** Whether the time is up. Only work that would then stop may ask. */
  public boolean isSpent() {
    return isShorterThan(0);
  }

  /** Whether so many nanoseconds are not left. Only work that would then stop may ask. */
  public boolean isShorterThan(long nanos) {
    boolean shorter = deadline - System.nanoTime() - reserve <= nanos;
    if (shorter) {
      ended = true;
      cutOff.set(true);
    }
    return shorter;
  }

  /** Whether any work has stopped for lack of time in this very budget. */
  public boolean hasEnded() {
    return ended;
  }

  /** Whether any work has stopped for lack of time, in this budget or in a part of it. */
  public boolean wasCutOff() {
    return cutOff.get();
  }

  /** Throws {@link Spent} once the time is up. */
  public void check() {
    if (isSpent()) {
      throw new Spent();
    }
  }
}
