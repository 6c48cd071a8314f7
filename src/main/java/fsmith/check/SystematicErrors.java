package fsmith.check;

import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Position;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The share of overruled outputs that are a machine's own fault. Noise strikes at random. A wrong
 * transition errs in bursts or in rare states, and a missing state after the same few steps.
 */
public final class SystematicErrors {
  /** Overruled outputs this close together are a burst. */
  private static final int BURST = 4;

  /** A count so many standard deviations above its expectation is no chance. */
  private static final int DEVIATIONS = 4;

  /** The most steps before an error that may predict it. */
  private static final int LONGEST_CONTEXT = 5;

  /** So many steps show what predicts errors. */
  private static final int MOST_STEPS = 100_000;

  private SystematicErrors() {}

  /** The largest share that any of the three signs shows. */
  public static double of(Machine machine, OutlierMask kept) {
    Examples examples = kept.examples();
    if (kept.overruled().isEmpty() || examples.kind() == Kind.ACCEPTOR) {
      return 0;
    }
    return Math.max(
        Math.max(inBursts(kept.overruled(), examples), afterSameSteps(kept)),
        inRareStates(machine, kept.overruled(), examples));
  }

  /** What would be gained by overruling the machine after steps where it is mostly wrong. */
  private static double afterSameSteps(OutlierMask kept) {
    Set<Position> places =
        kept.overruled().stream().map(Mismatch::where).collect(Collectors.toSet());
    // By the hash of an input and the steps before it: how often the machine is right, and wrong.
    List<Map<Long, int[]>> counts =
        Stream.<Map<Long, int[]>>generate(HashMap::new).limit(LONGEST_CONTEXT).toList();
    long steps = 0;
    for (Trace trace : kept.examples().traces()) {
      for (int cycle = 0; cycle < trace.length() && steps < MOST_STEPS; cycle++, steps++) {
        int verdict = places.contains(trace.where(cycle)) ? 1 : 0;
        long context = trace.step(cycle).input().hashCode();
        for (int back = 1; back <= Math.min(cycle, LONGEST_CONTEXT); back++) {
          context = 1_000_003 * context + trace.step(cycle - back).hashCode();
          counts.get(back - 1).computeIfAbsent(context, _ -> new int[2])[verdict]++;
        }
      }
    }
    double most = 0;
    for (Map<Long, int[]> own : counts) {
      most =
          Math.max(
              most,
              own.values().stream()
                  .mapToDouble(count -> beyondChance(count[1], (count[0] + count[1]) / 2.0, 0.5))
                  .sum());
    }
    return 2 * most / steps;
  }

  /** For each state, the number of some steps that are taken in it. */
  public static int[] visits(Machine machine, Examples examples, Predicate<Position> counted) {
    int[] visits = new int[machine.size()];
    for (Trace trace : examples.traces()) {
      int state = Replay.start(machine, trace);
      for (int cycle = 0; cycle < trace.length() && state != Transition.OPEN; cycle++) {
        visits[state] += counted.test(trace.where(cycle)) ? 1 : 0;
        state = machine.next(state, trace.step(cycle).input().filled('0'));
      }
    }
    return visits;
  }

  /**
   * The share of outputs that were overruled in the rarest states, beyond the rate of the other
   * states and beyond chance. Noise strikes all states alike.
   */
  static double inRareStates(Machine machine, List<Mismatch> overruled, Examples examples) {
    Set<Position> places = overruled.stream().map(Mismatch::where).collect(Collectors.toSet());
    int[] visits = visits(machine, examples, where -> true);
    int[] wrong = visits(machine, examples, places::contains);
    long steps = examples.steps();
    long rare = 0;
    long rareWrong = 0;
    double most = 0;
    for (int state :
        IntStream.range(0, visits.length)
            .boxed()
            .sorted(Comparator.comparingInt(each -> visits[each]))
            .toList()) {
      rare += visits[state];
      rareWrong += wrong[state];
      if (2 * rare <= steps) {
        double expected = (double) (overruled.size() - rareWrong) / (steps - rare) * rare;
        most = Math.max(most, beyondChance(rareWrong, expected, (double) steps / (steps - rare)));
      }
    }
    return most / steps;
  }

  /** By how much a count exceeds its expectation, or 0 if chance explains that. */
  private static double beyondChance(long count, double expected, double spread) {
    return count - expected > DEVIATIONS * Math.sqrt(spread * expected + 1) ? count - expected : 0;
  }

  /**
   * The share of outputs that were overruled because the machine is wrong, and not as noise. The
   * rate of noise is that after some right outputs, and the rest is the machine's, if chance does
   * not explain it.
   */
  public static double inBursts(List<Mismatch> overruled, Examples examples) {
    long shadowed = 0;
    long following = 0;
    for (int place = 1; place < overruled.size(); place++) {
      int gap = overruled.get(place).cycle() - overruled.get(place - 1).cycle();
      following += gap > 0 && gap <= BURST ? 1 : 0;
      shadowed += gap > 0 ? Math.min(gap, BURST) : BURST;
    }
    if (examples.kind() == Kind.ACCEPTOR || shadowed == 0) {
      return 0;
    }
    double noise =
        (double) (overruled.size() - following) / Math.max(1, examples.steps() - shadowed);
    return beyondChance(following, noise * shadowed, 1) / examples.steps();
  }
}
