package fsmith.picture;

import fsmith.check.Replay;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.model.Term;
import fsmith.model.Trace;
import fsmith.model.Transition;
import fsmith.rtl.Evaluator;
import fsmith.rtl.Homing;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The examples as the report draws them: the ports, and below them the state and the registers that
 * the model has in each cycle. A long example leaves out the stretches in which no output changes.
 */
final class Waveforms {
  /** Higher limits show more, and make the page larger and slower to open. */
  private static final int MOST_COLUMNS = 200;

  private static final int MOST_CELLS = 12_000;
  private static final int MOST_CYCLES = 5_000_000;
  private static final int MOST_REGISTERS = 64;

  /** So many cycles are shown on each side of a stretch that is left out. */
  private static final int MARGIN = 3;

  private final Machine machine;
  private final @Nullable Circuit circuit;
  private final List<Circuit.Register> registers;
  private final boolean late;
  private final boolean hasState;
  private final @Nullable Evaluator evaluator;

  /** With {@code late}, the outputs come one cycle later than the examples have them. */
  Waveforms(Machine machine, Model model, boolean late) {
    this.machine = machine;
    this.late = late;
    circuit = model instanceof Circuit own ? own : null;
    evaluator = circuit == null ? null : new Evaluator(circuit);
    hasState = circuit == null || machine.size() > 1;
    registers =
        circuit == null ? List.of() : circuit.registers().stream().limit(MOST_REGISTERS).toList();
  }

  /** The rows, in the order of each cycle's values. */
  List<Object> signals() {
    List<Object> rows = new ArrayList<>();
    machine.ports().inputs().ports().forEach(port -> rows.add(row(port, "inputs")));
    machine.ports().outputs().ports().forEach(port -> rows.add(row(port, "outputs")));
    if (hasState) {
      rows.add(row(Port.symbols("state", List.of()), "inside"));
    }
    registers.forEach(register -> rows.add(row(port(register), "inside")));
    return rows;
  }

  /** A count is shown as a number, and any other word by its bits. */
  private static Port port(Circuit.Register register) {
    Term.Signal signal = register.signal();
    return signal.width() > 1 && register.remark().startsWith("counts")
        ? Port.number(signal.name(), signal.width())
        : Port.bits(signal.name(), signal.width());
  }

  private static Map<String, Object> row(Port port, String side) {
    String type = port.type().name().toLowerCase(Locale.ROOT);
    return new TreeMap<>(
        Map.of(
            "name",
            port.name(),
            "side",
            side,
            "type",
            type,
            "width",
            port.width(),
            "symbols",
            port.symbols()));
  }

  /** With free input bits, the states are those of their lowest value. */
  Map<String, Object> of(Trace trace) {
    Homing homing = evaluator == null ? Homing.NONE : Homing.of(evaluator, trace);
    int state = evaluator == null ? Replay.start(machine, trace) : Machine.RESET;
    if (evaluator != null) {
      homing.settle(evaluator, trace);
    }
    int columns = Math.clamp(MOST_CELLS / signals().size(), 10, MOST_COLUMNS);
    List<Object> cycles = new ArrayList<>();
    int changed = homing.settled();
    int until = changed;
    int cycle = changed;
    for (; cycle < Math.min(trace.length(), MOST_CYCLES) && cycles.size() < columns; cycle++) {
      Step step = trace.step(cycle);
      if (cycle == until) {
        changed = cycle;
        while (until < trace.length() && trace.step(until).output().equals(step.output())) {
          until = trace.sameUntil(until);
        }
      }
      boolean brief = until - changed <= 4 * MARGIN || trace.length() <= columns;
      if (brief || cycle < changed + MARGIN || cycle >= until - MARGIN) {
        cycles.add(column(trace, cycle, state));
      } else if (cycle == changed + MARGIN) {
        cycles.add(Map.of());
      }
      if (evaluator == null) {
        state = machine.next(state, step.input().filled('0'));
      } else {
        evaluator.apply(step.input());
        evaluator.clock();
      }
    }
    String cut =
        cycle < trace.length() ? ": the first " + cycle + " of " + trace.length() + " cycles" : "";
    return new TreeMap<>(Map.of("title", trace.where(0).inFileAlone() + cut, "cycles", cycles));
  }

  private Map<String, Object> column(Trace trace, int cycle, int state) {
    Ports ports = machine.ports();
    int source = late ? cycle - 1 : cycle;
    List<String> values = new ArrayList<>(ports.inputs().fields(trace.step(cycle).input()));
    values.addAll(
        ports.outputs().fields(source < 0 ? ports.outputs().free() : trace.step(source).output()));
    if (hasState) {
      int own =
          circuit == null || evaluator == null ? state : controlState(circuit.control(), evaluator);
      values.add(own == Transition.OPEN ? "?" : machine.state(own).name());
    }
    for (Circuit.Register register : registers) {
      BigInteger value = Objects.requireNonNull(evaluator).value(register.signal());
      values.add(port(register).format(Cube.of(register.signal().width(), value)));
    }
    return new TreeMap<>(Map.of("number", cycle, "values", values));
  }

  private static int controlState(Circuit.Control control, Evaluator evaluator) {
    return control.states().stream()
        .map(state -> state.code().value().value())
        .toList()
        .indexOf(evaluator.value(control.current()));
  }
}
