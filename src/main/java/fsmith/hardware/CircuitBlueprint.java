package fsmith.hardware;

import fsmith.check.Fillings;
import fsmith.check.PatternRuns;
import fsmith.hardware.TestSuite.Run;
import fsmith.model.Circuit;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.Search;
import fsmith.model.Step;
import fsmith.rtl.ControlGraph;
import fsmith.rtl.Monitor;
import fsmith.rtl.StateCodes;
import fsmith.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A circuit with registers, and the runs of its testbench. */
public final class CircuitBlueprint extends Blueprint {
  /** The symbols with which a detector is tested. More would be too slow to simulate. */
  private static final int MOST_SYMBOLS = 300_000;

  private final Circuit circuit;

  // Those of a detector are made while its module is printed, and add to the remarks.
  private final CompletableFuture<TestSuite> tests;
  private final List<String> remarks = new ArrayList<>();

  /** A learned or stored circuit, whose testbench has the {@link ThresholdRuns}. */
  public CircuitBlueprint(Circuit circuit, Examples examples) {
    this.circuit = circuit;
    ThresholdRuns runs = new ThresholdRuns(circuit, examples);
    tests =
        CompletableFuture.completedFuture(
            suite(examples, runs.replays, runs.tests, TestSuite.Coverage.RANDOM));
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
  }

  /** A detector, whose testbench has the {@link PatternRuns}. */
  public CircuitBlueprint(Circuit circuit, Examples examples, Search search) {
    this.circuit = circuit;
    tests = CompletableFuture.supplyAsync(() -> tests(search, examples));
  }

  private TestSuite tests(Search search, Examples examples) {
    PatternRuns runs = new PatternRuns(search, MOST_SYMBOLS);
    int share = MOST_SYMBOLS / Math.max(1, examples.traces().size());
    if (runs.untried() > 0) {
      remarks.add(
          "testbench: to keep simulation short, no run fires "
              + runs.untried()
              + " of the patterns");
    }
    return suite(
        examples,
        examples.traces().stream()
            .map(trace -> Run.of(trace, Fillings.of(trace.opening(share)).getFirst().steps()))
            .toList(),
        runs.runs().stream()
            .map(steps -> new Run("matches and near misses", steps, false))
            .toList(),
        TestSuite.Coverage.PATTERNS);
  }

  private static TestSuite suite(
      Examples examples, List<Run> replays, List<Run> tests, TestSuite.Coverage coverage) {
    return new TestSuite(
        examples.ports().inputs(),
        examples.traces().size(),
        replays,
        tests,
        coverage,
        0,
        Optional.empty());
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
    return tests.join();
  }

  @Override
  void describe(Plan plan, Wiring wiring, Identifiers ids, Map<String, Object> view) {
    view.put("kind", "CIRCUIT");
    view.put("guesses", circuit.doubts().guesses().stream().map(Syntax::comment).toList());
  }

  @Override
  List<String> remarks(Wiring wiring) {
    tests.join();
    return remarks;
  }
}
