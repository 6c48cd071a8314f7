package fsmith;

import fsmith.check.Difference;
import fsmith.check.Guesses;
import fsmith.check.Replay;
import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.Description;
import fsmith.learn.Evidence;
import fsmith.learn.Outcome;
import fsmith.learn.Rivals;
import fsmith.learn.choi.ChoiLearner;
import fsmith.learn.exact.Clique;
import fsmith.model.Ambiguity;
import fsmith.model.Ambiguity.Cause;
import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Unseen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** From examples to an inference: learn, complete, replay, and see what else would fit. */
final class Learning {
  /** The share of the time in which noise is looked for. */
  private static final double DENOISING = 0.8;

  private static final int QUICK_ROUNDS = 10;

  private Learning() {}

  static Inference run(Settings settings, Examples given, Budget budget) {
    Examples observed = settings.timed(given);
    return conclude(settings, observed, learn(settings, observed, budget), budget);
  }

  static Inference conclude(Settings settings, Examples observed, Outcome outcome, Budget budget) {
    boolean anew = settings.unseen() != Unseen.PREDICT && settings.method() != Method.CHOI;
    Machine machine =
        Completion.of(
            anew ? Completion.withoutGuesses(outcome.machine()) : outcome.machine(),
            settings.unseen());
    Overruling kept =
        settings.noise() ? Overruling.by(machine, observed) : new Overruling(observed, List.of());
    List<Mismatch> mismatches = Replay.mismatches(machine, kept.examples());
    if (!mismatches.isEmpty() || outcome.lowerBound() > machine.size()) {
      throw new IllegalStateException("the learned machine fails its own check: " + mismatches);
    }

    Rivals rivals = outcome.rivals();
    List<Ambiguity> ambiguities = new ArrayList<>();
    first(settings, machine, rivals.others(), Cause.OTHER_MACHINE).ifPresent(ambiguities::add);
    first(settings, machine, rivals.resets(), Cause.RESET_STATE).ifPresent(ambiguities::add);
    if (!outcome.outOfTime()) {
      Guesses.difference(machine, machine, Cause.UNEXERCISED_ENTRY).ifPresent(ambiguities::add);
    }
    boolean unique =
        rivals.exhaustive()
            && ambiguities.isEmpty()
            && kept.overruled().isEmpty()
            && (machine.size() == 1 || (rivals.resets().isEmpty() && !Guesses.any(machine)));
    // A search that saw every machine of this size or less has also proven the size.
    int lowerBound = unique ? machine.size() : outcome.lowerBound();
    Grounds.Doubt doubt =
        unique
            ? Grounds.Doubt.NONE
            : Doubting.of(machine, kept.examples(), !settings.noise(), budget);
    Grounds grounds =
        new Grounds(
            outcome.objective(),
            Optional.of(settings.unseen()),
            kept.overruled(),
            doubt,
            List.of());
    return new Inference(
        machine,
        kept.examples(),
        lowerBound,
        outcome.outOfTime(),
        ambiguities,
        unique,
        grounds,
        List.of());
  }

  private static Outcome learn(Settings settings, Examples examples, Budget budget) {
    if (settings.method() == Method.CHOI) {
      requireResets(examples, "Choi's method");
      if (settings.noise()) {
        throw new BadInputException(
            "Choi's method keeps every observation", "leave out --noise or --learner choi");
      }
      return new ChoiLearner(settings.listener()::explain).learn(examples, budget);
    }
    if (!settings.method().searches()) {
      throw new BadInputException(
          "this command cannot use " + settings.method().option(), "leave it out");
    }
    // Outputs that never vary leave nothing to overrule.
    if (!settings.noise() || Description.bits(examples) == 0) {
      return new PartFirst((part, time) -> Portfolio.learn(settings, part, List.of(), time))
          .learn(examples, budget);
    }
    Denoising denoising = new Denoising(examples, budget.part(DENOISING));
    Machine denoised = denoising.shortest();
    Outcome outcome =
        Portfolio.learn(
            settings, Overruling.by(denoised, examples).examples(), List.of(denoised), budget);
    return new Outcome(
        outcome.machine(),
        outcome.lowerBound(),
        outcome.outOfTime() || denoising.wasHurried(),
        outcome.rivals(),
        outcome.objective());
  }

  /** How many states a clique shows to be needed, in a few milliseconds. */
  static int quickBound(Examples examples, Budget budget) {
    Evidence evidence = Evidence.of(examples);
    Bounds bounds = new Bounds(evidence);
    Rounds rounds = new Rounds(bounds);
    rounds.add(new Clique(evidence.tree(), budget));
    try {
      do {
        rounds.run();
      } while (rounds.isPromising() && rounds.age() < QUICK_ROUNDS * Rounds.QUOTA);
    } catch (Budget.Spent spent) {
      // The clique so far is a bound too.
    }
    return bounds.lower();
  }

  static void requireResets(Examples examples, String who) {
    if (!examples.isFromReset()) {
      throw new BadInputException(who + " needs traces from reset", "leave out --start unknown");
    }
  }

  private static Optional<Ambiguity> first(
      Settings settings, Machine machine, List<Machine> rivals, Cause cause) {
    return rivals.stream()
        .flatMap(
            rival ->
                Difference.between(machine, Completion.of(rival, settings.unseen()), cause)
                    .stream())
        .findFirst();
  }
}
