package fsmith;

import fsmith.check.Difference;
import fsmith.check.Guesses;
import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.Rivals;
import fsmith.learn.choi.ChoiLearner;
import fsmith.model.Ambiguity;
import fsmith.model.Ambiguity.Cause;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** From examples to an inference: learn, complete, replay, and see what else would fit. */
final class Learning {
  private Learning() {}

  static Inference run(Settings settings, Examples given, Budget budget) {
    Kind kind = settings.moore() && given.kind() == Kind.MEALY ? Kind.MOORE : given.kind();
    Examples examples = new Examples(kind, given.ports(), given.traces());
    Learner learner =
        settings.method() == Method.CHOI
            ? new ChoiLearner(settings.listener()::explain)
            : new PartFirst((part, time) -> Portfolio.learn(settings, part, List.of(), time));
    Outcome outcome = learner.learn(examples, budget);
    Machine machine = Completion.of(outcome.machine());
    List<Mismatch> mismatches = Replay.mismatches(machine, examples);
    if (!mismatches.isEmpty() || outcome.lowerBound() > machine.size()) {
      throw new IllegalStateException("the learned machine fails its own check: " + mismatches);
    }

    Rivals rivals = outcome.rivals();
    List<Ambiguity> ambiguities = new ArrayList<>();
    first(machine, rivals.others(), Cause.OTHER_MACHINE).ifPresent(ambiguities::add);
    first(machine, rivals.resets(), Cause.RESET_STATE).ifPresent(ambiguities::add);
    if (!outcome.outOfTime()) {
      Guesses.difference(machine, machine, Cause.UNEXERCISED_ENTRY).ifPresent(ambiguities::add);
    }
    boolean unique =
        rivals.exhaustive()
            && ambiguities.isEmpty()
            && (machine.size() == 1 || (rivals.resets().isEmpty() && !Guesses.any(machine)));
    // A search that saw every machine of this size or less has also proven the size.
    int lowerBound = unique ? machine.size() : outcome.lowerBound();
    return new Inference(
        machine, examples, lowerBound, outcome.outOfTime(), ambiguities, unique, List.of());
  }

  private static Optional<Ambiguity> first(Machine machine, List<Machine> rivals, Cause cause) {
    return rivals.stream()
        .flatMap(rival -> Difference.between(machine, Completion.of(rival), cause).stream())
        .findFirst();
  }
}
