package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Hold-out validation: splits examples into a part to learn from and a part to test on.
 *
 * <p>Of many traces, whole ones are held out, and of few the end of each. A step is a test only if
 * no training trace has the same steps up to it. The split does not depend on the traces' order.
 */
public final class HoldOut {
  /** One in so many steps is held out. More would sharpen the test, and starve the learner. */
  private static final int ONE_IN = 10;

  /** With fewer observations than this, a tenth is too few to tell anything. */
  private static final int FEW = 2_000;

  private static final int ONE_IN_FEW = 4;

  /** No more are held out than this, as merging needs every word that it can get. */
  private static final int MOST_WORDS = 2_000;

  private static final int MOST_STEPS = 200_000;

  /**
   * How a machine did on the held-out observations.
   *
   * @param failures in how many traces it was wrong
   * @param telling how many of the observations differ from the commonest output
   * @param applies whether the result is the machine that was tested, or much like it
   */
  public record Score(long tested, long wrong, int failures, long telling, boolean applies) {
    public static final Score NONE = new Score(0, 0, 0, 0, false);

    public Score applyingIf(boolean condition) {
      return new Score(tested, wrong, failures, telling, condition);
    }

    public double error() {
      return tested == 0 ? 0 : (double) wrong / tested;
    }
  }

  /** A trace, how many of its steps are for training, and the first step that is a test. */
  public record Part(Trace trace, int trained, int testedFrom) {}

  private final Examples training;
  private final List<Part> parts;
  private final Map<Cube, Integer> outputs = new HashMap<>();

  public HoldOut(Examples examples) {
    parts = parts(examples, examples.kind() == Kind.ACCEPTOR ? MOST_WORDS : MOST_STEPS);
    List<Trace> kept = new ArrayList<>();
    for (Part part : parts) {
      Trace trace = part.trace;
      if (part.trained > 0) {
        kept.add(part.trained < trace.length() ? trace.opening(part.trained) : trace);
      }
      for (int cycle = part.testedFrom; cycle < trace.length(); cycle++) {
        if (!trace.step(cycle).output().isFree()) {
          outputs.merge(trace.step(cycle).output(), 1, Integer::sum);
        }
      }
    }
    training = examples.with(kept);
  }

  /** The split with no limit on what is held out, as the events of a long timer are few. */
  public static List<Part> parts(Examples examples) {
    return parts(examples, Integer.MAX_VALUE);
  }

  private static List<Part> parts(Examples examples, int most) {
    List<Trace> traces = new ArrayList<>(examples.traces());
    traces.sort(Trace.BY_CONTENT);
    int[] cuts = cuts(examples, traces, most);
    return IntStream.range(0, cuts.length)
        .mapToObj(
            place -> new Part(traces.get(place), cuts[place], testedFrom(traces, cuts, place)))
        .toList();
  }

  /** For each trace, how many of its steps are for training. */
  private static int[] cuts(Examples examples, List<Trace> traces, int most) {
    long steps = examples.steps();
    long observations = examples.observations();
    int oneIn = observations < FEW ? ONE_IN_FEW : (int) Math.max(ONE_IN, observations / most);
    int longest = traces.stream().mapToInt(Trace::length).max().orElse(0);
    boolean whole = examples.kind() == Kind.ACCEPTOR || 4L * oneIn * longest <= steps;
    int[] cuts = new int[traces.size()];
    for (int place = 0; place < cuts.length; place++) {
      int length = traces.get(place).length();
      cuts[place] = length - (!whole ? length / oneIn : place % oneIn == oneIn / 2 ? length : 0);
    }
    return cuts;
  }

  /** The traces are sorted, so the one that shares the most steps with a trace is next to it. */
  private static int testedFrom(List<Trace> traces, int[] cuts, int place) {
    Trace trace = traces.get(place);
    int from = cuts[place];
    if (from == trace.length()) {
      return from;
    }
    if (place > 0) {
      from = Math.max(from, Math.min(cuts[place - 1], shared(trace, traces.get(place - 1))));
    }
    if (place + 1 < cuts.length) {
      // What the next trace has too is either trained on or tested there.
      from = Math.max(from, shared(trace, traces.get(place + 1)));
    }
    return from;
  }

  private static int shared(Trace one, Trace other) {
    int most = Math.min(one.length(), other.length());
    int cycle = 0;
    while (cycle < most && one.step(cycle).equals(other.step(cycle))) {
      cycle = one.sameUntil(other, cycle);
    }
    return cycle;
  }

  /** The examples to learn from. */
  public Examples training() {
    return training;
  }

  /** How many observations are held out. */
  public long size() {
    return outputs.values().stream().mapToLong(count -> count).sum();
  }

  /** Tests a complete machine that was learned from {@link #training} alone. */
  public Score score(Machine machine) {
    long wrong = 0;
    int failures = 0;
    for (Part tail : parts.stream().filter(part -> part.trained < part.trace.length()).toList()) {
      long own =
          Replay.mismatches(machine, tail.trace).stream()
              .filter(mismatch -> mismatch.cycle() >= tail.testedFrom)
              .count();
      wrong += own;
      failures += own > 0 ? 1 : 0;
    }
    return new Score(
        size(), wrong, failures, size() - outputs.values().stream().reduce(0, Math::max), true);
  }
}
