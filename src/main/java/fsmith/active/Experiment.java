package fsmith.active;

import fsmith.Inference;
import fsmith.Inquiry;
import fsmith.Method;
import fsmith.Oracle;
import fsmith.Refinement;
import fsmith.Refinement.Ending;
import fsmith.Settings;
import fsmith.active.flat.Explorer;
import fsmith.active.oracle.AnswerFile;
import fsmith.active.oracle.Answers;
import fsmith.active.stimulus.RandomStimulus;
import fsmith.check.ProductSearch;
import fsmith.learn.Budget;
import fsmith.model.Ambiguity;
import fsmith.model.Bus;
import fsmith.model.Confidence;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.UnavailableException;
import fsmith.model.VerilogModule;
import fsmith.pipeline.Certifier;
import fsmith.pipeline.Selector;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Learns from an oracle. Where the inputs are few, the {@link Explorer} conjectures. Where they are
 * many or the machine grows large, the default passive learner does, which may find a circuit. Each
 * conjecture is tested, and at last proven against a module's source, until none fails.
 */
final class Experiment {
  /** The share of the time for questions. The rest is for the result. */
  private static final double ASKING = 0.92;

  /** On bits, a machine with more states or entries is likely to be a circuit. */
  private static final int MOST_STATES = 24;

  private static final int MOST_ENTRIES = 200;

  /** The limit where only a flat machine will do. */
  private static final int MOST_FLAT_STATES = 100;

  /** A longer counterexample than this is likely to come from a timer. */
  private static final int LONG_RUN = 150;

  /** A smaller budget is too little for a passive learner, so the explorer has it all. */
  private static final long PASSIVE_LINES = 100_000;

  /** The time for certifying a conjecture of the explorer. */
  private static final Duration CERTIFYING = Duration.ofSeconds(12);

  /** The time for a proof before the slow tests, and after them. */
  private static final Duration QUICK_PROOF = Duration.ofSeconds(4);

  private static final Duration PROOF = Duration.ofSeconds(15);

  /** Rivals with one state more are ruled out for so small a machine, in so many questions. */
  private static final int FEW_STATES = 8;

  private static final int RIVAL_QUESTIONS = 30;

  private final Settings settings;
  private final SourceCheck source;
  private final PassiveAttempts passive;
  private final Budget time;
  private final Budget asking;
  private final Answers answers;
  private final RandomStimulus stimulus;
  private final SplittableRandom random;
  private @Nullable Explorer explorer;
  private @Nullable Inference conjecture;
  private @Nullable Tester tester;
  private int counterexamples;

  private Experiment(
      Settings settings,
      Inquiry inquiry,
      Optional<VerilogModule> source,
      Budget time,
      Answers answers,
      Budget asking) {
    this.settings = settings;
    this.source = new SourceCheck(source, asking);
    this.time = time;
    this.asking = asking;
    this.answers = answers;
    random = new SplittableRandom(inquiry.seed() + answers.examples().steps());
    stimulus = new RandomStimulus(answers.ports().inputs(), random.nextLong());
    passive = new PassiveAttempts(settings, answers, stimulus, asking);
    boolean explored =
        settings.method() != Method.REGISTERS
            && !answers.resetsSlowly()
            && Explorer.suits(answers.ports().inputs());
    explorer = explored ? new Explorer(answers, random.nextLong()) : null;
  }

  static Refinement run(
      Settings settings,
      Inquiry inquiry,
      AnswerFile file,
      Oracle oracle,
      Optional<VerilogModule> source,
      Budget time) {
    Budget asking = time.part(ASKING);
    try (Answers answers = new Answers(file, oracle, inquiry, asking)) {
      Experiment experiment = new Experiment(settings, inquiry, source, time, answers, asking);
      answers.report(lines -> settings.listener().asked(lines, experiment.states()));
      return experiment.result(experiment.ask(), file.path());
    }
  }

  private int states() {
    return explorer != null
        ? explorer.states()
        : conjecture == null ? 0 : conjecture.machine().size();
  }

  private Ending ask() {
    try {
      if (source.exists()) {
        answers.confirm();
      }
      while (true) {
        Inference next = conjectureAnew();
        conjecture = next;
        Tester test = new Tester(answers, stimulus, next, explorer == null, random);
        tester = test;
        Optional<Ending> ending = tried(next, test);
        if (ending.isPresent()) {
          return ending.get();
        }
        counterexamples += test.failures;
        tester = null;
      }
    } catch (Answers.Exhausted exhausted) {
      return exhausted.ending();
    }
  }

  private Inference conjectureAnew() {
    int most = mostStates();
    boolean timed =
        most <= MOST_STATES
            && counterexamples > 0
            && answers.tree().runs().getLast().steps().size() > LONG_RUN;
    if (explorer != null && !timed && explorer.explore(most)) {
      return certified(explorer.machine(), asking);
    }
    explorer = null;
    return passive.next();
  }

  private int mostStates() {
    Bus inputs = answers.ports().inputs();
    boolean symbols =
        inputs.width() > 0
            && inputs.ports().stream().allMatch(port -> port.type() == Port.Type.SYMBOLS);
    return symbols || answers.left() < PASSIVE_LINES
        ? Integer.MAX_VALUE
        : settings.flat()
            ? MOST_FLAT_STATES
            : Math.min(MOST_STATES, MOST_ENTRIES >> inputs.width());
  }

  private Inference certified(Machine machine, Budget budget) {
    return new Selector(settings.withTimeLimit(Collections.min(List.of(CERTIFYING, budget.left()))))
        .conjectured(machine, answers.examples());
  }

  /** How the questions end, unless the conjecture fails. */
  private Optional<Ending> tried(Inference next, Tester test) {
    if ((explorer == null && !test.passesBrisk())
        || (!answers.resetsSlowly() && !test.passesWalks())) {
      return Optional.empty();
    }
    // A proof that succeeds at once is quicker than slow runs, and those are quicker at timers.
    boolean still = ExperimentConfidence.constant(next.examples()).isPresent();
    if ((!still && !source.passes(next, test, QUICK_PROOF))
        || (source.proof().isEmpty() && !(test.passesSlow() && source.passes(next, test, PROOF)))) {
      return Optional.empty();
    }
    return next.model() instanceof Machine machine
            && machine.size() <= FEW_STATES
            && explorer != null
        ? settled(machine, test)
        : Optional.of(Ending.NO_RIVAL_FOUND);
  }

  private Optional<Ending> settled(Machine machine, Tester test) {
    for (int count = 0; count < RIVAL_QUESTIONS; count++) {
      RivalQuestions rivals =
          new RivalQuestions(Objects.requireNonNull(conjecture), false, settings.unseen(), asking);
      Optional<Ambiguity> doubt = rivals.shortest();
      if (doubt.isEmpty()) {
        return Optional.of(rivals.isSettled() ? Ending.SETTLED : Ending.NO_RIVAL_FOUND);
      }
      if (!test.passes(doubt.get().witness())) {
        return Optional.empty();
      }
      answers.play(doubt.get().witness());
      answers.restart();
      Inference again = certified(machine, asking);
      // A search may give another machine than the one that was tested.
      if (ProductSearch.difference(machine, again.machine(), Ambiguity.Cause.OTHER_MACHINE)
          .isPresent()) {
        break;
      }
      conjecture = again;
    }
    return Optional.of(Ending.NO_RIVAL_FOUND);
  }

  private Refinement result(Ending ending, Path file) {
    boolean finished = ending == Ending.SETTLED || ending == Ending.NO_RIVAL_FOUND;
    Tester test = tester;
    source.obstacle().filter(_ -> finished).ifPresent(settings.listener()::note);
    boolean stands =
        test != null
            && test.failures == 0
            && (answers.run().isEmpty() || test.firstMismatch(answers.run()).isEmpty());
    long tested = test != null && stands ? test.tested : 0;
    answers.restart();
    Examples all = answers.examples();
    if (all.traces().isEmpty()) {
      throw new UnavailableException(
          "the oracle has not answered anything", "raise --budget or --time-limit");
    }
    Optional<Inference> current =
        Optional.ofNullable(conjecture).filter(_ -> stands).or(() -> fitted(ending));
    Inference last =
        current.or(() -> Optional.ofNullable(conjecture)).or(passive::rejected).orElse(null);
    if (last == null) {
      throw new UnavailableException(
          "no model for the answers was found within the time limit",
          "they are in " + file + "; raise --time-limit, and run it again to go on");
    }
    Confidence confidence;
    if (current.isEmpty()) {
      confidence = ExperimentConfidence.refuted(all);
    } else if (finished) {
      boolean outside = source.isRefuted() && !answers.resetsSlowly();
      confidence =
          outside ? ExperimentConfidence.outside(all) : ExperimentConfidence.passed(all, tested);
    } else if (explorer != null) {
      confidence =
          ExperimentConfidence.cutOff(
              all, tested + (stands || test == null ? explorer.streak() : 0));
    } else {
      // A passive learner has tested itself on held-out answers.
      confidence = last.confidence().orElseThrow();
    }
    return new Refinement(
        Certifier.questioned(
            last, Optional.of(ExperimentConfidence.constant(all).orElse(confidence)), tested > 0),
        ending,
        answers.kept() - counterexamples,
        counterexamples,
        file,
        answers.lines(),
        tested,
        source.proof().filter(_ -> stands));
  }

  /** A model for all answers, once no more can be asked, if there is time for one. */
  private Optional<Inference> fitted(Ending ending) {
    if (explorer != null) {
      return Optional.of(certified(explorer.best(), time));
    }
    boolean hasEarlier = conjecture != null || passive.rejected().isPresent();
    return hasEarlier && ending == Ending.OUT_OF_TIME ? Optional.empty() : passive.last(time);
  }
}
