package fsmith.model;

import java.util.SortedMap;

/**
 * A weighted sum of counters and a constant, which must be 0, or at least 0.
 *
 * @param owner the counter that it defines, and without an instance of which it says nothing; or
 *     {@link Expression#UNCOUNTED}
 * @param weights for each counter in it
 * @param text as the user wrote it, for messages and comments
 */
public record Constraint(
    int owner, SortedMap<Integer, Long> weights, long constant, boolean equation, String text) {
  /** Whether it holds if the counters' weighted sum is this. */
  public boolean allows(long sum) {
    return equation ? sum + constant == 0 : sum + constant >= 0;
  }
}
