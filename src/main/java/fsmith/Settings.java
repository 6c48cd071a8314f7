package fsmith;

import java.time.Duration;

/**
 * How to learn.
 *
 * @param timeLimit a cap on inference, reading included
 * @param prove whether to spend all that time, if need be, on proving the machine minimal
 * @param moore whether traces give a Moore machine instead of a Mealy machine
 */
public record Settings(
    Method method, Duration timeLimit, boolean prove, boolean moore, Listener listener) {
  public static final Settings DEFAULT =
      new Settings(Method.AUTO, Duration.ofSeconds(10), false, false, Listener.SILENT);

  public Settings withMethod(Method other) {
    return new Settings(other, timeLimit, prove, moore, listener);
  }

  public Settings withTimeLimit(Duration other) {
    return new Settings(method, other, prove, moore, listener);
  }

  public Settings withProve(boolean other) {
    return new Settings(method, timeLimit, other, moore, listener);
  }

  public Settings withMoore(boolean other) {
    return new Settings(method, timeLimit, prove, other, listener);
  }

  public Settings withListener(Listener other) {
    return new Settings(method, timeLimit, prove, moore, other);
  }
}
