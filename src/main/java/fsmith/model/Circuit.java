package fsmith.model;

import fsmith.model.Statement.Assignment;
import fsmith.model.Term.Constant;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The register-transfer model: a control machine and a datapath on one clock. Every module is
 * printed from one. Each output is a signal of its port's name, which the control or a wire drives.
 */
public record Circuit(
    Ports ports,
    List<Constant> parameters,
    Control control,
    List<Register> registers,
    List<Memory> memories,
    List<Wire> wires,
    Doubts doubts)
    implements Model {
  /**
   * What the examples of a learned circuit leave open. It is stored with the circuit.
   *
   * @param low its confidence, if that is low
   * @param guesses each starts with the name of the parameter, signal or state that it concerns
   */
  public record Doubts(Optional<Confidence> low, List<String> guesses) {
    public static final Doubts NONE = new Doubts(Optional.empty(), List.of());
  }

  /**
   * A state machine. The first state is that after reset, to which any other code leads too.
   *
   * @param next is {@code current} unless a state assigns it. If wires drive it instead, the states
   *     only name the codes
   * @param defaults one for each other signal that the states assign
   */
  public record Control(
      Signal current, Signal next, List<Assignment> defaults, List<ControlState> states) {}

  /** A state's name and code, and what it does. */
  public record ControlState(Constant code, List<Statement> body) {}

  /**
   * A register that takes its next value at each clock edge.
   *
   * @param powerUp its value before any reset, if that matters
   * @param gated whether it is held while a clock enable is low
   */
  public record Register(
      Signal signal,
      Literal reset,
      Term next,
      String remark,
      Optional<Literal> powerUp,
      boolean gated) {
    public Register(Signal signal, Literal reset, Term next, String remark) {
      this(signal, reset, next, remark, Optional.empty(), true);
    }
  }

  /** A word for each value of the address, with one port for writing. Reset clears it. */
  public record Memory(String name, Term write, Term address, Term data) {}

  /** A continuous assignment to a signal, or to a slice of one. */
  public record Wire(Term target, Term value, String remark) {
    public Signal signal() {
      return target instanceof Term.Slice slice ? slice.signal() : (Signal) target;
    }
  }

  public Circuit {
    parameters = List.copyOf(parameters);
    registers = List.copyOf(registers);
    memories = List.copyOf(memories);
    wires = List.copyOf(wires);
  }

  /** One that was not learned. */
  public Circuit(
      Ports ports,
      List<Constant> parameters,
      Control control,
      List<Register> registers,
      List<Memory> memories,
      List<Wire> wires) {
    this(ports, parameters, control, registers, memories, wires, Doubts.NONE);
  }

  public Circuit with(Doubts other) {
    return new Circuit(ports, parameters, control, registers, memories, wires, other);
  }

  /** Whether the states' statements give the next state, and not wires. */
  public boolean hasCases() {
    return wires.stream().noneMatch(wire -> wire.signal().equals(control.next));
  }

  /** Whether its control does anything, or is read. If not, it is a datapath alone. */
  public boolean hasControl() {
    if (control.states.size() > 1
        || !control.defaults.isEmpty()
        || !control.states.getFirst().body.isEmpty()
        || !hasCases()) {
      return true;
    }
    Set<Term> read = new HashSet<>();
    Consumer<Term> reader =
        term -> {
          if (term instanceof Signal) {
            read.add(term);
          }
        };
    wires.forEach(wire -> wire.value.forEach(reader));
    registers.forEach(register -> register.next.forEach(reader));
    memories.forEach(
        each -> List.of(each.write, each.address, each.data).forEach(term -> term.forEach(reader)));
    return read.contains(control.current) || read.contains(control.next);
  }

  /** The signals that it drives, the outputs among them. */
  public List<Signal> signals() {
    return Stream.of(
            Stream.of(control.current, control.next),
            control.defaults.stream().map(Assignment::target),
            registers.stream().map(Register::signal),
            wires.stream().map(Wire::signal))
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  public Circuit with(Control other) {
    return new Circuit(ports, parameters, other, registers, memories, wires, doubts);
  }

  /** The same on other ports, with further registers and wires. */
  public Circuit plus(Ports other, List<Register> moreRegisters, List<Wire> moreWires) {
    return new Circuit(
        other,
        parameters,
        control,
        Stream.concat(registers.stream(), moreRegisters.stream()).toList(),
        memories,
        Stream.concat(wires.stream(), moreWires.stream()).toList(),
        doubts);
  }

  /** The same with each value that the control or a wire assigns replaced, given its signal. */
  public Circuit withValues(BiFunction<Signal, Term, Term> change) {
    return new Circuit(
        ports,
        parameters,
        new Control(
            control.current,
            control.next,
            control.defaults.stream()
                .map(old -> new Assignment(old.target(), change.apply(old.target(), old.value())))
                .toList(),
            control.states.stream()
                .map(old -> new ControlState(old.code, Statement.withValues(old.body, change)))
                .toList()),
        registers,
        memories,
        wires.stream()
            .map(old -> new Wire(old.target, change.apply(old.signal(), old.value), old.remark))
            .toList(),
        doubts);
  }

  /** The same with each part of each term replaced. A signal must stay a signal. */
  public Circuit map(UnaryOperator<Term> change) {
    return new Circuit(
        ports,
        parameters,
        new Control(
            (Signal) control.current.map(change),
            (Signal) control.next.map(change),
            control.defaults.stream().map(old -> old.map(change)).toList(),
            control.states.stream()
                .map(old ->
                    new ControlState(
                        (Constant) old.code.map(change), Statement.map(old.body, change)))
                .toList()),
        registers.stream()
            .map(old ->
                new Register(
                    (Signal) old.signal.map(change),
                    old.reset,
                    old.next.map(change),
                    old.remark,
                    old.powerUp,
                    old.gated))
            .toList(),
        memories.stream()
            .map(old ->
                new Memory(
                    old.name, old.write.map(change), old.address.map(change), old.data.map(change)))
            .toList(),
        wires.stream()
            .map(old -> new Wire(old.target.map(change), old.value.map(change), old.remark))
            .toList(),
        doubts);
  }
}
