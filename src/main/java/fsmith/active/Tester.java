package fsmith.active;

import fsmith.Inference;
import fsmith.active.oracle.Answers;
import fsmith.active.stimulus.RandomStimulus;
import fsmith.active.stimulus.RandomStimulus.Profile;
import fsmith.check.RandomWalkSuite;
import fsmith.learn.Budget;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Mismatch;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.semantics.Semantics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/**
 * Tests a conjecture against the oracle. A run that it fails joins the answers, and one that it
 * passes is only counted. For a passive learner, a failure is followed by more runs of its kind, as
 * one occasion is too little to learn from.
 */
final class Tester {
  /** The cycles of brisk runs and of slow runs in a test. */
  private static final int BRISK_CYCLES = 60_000;

  private static final int SLOW_CYCLES = 500_000;

  /** The longest span of an input, however large a constant of the conjecture is. */
  private static final int LONGEST = 250_000;

  /** A machine with more transitions is tested by random runs alone. */
  private static final int MOST_TRANSITIONS = 10_000;

  /** So many failures are sought for a passive learner, in at most so many cycles. */
  private static final int FAILURES = 10;

  private static final int FOLLOWING_CYCLES = 200_000;

  private final Answers answers;
  private final RandomStimulus stimulus;
  private final Inference conjecture;
  private final boolean passive;
  private final SplittableRandom random;
  long tested;
  int failures;

  Tester(
      Answers answers,
      RandomStimulus stimulus,
      Inference conjecture,
      boolean passive,
      SplittableRandom random) {
    this.answers = answers;
    this.stimulus = stimulus;
    this.conjecture = conjecture;
    this.passive = passive;
    this.random = random;
    answers.restart();
    stimulus.aimAt(conjecture.model());
  }

  /** Takes each transition of a flat machine and goes on at random. */
  boolean passesWalks() {
    if (conjecture.model() instanceof Circuit
        || conjecture.machine().transitions().size() > MOST_TRANSITIONS) {
      return true;
    }
    List<List<Cube>> walks =
        new ArrayList<>(RandomWalkSuite.tests(conjecture.machine(), random.nextLong()));
    Collections.shuffle(walks, random);
    return walks.stream().allMatch(this::passes);
  }

  boolean passesBrisk() {
    return passes(2, Survey.BRISK, BRISK_CYCLES);
  }

  /** Holds inputs for long, and for longer than any count of the conjecture. */
  boolean passesSlow() {
    int farthest = stimulus.farthest(LONGEST);
    return (farthest < Survey.BRISK / 2
            || passes(farthest, 3 * farthest, Math.max(SLOW_CYCLES, 40L * farthest)))
        && passes(Survey.BRISK, Survey.SLOW, SLOW_CYCLES);
  }

  private boolean passes(int least, int most, long cycles) {
    for (long end = tested + cycles; tested < end; ) {
      // Each third run is of the slowest, which reach the most.
      Profile profile =
          stimulus.profile(random.nextInt(3) == 0 ? Math.max(least, most / 2) : least, most);
      if (!passesOnce(stimulus.run(profile))) {
        follow(profile);
        return false;
      }
    }
    return true;
  }

  /** Whether it predicts one run. */
  boolean passes(List<Cube> inputs) {
    boolean passed = passesOnce(inputs);
    if (!passed) {
      follow(stimulus.spliced());
    }
    return passed;
  }

  private void follow(Profile failed) {
    for (long cycles = 0;
        passive
            && failures < FAILURES
            && cycles < Math.max(FOLLOWING_CYCLES, 8L * failed.cycles()); ) {
      Profile profile =
          switch (random.nextInt(4)) {
            case 0 -> stimulus.spliced();
            case 1 -> new Profile(failed.scale(), random.nextLong(), failed.spliced());
            default -> failed;
          };
      passesOnce(stimulus.run(profile));
      cycles += profile.cycles();
    }
  }

  private boolean passesOnce(List<Cube> inputs) {
    answers.play(inputs);
    OptionalInt wrong = firstMismatch(answers.run());
    if (wrong.isEmpty()) {
      tested += inputs.size();
      answers.discard();
      return true;
    }
    failures++;
    stimulus.remember(answers.run(), wrong.getAsInt());
    answers.keep(passive ? inputs.size() : wrong.getAsInt() + 1);
    return false;
  }

  /** An output with a new symbol is a surprise somewhere in the run. */
  OptionalInt firstMismatch(List<Step> run) {
    Examples own = conjecture.examples();
    if (!own.ports().equals(answers.ports())) {
      return OptionalInt.of(run.size() - 1);
    }
    Examples one = new Examples(Kind.MEALY, own.ports(), List.of(Trace.of("test", 1, run)));
    return Semantics.of(conjecture.model()).check(one, Budget.endless()).mismatches().stream()
        .mapToInt(Mismatch::cycle)
        .min();
  }
}
