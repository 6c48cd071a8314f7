package fsmith.active;

import fsmith.Inference;
import fsmith.Method;
import fsmith.Refinement;
import fsmith.Settings;
import fsmith.active.oracle.Answers;
import fsmith.active.stimulus.RandomStimulus;
import fsmith.check.RegisterSigns;
import fsmith.learn.Budget;
import fsmith.model.Confidence;
import fsmith.model.UnavailableException;
import fsmith.pipeline.Selector;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Conjectures from the passive learners, on the answers of a {@link Survey} and of failed tests.
 * After a failure there are more answers and more time, and the default learner and that of
 * circuits take turns.
 */
final class PassiveAttempts {
  /** The time for the first attempt, and what each failure adds. */
  private static final Duration ATTEMPT = Duration.ofSeconds(12);

  /** So many runs are added after a failure. */
  private static final int MORE_RUNS = 8;

  /** A larger machine of low confidence has memorised the answers, and is not worth a test. */
  private static final int MOST_DOUBTFUL_STATES = 24;

  private final Settings settings;
  private final Answers answers;
  private final RandomStimulus stimulus;
  private final Budget time;
  private Optional<Inference> rejected = Optional.empty();
  private Duration attempt = ATTEMPT;
  private boolean surveyed;
  private boolean registers;

  PassiveAttempts(Settings settings, Answers answers, RandomStimulus stimulus, Budget time) {
    this.settings = settings;
    this.answers = answers;
    this.stimulus = stimulus;
    this.time = time;
  }

  /** A conjecture that is worth a test. */
  Inference next() {
    if (!surveyed) {
      new Survey(answers, stimulus).run();
      surveyed = true;
      registers = showsData();
    }
    while (!time.isSpent()) {
      Settings own =
          registers && !settings.flat() ? settings.withMethod(Method.REGISTERS) : settings;
      Optional<Inference> found =
          learned(own.withTimeLimit(Collections.min(List.of(attempt, time.left()))));
      if (found.isPresent() && (settings.flat() || !isMemorised(found.get()))) {
        return found.get();
      }
      rejected = found.or(() -> rejected);
      attempt = attempt.plus(ATTEMPT);
      registers = !registers || showsData();
      for (int run = 0; run < MORE_RUNS; run++) {
        answers.play(stimulus.run(stimulus.profile(2, Survey.BRISK)));
        answers.restart();
      }
    }
    throw new Answers.Exhausted(Refinement.Ending.OUT_OF_TIME);
  }

  /** The latest conjecture that was not worth a test. */
  Optional<Inference> rejected() {
    return rejected;
  }

  /** The default learner's result on all answers, once no more can be asked. */
  Optional<Inference> last(Budget rest) {
    return learned(settings.withTimeLimit(rest.left()));
  }

  private boolean showsData() {
    return RegisterSigns.of(answers.examples()).bus().isPresent();
  }

  private static boolean isMemorised(Inference found) {
    return found.machine().size() > MOST_DOUBTFUL_STATES
        && found.confidence().filter(Confidence::isLow).isPresent();
  }

  private Optional<Inference> learned(Settings own) {
    try {
      return Optional.of(new Selector(own).infer(answers.examples()));
    } catch (UnavailableException none) {
      return Optional.empty();
    }
  }
}
