package fsmith.proof;

import static fsmith.proof.WordGates.constant;
import static fsmith.proof.WordGates.word;

import fsmith.model.Circuit;
import fsmith.model.Port;
import fsmith.model.Statement;
import fsmith.model.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds a circuit as gates. A word is an array of signals, the lowest bit first. It shares nothing
 * with how modules are printed, and takes gates in proportion to the terms and their widths.
 */
final class BitBlaster {
  private final Aig graph;
  private final WordGates gates;
  private final Circuit circuit;
  private final Map<String, int[]> words = new HashMap<>();
  private final Map<String, int[][]> memories = new HashMap<>();

  /** The inputs are in the order of a cube. */
  BitBlaster(Aig graph, Circuit circuit, int[] inputs) {
    this.graph = graph;
    this.gates = new WordGates(graph);
    this.circuit = circuit;
    int end = 0;
    for (Port port : circuit.ports().inputs().ports()) {
      end += port.width();
      int last = end - 1;
      words.put(port.name(), word(port.width(), bit -> inputs[last - bit]));
    }
    Stream.concat(
            Stream.of(circuit.control().current()),
            circuit.registers().stream().map(Circuit.Register::signal))
        .forEach(signal -> words.put(signal.name(), word(signal.width(), _ -> graph.register())));
    for (Circuit.Memory memory : circuit.memories()) {
      int[][] cells = new int[1 << memory.address().width()][];
      Arrays.setAll(cells, _ -> word(memory.data().width(), _ -> graph.register()));
      memories.put(memory.name(), cells);
    }
  }

  /** Closes the registers' loops, and gives the outputs in the order of a cube. */
  int[] outputs(int started, int enable) {
    Circuit.Control control = circuit.control();
    clock(
        of(control.current()), control.states().getFirst().code(), control.next(), started, enable);
    circuit
        .registers()
        .forEach(each -> clock(of(each.signal()), each.reset(), each.next(), started, enable));
    for (Circuit.Memory memory : circuit.memories()) {
      int[][] cells = Objects.requireNonNull(memories.get(memory.name()));
      for (int address = 0; address < cells.length; address++) {
        int written =
            graph.and(
                graph.and(enable, of(memory.write())[0]), gates.is(of(memory.address()), address));
        clock(
            cells[address],
            Term.Literal.zero(memory.data().width()),
            memory.data(),
            started,
            written);
      }
    }
    return circuit.ports().outputs().ports().stream()
        .map(port -> of(Term.Signal.of(port)))
        .flatMapToInt(
            word -> IntStream.range(0, word.length).map(bit -> word[word.length - 1 - bit]))
        .toArray();
  }

  private void clock(int[] register, Term reset, Term next, int started, int enable) {
    int[] due =
        gates.mux(
            started,
            gates.mux(enable, of(next, register.length), register),
            of(reset, register.length));
    IntStream.range(0, register.length).forEach(bit -> graph.setNext(register[bit], due[bit]));
  }

  private int[] of(Term term) {
    return of(term, term.width());
  }

  /** An integer takes the width of what it meets. */
  private int[] of(Term term, int width) {
    return switch (term) {
      case Term.Literal literal -> constant(literal.value(), width);
      case Term.Constant constant -> of(constant.value(), width);
      case Term.DontCare _ -> new int[width];
      case Term.Signal signal ->
          words.containsKey(signal.name()) ? words.get(signal.name()) : driven(signal);
      case Term.Slice slice ->
          Arrays.copyOfRange(of(slice.signal()), slice.low().value(), slice.high().value() + 1);
      case Term.Read read -> {
        int[][] cells = Objects.requireNonNull(memories.get(read.memory()));
        int[] address = of(read.address());
        int[] value = cells[0];
        for (int cell = 1; cell < cells.length; cell++) {
          value = gates.mux(gates.is(address, cell), cells[cell], value);
        }
        yield value;
      }
      case Term.Operation operation -> operation(operation, width);
    };
  }

  private int[] driven(Term.Signal signal) {
    circuit.wires().stream()
        .filter(wire -> wire.signal().equals(signal))
        .findFirst()
        .ifPresentOrElse(
            wire -> words.put(signal.name(), of(wire.value(), signal.width())), this::runControl);
    return Objects.requireNonNull(words.get(signal.name()));
  }

  private void runControl() {
    Circuit.Control control = circuit.control();
    Map<String, int[]> assigned =
        new HashMap<>(Map.of(control.next().name(), of(control.current())));
    run(control.defaults(), Aig.TRUE, assigned);
    control
        .states()
        .forEach(state ->
            run(state.body(), gates.equal(of(control.current()), of(state.code())), assigned));
    words.putAll(assigned);
  }

  private void run(List<? extends Statement> body, int reached, Map<String, int[]> assigned) {
    for (Statement statement : body) {
      if (statement instanceof Statement.Assignment set) {
        assigned.merge(
            set.target().name(),
            of(set.value(), set.target().width()),
            (old, value) -> gates.mux(reached, value, old));
      } else if (statement instanceof Statement.Choice choice) {
        int untaken = reached;
        for (Statement.Branch branch : choice.branches()) {
          int holds = of(branch.condition())[0];
          run(branch.body(), graph.and(untaken, holds), assigned);
          untaken = graph.and(untaken, Aig.not(holds));
        }
      }
    }
  }

  private int[] operation(Term.Operation operation, int width) {
    List<Term> operands = operation.operands();
    int[] left = of(operands.getFirst());
    Supplier<int[]> right = () -> of(operands.get(1), left.length);
    boolean signed = operands.getFirst().isSigned();
    return switch (operation.operator()) {
      case NOT -> word(width, bit -> Aig.not(left[bit]));
      case AND -> bitwise(operands, graph::and);
      case OR -> bitwise(operands, graph::or);
      case XOR -> bitwise(operands, gates::xor);
      case PARITY -> new int[] {Arrays.stream(left).reduce(Aig.FALSE, gates::xor)};
      case EQUAL -> new int[] {gates.equal(left, right.get())};
      case UNEQUAL -> new int[] {Aig.not(gates.equal(left, right.get()))};
      case LESS -> new int[] {gates.less(left, right.get(), signed)};
      case AT_LEAST -> new int[] {Aig.not(gates.less(left, right.get(), signed))};
      case GREATER -> new int[] {gates.less(right.get(), left, signed)};
      case AT_MOST -> new int[] {Aig.not(gates.less(right.get(), left, signed))};
      case ADD -> gates.sum(left, right.get(), Aig.FALSE);
      case SUBTRACT -> gates.difference(left, right.get());
      case MULTIPLY -> gates.product(left, right.get());
      case DIVIDE -> gates.division(left, right.get()).getFirst();
      case MODULO -> gates.division(left, right.get()).getLast();
      case SHIFT_LEFT -> gates.shifted(left, of(operands.get(1)), 1);
      case SHIFT_RIGHT -> gates.shifted(left, of(operands.get(1)), -1);
      case CONCATENATE ->
          operands.reversed().stream().flatMapToInt(each -> Arrays.stream(of(each))).toArray();
      case MUX -> gates.mux(left[0], of(operands.get(1), width), of(operands.get(2), width));
      case SIGN_EXTEND -> word(width, bit -> left[Math.min(bit, left.length - 1)]);
    };
  }

  private int[] bitwise(List<Term> operands, IntBinaryOperator gate) {
    return operands.stream()
        .map(this::of)
        .reduce((one, other) -> word(one.length, bit -> gate.applyAsInt(one[bit], other[bit])))
        .orElseThrow();
  }
}
