package fsmith;

import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Learns huge examples from a part of them, since a machine is usually fixed long before they end.
 * Traces that the result does not cover join the part, until none is left. A lower bound for the
 * part holds for the whole. The part is chosen by content, so the order of the traces does not
 * matter.
 */
final class PartFirst implements Learner {
  private static final long HUGE_STEPS = 1_200_000;
  private static final int FIRST_STEPS = 400_000;
  private static final int ROUNDS = 5;

  private final Learner learner;

  PartFirst(Learner learner) {
    this.learner = learner;
  }

  @Override
  public Outcome learn(Examples examples, Budget budget) {
    // A labelled word says one bit, however long it is, so no part of the words is enough.
    if (examples.steps() <= HUGE_STEPS || examples.kind() == Kind.ACCEPTOR) {
      return learner.learn(examples, budget);
    }
    Map<Trace, Long> hashes = new HashMap<>();
    examples.traces().forEach(trace -> hashes.put(trace, hash(trace)));
    List<Trace> uncovered = new ArrayList<>(examples.traces());
    uncovered.sort(Comparator.comparing(hashes::get));
    List<Trace> part = new ArrayList<>();
    for (int round = 0, steps = FIRST_STEPS;
        round < ROUNDS && !budget.isSpent();
        round++, steps *= 2) {
      int room = steps;
      for (int place = 0; place < uncovered.size() && room > 0; place++) {
        Trace trace = uncovered.get(place);
        part.add(trace.opening(room));
        room -= trace.length();
      }
      Outcome outcome = learner.learn(examples.with(part), budget);
      uncovered =
          examples.traces().stream()
              .filter(trace -> !Replay.holds(outcome.machine(), trace))
              .sorted(Comparator.comparing(hashes::get))
              .toList();
      if (uncovered.isEmpty()) {
        return outcome.within(
            rival -> examples.traces().stream().allMatch(t -> Replay.holds(rival, t)));
      }
    }
    return learner.learn(examples, budget);
  }

  private static long hash(Trace trace) {
    long hash = 0;
    for (int cycle = 0; cycle < trace.length(); cycle++) {
      Step step = trace.step(cycle);
      hash =
          (hash ^ (hash >>> 31)) * 0x9E3779B97F4A7C15L
              + 31L * step.input().hashCode()
              + step.output().hashCode();
    }
    return hash;
  }
}
