package fsmith.hardware;

import fsmith.model.Circuit;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.rtl.ControlGraph;
import fsmith.rtl.Monitor;
import fsmith.rtl.StateCodes;
import fsmith.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A learned or stored circuit, whose testbench has the {@link ThresholdRuns}. */
public final class CircuitBlueprint extends Blueprint {
  private final Circuit circuit;
  private final Examples examples;
  private final ThresholdRuns runs;

  public CircuitBlueprint(Circuit circuit, Examples examples) {
    this.circuit = circuit;
    this.examples = examples;
    this.runs = new ThresholdRuns(circuit, examples);
  }

  /** The runs from reset that test a circuit which has no examples. */
  public static List<List<Step>> runs(Circuit circuit) {
    return new ThresholdRuns(circuit, new Examples(Kind.MEALY, circuit.ports(), List.of()))
        .tests.stream().map(TestSuite.Run::steps).toList();
  }

  @Override
  Ports ports() {
    return circuit.ports();
  }

  @Override
  List<Machine> controls() {
    return List.of(ControlGraph.of(circuit.control()));
  }

  @Override
  Circuit lowered(Plan plan) {
    Circuit recoded = StateCodes.recoded(circuit, plan.codes());
    return plan.codes().isOneHot() ? StateCodes.heldByCode(recoded) : recoded;
  }

  @Override
  Monitor.Reference reference() {
    return Monitor.Reference.of(circuit);
  }

  @Override
  TestSuite tests() {
    return new TestSuite(
        ports().inputs(),
        examples.traces().size(),
        runs.replays,
        runs.tests,
        TestSuite.Coverage.RANDOM,
        0,
        Optional.empty());
  }

  @Override
  void describe(Plan plan, Wiring wiring, Identifiers ids, Map<String, Object> view) {
    view.put("kind", "CIRCUIT");
    view.put("guesses", circuit.doubts().guesses().stream().map(Syntax::comment).toList());
  }

  @Override
  List<String> remarks(Wiring wiring) {
    List<String> remarks = new ArrayList<>();
    if (runs.skipped > 0) {
      remarks.add(
          "testbench: it leaves out "
              + runs.skipped
              + " cycles of the examples, "
              + (examples.isFromReset()
                  ? "to keep simulation short"
                  : "which it cannot reach from reset"));
    }
    if (runs.missed() > 0) {
      remarks.add(
          "testbench: no run reaches " + runs.missed() + " of the circuit's states and thresholds");
    }
    return remarks;
  }
}
