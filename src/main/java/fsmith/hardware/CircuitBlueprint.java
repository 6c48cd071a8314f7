package fsmith.hardware;

import fsmith.syntax.Syntax;
import fsmith.hardware.TestSuite.Run;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Encoding;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.rtl.Evaluator;
import fsmith.rtl.Monitor;
import fsmith.rtl.StateCodes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A learned or stored circuit, whose testbench has the {@link ThresholdRuns}. */
public final class CircuitBlueprint extends Blueprint {
  private final Circuit circuit;
  private final Machine shape;
  private final Examples examples;
  private final ThresholdRuns runs;

  /** {@code shape} has the control's states. */
  public CircuitBlueprint(Circuit circuit, Machine shape, Examples examples, Hardware options) {
    if (options.has(Hardware.Feature.SMALL) || options.encoding() == Encoding.SEARCHED) {
      throw new BadInputException(
          "a circuit's logic is written as it is stored",
          "leave out --optimize area and --encoding searched");
    }
    this.circuit = circuit;
    this.shape = shape;
    this.examples = examples;
    this.runs = new ThresholdRuns(circuit, examples);
  }

  @Override
  Ports ports() {
    return circuit.ports();
  }

  @Override
  List<Machine> controls() {
    return List.of(shape);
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
      remarks.add("testbench: it leaves out the last " + runs.skipped + " cycles of the examples, to keep simulation short");
    }
    if (runs.missed() > 0) {
      remarks.add("testbench: no run reaches " + runs.missed() + " of the circuit's states and thresholds");
    }
    return remarks;
  }
}
