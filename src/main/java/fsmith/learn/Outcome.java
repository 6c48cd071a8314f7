package fsmith.learn;

import fsmith.check.HoldOut;
import fsmith.model.Circuit;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Objective;
import fsmith.model.Output;
import fsmith.model.State;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a learner found, before it is certified.
 *
 * @param machine leaves open, or marks as guessed, whatever the examples do not show
 * @param model the richer model that the machine stands for or came from, if any
 * @param lowerBound no machine with fewer states fits; absent if few states were not the aim
 * @param score of a forerunner of the machine, on examples that it was not fitted to; absent if the
 *     learner does not test itself
 * @param evidence present if the model is a circuit that was learned
 * @param shortfall says which outputs a circuit did not explain, if it explained others
 */
public record Outcome(
    Machine machine,
    Optional<Model> model,
    OptionalInt lowerBound,
    Rivals rivals,
    Objective objective,
    Optional<HoldOut.Score> score,
    List<String> remarks,
    Optional<CircuitEvidence> evidence,
    Optional<String> shortfall) {
  /** A machine of whose size nothing is claimed. */
  public static Outcome of(Machine machine) {
    return new Outcome(
        machine,
        Optional.empty(),
        OptionalInt.empty(),
        Rivals.UNKNOWN,
        Objective.STATES,
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  /** A circuit. Its machine has only the names of the control's states. */
  public static Outcome of(Circuit circuit) {
    Output free = Output.of(circuit.ports().outputs().free());
    List<State> states =
        circuit.control().states().stream()
            .map(state -> new State(state.code().name(), free, List.of()))
            .toList();
    return of(new Machine(Kind.MEALY, circuit.ports(), states)).withModel(circuit);
  }

  /** The result of a search for the fewest states. */
  public static Outcome bounded(Machine machine, int lowerBound) {
    return searched(machine, lowerBound, Rivals.UNKNOWN, Objective.STATES);
  }

  public static Outcome searched(
      Machine machine, int lowerBound, Rivals rivals, Objective objective) {
    return new Outcome(
        machine,
        Optional.empty(),
        OptionalInt.of(lowerBound),
        rivals,
        objective,
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  public Outcome withMachine(Machine other) {
    return new Outcome(
        other, model, lowerBound, rivals, objective, score, remarks, evidence, shortfall);
  }

  public Outcome withModel(Model richer) {
    return new Outcome(
        machine,
        Optional.of(richer),
        lowerBound,
        rivals,
        objective,
        score,
        remarks,
        evidence,
        shortfall);
  }

  public Outcome withRivals(Rivals other) {
    return new Outcome(
        machine, model, lowerBound, other, objective, score, remarks, evidence, shortfall);
  }

  public Outcome withScore(HoldOut.Score other) {
    return new Outcome(
        machine,
        model,
        lowerBound,
        rivals,
        objective,
        Optional.of(other),
        remarks,
        evidence,
        shortfall);
  }

  public Outcome withEvidence(CircuitEvidence own) {
    return new Outcome(
        machine, model, lowerBound, rivals, objective, score, remarks, Optional.of(own), shortfall);
  }

  public Outcome withShortfall(String own) {
    return new Outcome(
        machine, model, lowerBound, rivals, objective, score, remarks, evidence, Optional.of(own));
  }

  /** With some remarks before its own. */
  public Outcome withRemarks(List<String> more) {
    List<String> all = Stream.concat(more.stream(), remarks.stream()).toList();
    return new Outcome(
        machine, model, lowerBound, rivals, objective, score, all, evidence, shortfall);
  }
}
