package fsmith.semantics;

import fsmith.Inference;
import fsmith.Prediction;
import fsmith.Verdict;
import fsmith.hardware.Blueprint;
import fsmith.hardware.MachineBlueprint;
import fsmith.learn.Budget;
import fsmith.learn.Outcome;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Counting;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Library;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Network;
import fsmith.model.Ports;
import fsmith.model.Trace;
import fsmith.model.Unbiased;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The operations that differ between the kinds of model, apart from reading and writing them. */
public interface Semantics {
  static Semantics of(Model model) {
    if (model instanceof Machine machine) {
      return new MachineSemantics(machine);
    }
    if (model instanceof Library library) {
      return new LibrarySemantics(library);
    }
    if (model instanceof Circuit circuit) {
      return new CircuitSemantics(circuit);
    }
    if (model instanceof Counting counting) {
      return new CountingSemantics(counting);
    }
    return model instanceof Unbiased unbiased
        ? new UnbiasedSemantics(unbiased)
        : new NetworkSemantics((Network) model);
  }

  /** The model on ports that have other names for the clock and reset, or further symbols. */
  Model on(Ports ports);

  /** The machine that the model stands for, as it is stored. */
  Outcome outcome();

  /** The examples that are stored with the model, and that its machine gives. */
  default List<Trace> examples() {
    return List.of();
  }

  /** How the model fares on examples whose ports may have further symbols. */
  Verdict check(Examples examples, Budget budget);

  /** Its outputs on concrete inputs from reset, on ports that may have further symbols. */
  Prediction predict(Ports ports, List<Cube> inputs, Budget budget);

  /** What is built for an inference of this model. */
  default Blueprint blueprint(Inference inference, Hardware options) {
    List<Machine> machines =
        Stream.concat(Stream.of(inference.machine()), inference.provenance().equivalents().stream())
            .toList();
    return new MachineBlueprint(machines, inference.examples(), options);
  }

  /** What is saved for an inference of this model with that machine. */
  default Model saved(Machine machine) {
    return machine;
  }

  /**
   * A model that is no flat machine, and whose machine is only its shape.
   *
   * @param kind as JSON calls it
   * @param noun as messages call it
   * @param text its written form, or a summary of its parts
   */
  record Unbounded(String kind, String noun, String text) {}

  default Optional<Unbounded> unbounded() {
    return Optional.empty();
  }

  /** A line of the summary for each part of a model that is no flat machine. */
  default List<String> parts() {
    return List.of();
  }

  /** The low confidence that such a model was stored with, if any. */
  default Optional<Confidence> doubt() {
    return Optional.empty();
  }

  /** The machine that does all that the model does. */
  default Machine finite() {
    return outcome().machine();
  }

  /** Whether it takes only traces that start from reset. */
  default boolean needsResets() {
    return false;
  }
}
