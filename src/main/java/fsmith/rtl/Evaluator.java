package fsmith.rtl;

import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Circuit.Memory;
import fsmith.model.Circuit.Wire;
import fsmith.model.Cube;
import fsmith.model.Mismatch;
import fsmith.model.Port;
import fsmith.model.Statement;
import fsmith.model.Statement.Assignment;
import fsmith.model.Statement.Choice;
import fsmith.model.Step;
import fsmith.model.Term;
import fsmith.model.Term.Signal;
import fsmith.model.Term.Slice;
import fsmith.model.Trace;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a circuit from reset, cycle by cycle. Each signal has a slot, and the wires are put in an
 * order in which each follows those that it reads, so a cycle takes time linear in the circuit and
 * allocates nothing unless a signal is wide. A don't-care is 0.
 */
public final class Evaluator {
  /** In fewer cycles of one step, no jump is tried. */
  private static final int LONG_STAY = 64;

  private final Circuit circuit;
  private final TermCompiler terms = new TermCompiler();
  private final Map<String, List<Wire>> drivers = new HashMap<>();
  private final Set<String> ordered = new HashSet<>();
  private final List<Runnable> resets = new ArrayList<>();
  private final List<Runnable> logic = new ArrayList<>();
  private final List<Runnable> commits = new ArrayList<>();
  private final List<Slot> state = new ArrayList<>();
  private final List<Slot> moves = new ArrayList<>();

  // Each register, and after it the slot of its next value.
  private final Slot[] registers;
  private final Runnable[] settling;
  private final Runnable[] edge;
  private final Slot[] inputs;
  private final Slot[] outputs;
  private @Nullable Cube applied;
  private @Nullable CounterJumps counterJumps;

  public Evaluator(Circuit circuit) {
    this.circuit = circuit;
    for (Wire wire : circuit.wires()) {
      drivers.computeIfAbsent(wire.signal().name(), _ -> new ArrayList<>()).add(wire);
    }
    inputs = slots(circuit.ports().inputs());
    outputs = slots(circuit.ports().outputs());
    circuit.ports().inputs().ports().forEach(port -> ordered.add(port.name()));
    Circuit.Control control = circuit.control();
    ordered.add(control.current().name());
    circuit.registers().forEach(each -> ordered.add(each.signal().name()));
    List<Runnable> sampling = new ArrayList<>();
    if (circuit.hasControl()) {
      addRegister(control.current(), control.states().getFirst().code(), control.next(), sampling);
    } else {
      ordered.add(control.next().name());
      terms.assignment(terms.slot(control.current()), control.states().getFirst().code()).run();
    }
    circuit.signals().forEach(this::order);
    circuit
        .registers()
        .forEach(each -> addRegister(each.signal(), each.reset(), each.next(), sampling));
    circuit.memories().forEach(memory -> addMemory(memory, sampling));
    settling = logic.toArray(Runnable[]::new);
    edge = Stream.concat(sampling.stream(), commits.stream()).toArray(Runnable[]::new);
    registers = moves.toArray(Slot[]::new);
    reset();
  }

  private Slot[] slots(Bus bus) {
    return bus.ports().stream().map(port -> terms.slot(Signal.of(port))).toArray(Slot[]::new);
  }

  private void addRegister(Signal signal, Term reset, Term next, List<Runnable> sampling) {
    Slot slot = terms.slot(signal);
    Slot due = new Slot(signal.width(), signal.isSigned());
    resets.add(terms.assignment(slot, reset));
    sampling.add(terms.assignment(due, next));
    moves.addAll(List.of(slot, due));
    state.add(slot);
  }

  private void addMemory(Memory memory, List<Runnable> sampling) {
    Slot[] words = terms.memory(memory.name(), memory.address().width(), memory.data().width());
    state.addAll(List.of(words));
    Slot write = new Slot(1, false);
    Slot address = new Slot(memory.address().width(), false);
    Slot data = new Slot(memory.data().width(), false);
    sampling.add(terms.assignment(write, memory.write()));
    sampling.add(terms.assignment(address, memory.address()));
    sampling.add(terms.assignment(data, memory.data()));
    commits.add(
        () -> words[(int) address.low].copy(write.low == 0 ? words[(int) address.low] : data));
    resets.add(() -> Arrays.stream(words).forEach(word -> word.set(BigInteger.ZERO)));
  }

  /** Adds the logic that drives a signal, after that of the signals which it reads. */
  private void order(Signal signal) {
    if (!ordered.add(signal.name())) {
      return;
    }
    List<Wire> wires = drivers.get(signal.name());
    if (wires == null) {
      orderControl();
      return;
    }
    wires.forEach(wire -> orderParts(wire.value()));
    Slot slot = terms.slot(signal);
    for (Wire wire : wires) {
      logic.add(
          wire.target() instanceof Slice part
              ? terms.assignment(slot, part, wire.value())
              : terms.assignment(slot, wire.value()));
    }
  }

  private void orderParts(Term term) {
    term.forEach(part -> {
      if (part instanceof Signal signal) {
        order(signal);
      }
    });
  }

  /** The states assign their signals all at once. */
  private void orderControl() {
    Circuit.Control control = circuit.control();
    control.defaults().forEach(each -> ordered.add(each.target().name()));
    if (circuit.hasCases()) {
      ordered.add(control.next().name());
    }
    Map<BigInteger, Runnable> bodies = new HashMap<>();
    Runnable defaults = compiled(control.defaults());
    control
        .states()
        .forEach(state -> bodies.put(state.code().value().value(), compiled(state.body())));
    Slot current = terms.slot(control.current());
    Slot next = terms.slot(control.next());
    Runnable recovery = terms.assignment(next, control.states().getFirst().code());
    Slot last = new Slot(control.current().width(), false);
    Runnable[] body = {bodies.getOrDefault(BigInteger.ZERO, recovery)};
    logic.add(() -> {
      if (!last.isSame(current)) {
        last.copy(current);
        body[0] = bodies.getOrDefault(current.whole(), recovery);
      }
      next.copy(current);
      defaults.run();
      body[0].run();
    });
  }

  private Runnable compiled(List<? extends Statement> body) {
    List<Runnable> steps = new ArrayList<>();
    for (Statement statement : body) {
      if (statement instanceof Assignment set) {
        orderParts(set.value());
        steps.add(terms.assignment(terms.slot(set.target()), set.value()));
      } else if (statement instanceof Choice choice) {
        choice.branches().forEach(branch -> orderParts(branch.condition()));
        TermCompiler.Operand[] tests =
            choice.branches().stream()
                .map(branch -> terms.narrow(branch.condition()))
                .toArray(TermCompiler.Operand[]::new);
        Runnable[] bodies =
            choice.branches().stream()
                .map(branch -> compiled(branch.body()))
                .toArray(Runnable[]::new);
        steps.add(() -> {
          for (int place = 0; place < tests.length; place++) {
            if (tests[place].get() != 0) {
              bodies[place].run();
              return;
            }
          }
        });
      }
    }
    Runnable[] all = steps.toArray(Runnable[]::new);
    return () -> run(all);
  }

  private static void run(Runnable[] steps) {
    for (Runnable step : steps) {
      step.run();
    }
  }

  /** Takes the state of another evaluator of the same circuit. */
  public void copy(Evaluator other) {
    for (int place = 0; place < state.size(); place++) {
      state.get(place).copy(other.state.get(place));
    }
  }

  public void reset() {
    resets.forEach(Runnable::run);
  }

  /** The outputs for one cycle's inputs, whose free bits are 0. Then comes the clock edge. */
  public Cube step(Cube input) {
    apply(input);
    Cube output = output();
    clock();
    return output;
  }

  /** Sets the inputs of this cycle, whose free bits are 0. */
  @SuppressWarnings("ReferenceEquality") // Readers share equal values, so this skips most cycles.
  public void apply(Cube input) {
    if (input != applied) {
      applied = input;
      int position = 0;
      for (Slot slot : inputs) {
        slot.set(input, position);
        position += slot.width;
      }
    }
    run(settling);
  }

  /** The outputs for the inputs that were applied. */
  public Cube output() {
    return Cube.join(
        Arrays.stream(outputs).map(slot -> Cube.of(slot.width, slot.whole())).toList());
  }

  /** What a register holds. */
  public BigInteger value(Signal register) {
    return terms.slot(register).whole();
  }

  /** Whether those outputs match a pattern. */
  public boolean gives(Cube expected) {
    int position = 0;
    for (Slot slot : outputs) {
      if (!slot.matches(expected, position)) {
        return false;
      }
      position += slot.width;
    }
    return true;
  }

  int controlStates() {
    return circuit.control().states().size();
  }

  void enter(int controlState) {
    Circuit.Control control = circuit.control();
    terms.slot(control.current()).set(control.states().get(controlState).code().value().value());
  }

  /** Gives each register that is an output its value in a pattern, if that has one. */
  void force(Cube output) {
    int position = 0;
    for (Port port : circuit.ports().outputs().ports()) {
      Wire wire = drivers.getOrDefault(port.name(), List.of()).stream().findFirst().orElse(null);
      if (wire != null
          && wire.target() instanceof Signal
          && wire.value() instanceof Signal source
          && state.contains(terms.slot(source))
          && output.isConcrete()) {
        terms.slot(source).set(output, position);
      }
      position += port.width();
    }
  }

  /**
   * The cycles of a trace in which it gives other outputs. Of a repeated step only some are listed.
   * The opening of a trace from an unknown state is left to {@link Homing}.
   */
  public List<Mismatch> mismatches(Trace trace) {
    Homing homing = Homing.of(this, trace);
    homing.settle(this, trace);
    return mismatches(trace, homing.settled(), Integer.MAX_VALUE);
  }

  /** At most so many, from its present state and some cycle on. */
  List<Mismatch> mismatches(Trace trace, int from, int most) {
    List<Mismatch> mismatches = new ArrayList<>();
    for (int cycle = from; cycle < trace.length() && mismatches.size() < most; ) {
      Step step = trace.step(cycle);
      int until = trace.sameUntil(cycle);
      CounterJumps jumps = until - cycle < LONG_STAY ? null : jumps();
      while (cycle < until && mismatches.size() < most) {
        apply(step.input());
        boolean right = gives(step.output());
        if (!right) {
          mismatches.add(
              new Mismatch(
                  trace.where(cycle), cycle, step.input(), step.output(), Optional.of(output())));
        }
        clock();
        cycle++;
        cycle += jumps == null ? 0 : jumps.jump(right || trace.hasRepeats() ? until - cycle : 0);
      }
    }
    return mismatches;
  }

  private CounterJumps jumps() {
    counterJumps = counterJumps == null ? new CounterJumps(circuit, terms, state) : counterJumps;
    counterJumps.restart();
    return counterJumps;
  }

  /** A view of a condition on the circuit's signals, for the inputs that were applied. */
  public BooleanSupplier probe(Term condition) {
    TermCompiler.Operand value = terms.narrow(condition);
    return () -> value.get() != 0;
  }

  public void clock() {
    run(edge);
    for (int place = 0; place < registers.length; place += 2) {
      registers[place].copy(registers[place + 1]);
    }
  }
}
