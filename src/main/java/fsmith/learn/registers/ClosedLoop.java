package fsmith.learn.registers;

import fsmith.check.Fillings;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.Outcome;
import fsmith.learn.registers.lower.CircuitBuilder;
import fsmith.learn.registers.signal.Recording;
import fsmith.model.Circuit;
import fsmith.model.Examples;
import fsmith.model.Trace;
import fsmith.rtl.Evaluator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the circuit of an exact hypothesis, and makes sure that it fits when it runs on its own
 * outputs.
 */
record ClosedLoop(Examples examples, TrainingSplit split) {
  /**
   * With more steps than this, the replay is left to the certifier unless some values are unknown.
   */
  private static final int REPLAYED = 2_000_000;

  /** The circuit with a reset state: that of the examples if they have one, and else a guess. */
  Optional<Outcome> outcome(Hypothesis found, CircuitEvidence evidence) {
    Optional<Hypothesis> exact =
        split.openings().isEmpty()
            ? Optional.of(found)
            : Home.fromStart(found).filter(_ -> examples.isFromReset());
    if (exact.isPresent()) {
      return fitting(exact.get(), evidence, List.of());
    } else if (examples.isFromReset() && !examples.ports().powerUp()) {
      StaleOutputs stale = new StaleOutputs(examples);
      return fitting(
          found,
          evidence.on(stale.masked(), (double) split.openings().count() / examples.steps()),
          List.of(
              "reset clears "
                  + String.join(", ", stale.names())
                  + "; in the examples it does not, and those values are not replayed"));
    }
    return fitting(
        Home.of(found, examples.ports(), split.traces()),
        evidence.on(
            examples.with(examples.traces().stream().map(Trace::fromUnknownState).toList()), 0),
        List.of(
            "the reset state is one that the capture passes through; the capture's opening only"
                + " brings the circuit into step, and is not replayed"));
  }

  private Optional<Outcome> fitting(
      Hypothesis found, CircuitEvidence evidence, List<String> guesses) {
    Circuit circuit = CircuitBuilder.withGuesses(found, examples.ports());
    List<String> all =
        Stream.concat(circuit.doubts().guesses().stream(), guesses.stream()).toList();
    return Optional.of(
            Outcome.of(circuit.with(new Circuit.Doubts(Optional.empty(), all)))
                .withEvidence(evidence))
        .filter(_ -> fits(circuit, evidence.replayed().orElse(examples)));
  }

  /** A list that reads an output which the examples leave unknown may fail in the closed loop. */
  private boolean fits(Circuit circuit, Examples replayed) {
    Recording recording = split.recording();
    boolean known =
        split.openings().isEmpty()
            && recording.outputs().stream()
                .allMatch(pin -> recording.known(pin).count() == recording.length())
            && Set.copyOf(split.traces()).containsAll(examples.traces());
    return (known && examples.steps() > REPLAYED)
        || replayed.traces().parallelStream()
            .flatMap(trace -> Fillings.of(trace).stream())
            .allMatch(trace -> new Evaluator(circuit).mismatches(trace).isEmpty());
  }
}
