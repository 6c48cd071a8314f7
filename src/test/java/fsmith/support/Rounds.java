package fsmith.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.IntStream;

/** How many cases a property test tries. {@code make test ROUNDS=8} tries eight times as many. */
public final class Rounds {
  private static final int FACTOR = Integer.getInteger("rounds", 1);

  private Rounds() {}

  public static int of(int usual) {
    return FACTOR * usual;
  }

  /** Whether a costly check, which is usually made of one case in so many, is made of this one. */
  public static boolean includes(int place, int oneIn) {
    return place % Math.max(1, oneIn / FACTOR) == 0;
  }

  /** Skips a costly test, unless {@link #includes} holds. */
  public static void assume(int place, int oneIn) {
    assumeTrue(includes(place, oneIn), "it runs with more ROUNDS");
  }

  /** Skips one of the slowest tests, unless more rounds are asked for. */
  public static void assumeMore() {
    assume(1, 2);
  }

  /** One in so many of some cases. */
  public static <T> List<T> sample(List<T> cases, int oneIn) {
    return IntStream.range(0, cases.size())
        .filter(place -> includes(place, oneIn))
        .mapToObj(cases::get)
        .toList();
  }
}
