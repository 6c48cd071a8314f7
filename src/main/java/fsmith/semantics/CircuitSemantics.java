package fsmith.semantics;

import fsmith.Inference;
import fsmith.Prediction;
import fsmith.Verdict;
import fsmith.check.Fillings;
import fsmith.format.trace.TraceText;
import fsmith.hardware.Blueprint;
import fsmith.hardware.CircuitBlueprint;
import fsmith.learn.Budget;
import fsmith.learn.Outcome;
import fsmith.model.BadInputException;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Model;
import fsmith.model.Ports;
import fsmith.model.Trace;
import fsmith.rtl.Evaluator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A register-transfer circuit. It is run by its evaluator, and its machine is its states alone. */
record CircuitSemantics(Circuit circuit) implements Semantics {
  private static final int REGISTERS_LISTED = 24;

  @Override
  public Circuit on(Ports ports) {
    if (!ports.inputs().equals(circuit.ports().inputs())
        || !ports.outputs().equals(circuit.ports().outputs())) {
      throw new BadInputException(
          "a value is none of the circuit's symbols", "correct it; the circuit fixes the ports");
    }
    return circuit.plus(ports, List.of(), List.of());
  }

  @Override
  public Outcome outcome() {
    return Outcome.of(circuit);
  }

  @Override
  public Verdict check(Examples examples, Budget budget) {
    Circuit own = on(examples.ports());
    ThreadLocal<Evaluator> evaluators = ThreadLocal.withInitial(() -> new Evaluator(own));
    return Verdict.of(
        examples,
        examples.traces().parallelStream()
            .flatMap(trace -> mismatches(evaluators.get(), trace).stream())
            .toList());
  }

  /** One for each cycle, in the first filling of the free inputs that has any. */
  private static List<Mismatch> mismatches(Evaluator evaluator, Trace trace) {
    return Fillings.of(trace).stream()
        .map(evaluator::mismatches)
        .filter(some -> !some.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  @Override
  public Prediction predict(Ports ports, List<Cube> inputs, Budget budget) {
    Evaluator evaluator = new Evaluator(on(ports));
    List<Cube> outputs = new ArrayList<>();
    inputs.forEach(input -> outputs.add(evaluator.step(input)));
    return Prediction.of(TraceText.write(ports.outputs(), outputs));
  }

  @Override
  public Blueprint blueprint(Inference inference, Hardware options) {
    return inference
        .provenance()
        .search()
        .map(search -> new CircuitBlueprint(circuit, inference.examples(), search))
        .orElseGet(() -> new CircuitBlueprint(circuit, inference.examples()));
  }

  @Override
  public Model saved(Machine machine) {
    return circuit;
  }

  @Override
  public Optional<Unbounded> unbounded() {
    String parts =
        "%s, %s and %s"
            .formatted(
                count(circuit.control().states().size(), "control state", "control states"),
                count(circuit.registers().size(), "register", "registers"),
                count(circuit.memories().size(), "memory", "memories"));
    return Optional.of(new Unbounded("circuit", "circuit", parts));
  }

  @Override
  public List<String> parts() {
    List<String> lines = new ArrayList<>();
    for (Circuit.Register register :
        circuit.registers().stream().limit(REGISTERS_LISTED).toList()) {
      String remark = register.remark().isEmpty() ? "" : ": " + register.remark();
      lines.add(
          "register %s (%s)%s"
              .formatted(
                  register.signal().name(),
                  count(register.signal().width(), "bit", "bits"),
                  remark));
    }
    if (circuit.registers().size() > REGISTERS_LISTED) {
      lines.add("and " + (circuit.registers().size() - REGISTERS_LISTED) + " more registers");
    }
    for (Circuit.Memory memory : circuit.memories()) {
      lines.add(
          "memory %s: %s words of %s"
              .formatted(
                  memory.name(),
                  1 << memory.address().width(),
                  count(memory.data().width(), "bit", "bits")));
    }
    circuit.doubts().guesses().forEach(guess -> lines.add("guessed: " + guess));
    return lines;
  }

  @Override
  public Optional<Confidence> doubt() {
    return circuit.doubts().low();
  }

  private static String count(int number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  @Override
  public Machine finite() {
    throw new BadInputException(
        "a circuit with registers is no flat machine", "use it on its own, or with traces");
  }
}
