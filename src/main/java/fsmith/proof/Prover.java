package fsmith.proof;

import fsmith.format.trace.TraceText;
import fsmith.hardware.Harness;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Connections;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import fsmith.model.Proof;
import fsmith.model.Proof.Counterexample;
import fsmith.model.UnavailableException;
import fsmith.model.VerilogModule;
import fsmith.tools.Netlist;
import fsmith.tools.UserModule;
import fsmith.tools.UserModule.Cycle;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Sequential equivalence checking: proves that a Verilog module does all that a model defines, from
 * reset. The module must pass model checking as synthesis reads it, then the model's tests in
 * simulation, and then model checking as a simulator reads it, where that is another text. The time
 * is exponential in the registers at worst, so a deadline ends it.
 */
public final class Prover {
  private final Reference model;
  private final UserModule circuit;
  private final Connections connections;
  private final boolean registered;
  private final Instant deadline;
  private final ConformanceTest testbench;
  private final List<String> open = new ArrayList<>();
  private long simulatedCycles;

  private Prover(Reference model, UserModule circuit, Hardware options, Instant deadline) {
    this.model = model;
    this.circuit = circuit;
    this.connections = Harness.attach(circuit, model.ports(), options);
    this.registered = options.has(Hardware.Feature.REGISTERED);
    this.deadline = deadline;
    this.testbench = new ConformanceTest(model, !connections.enable().isEmpty(), registered);
  }

  /**
   * Proves or refutes a module.
   *
   * @throws UnavailableException if neither could be done within the limit
   */
  public static Proof prove(Machine given, VerilogModule module, Hardware options, Duration limit) {
    Machine machine = given.reachable();
    if (machine.transitions().stream().allMatch(each -> each.output().value().isFree())
        && machine.states().stream().allMatch(each -> each.output().value().isFree())) {
      throw new BadInputException(
          "the model defines no output after reset, so any module would pass",
          "give a model with outputs");
    }
    return prove(new MachineReference(machine), module, options, limit);
  }

  /** The same for a circuit with registers. */
  public static Proof prove(Circuit model, VerilogModule module, Hardware options, Duration limit) {
    return prove(new CircuitReference(model), module, options, limit);
  }

  private static Proof prove(
      Reference model, VerilogModule module, Hardware options, Duration limit) {
    Instant deadline = Instant.now().plus(limit);
    try (UserModule circuit = new UserModule(module, deadline)) {
      return new Prover(model, circuit, options, deadline).run();
    }
  }

  private Proof run() {
    listOpen();
    Miter miter = miter(circuit.asSynthesised());
    Optional<Counterexample> failure =
        miter
            .counterexample(deadline)
            .map(stimuli -> replayed(stimuli, miter))
            .or(this::simulate)
            .or(this::checkSimulatorsText);
    if (failure.isEmpty() && !miter.failsIfInverted(testbench.stimuli())) {
      throw Drivers.refusal(
          "the same check passes the module with its outputs inverted",
          "give a model that defines an output sooner after reset");
    }
    if (failure.isEmpty() && !miter.latches().isEmpty()) {
      open.add(
          "what these latches hold, which no output needs: " + String.join(", ", miter.latches()));
    }
    return new Proof(failure, connections, List.copyOf(open), simulatedCycles);
  }

  private void listOpen() {
    open.add("outputs during reset" + (registered ? " and in the cycle after it" : ""));
    if (!connections.enable().isEmpty()) {
      open.add("whether an output is the model's, 0 or unchanged for a cycle that is not enabled");
    }
    if (model.isPartial()) {
      open.add("the model's don't-cares, and all that follows a transition that it lacks");
    }
    if (model.ports().inputs().ports().stream()
        .anyMatch(
            port -> !port.symbols().isEmpty() && port.symbols().size() != 1 << port.width())) {
      open.add("input codes that are no symbol, unless the model has a transition for them");
    }
    if (!connections.unchecked().isEmpty()) {
      open.add("outputs that the model lacks: " + String.join(", ", connections.unchecked()));
    }
  }

  private Miter miter(Netlist netlist) {
    return new Miter(model, netlist, connections, registered);
  }

  private Counterexample replayed(List<Cycle> stimuli, Miter miter) {
    Optional<ConformanceTest.Failure> seen = testbench.run(circuit, stimuli);
    if (seen.isEmpty() && !miter.latches().isEmpty()) {
      throw Drivers.refusal(
          "the outputs may depend on what latch " + miter.latches().get(0) + " holds",
          "assign it on every path of its always block, or make it a register");
    }
    return counterexample(
        stimuli,
        true,
        seen.map(this::response)
            .orElse(
                "It passes this run in Icarus, so it relies on a power-up value, on an x, or on"
                    + " code that synthesis reads otherwise."));
  }

  private Optional<Counterexample> simulate() {
    Optional<ConformanceTest.Failure> failure = testbench.run(circuit, testbench.stimuli());
    simulatedCycles = failure.isEmpty() ? testbench.stimuli().size() : 0;
    return failure.map(this::inSimulationAlone);
  }

  /** Code for simulation alone need not be synthesizable, so only a confirmed failure counts. */
  private Optional<Counterexample> checkSimulatorsText() {
    String untested = "code for simulation alone, which was only tested";
    try {
      Optional<List<Cycle>> found =
          circuit.asSimulated().flatMap(gates -> miter(gates).counterexample(deadline));
      Optional<ConformanceTest.Failure> seen =
          found.flatMap(stimuli -> testbench.run(circuit, stimuli));
      if (found.isPresent() && seen.isEmpty()) {
        open.add(untested);
      }
      return seen.map(this::inSimulationAlone);
    } catch (UnavailableException notSynthesizable) {
      if (!Instant.now().isBefore(deadline) || Thread.currentThread().isInterrupted()) {
        throw notSynthesizable;
      }
      open.add(untested);
      return Optional.empty();
    }
  }

  private Counterexample inSimulationAlone(ConformanceTest.Failure failure) {
    return counterexample(
        failure.stimuli(),
        false,
        response(failure)
            + " It is right as synthesis reads it: look at sensitivity lists, delays, blocking"
            + " assignments and code for simulation alone.");
  }

  private String response(ConformanceTest.Failure failure) {
    Cube value = failure.response();
    Bus outputs = model.ports().outputs();
    boolean plain = !value.isConcrete() || outputs.isBinary();
    String text = plain ? value.toString().replace(Cube.FREE, 'x') : "the bits " + value;
    return "In Icarus it gives " + text + (registered ? ", one cycle later." : ".");
  }

  private Counterexample counterexample(List<Cycle> stimuli, boolean shortest, String cause) {
    Bus bus = model.ports().inputs();
    // Only a state's own output can fail on a code that no symbol has, and then any input shows it.
    List<Cube> legal = bus.legal(bus.free());
    List<Cube> inputs =
        stimuli.subList(1, stimuli.size() - (registered ? 1 : 0)).stream()
            .filter(Cycle::enable)
            .map(Cycle::inputs)
            .map(input ->
                legal.stream().anyMatch(input::overlaps) ? input : legal.getFirst().filled('0'))
            .toList();
    Reference.Player player = model.player();
    StringJoiner trace = new StringJoiner(" ");
    for (int cycle = 0; cycle < inputs.size(); cycle++) {
      String input = bus.width() == 0 ? "" : TraceText.write(bus, inputs.get(cycle)) + "/";
      trace.add(
          input + TraceText.write(model.ports().outputs(), player.step(inputs.get(cycle), true)));
    }
    List<String> notes = new ArrayList<>(List.of(cause));
    if (!stimuli.stream().allMatch(Cycle::enable)) {
      StringJoiner cycles = new StringJoiner(" ");
      stimuli.forEach(each -> cycles.add((each.enable() ? "1:" : "0:") + each.inputs()));
      notes.add(
          "The trace has only the enabled cycles. From the cycle of reset on, '"
              + connections.enable()
              + "' and the input bits are "
              + cycles);
    }
    return new Counterexample(trace.toString(), shortest, notes);
  }
}
