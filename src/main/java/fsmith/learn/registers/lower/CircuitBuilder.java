package fsmith.learn.registers.lower;

import fsmith.learn.registers.Hypothesis;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import fsmith.model.Circuit;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Statement;
import fsmith.model.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts a circuit together from a hypothesis that explains all outputs. */
public final class CircuitBuilder {
  private final Ports ports;
  private final Netlist netlist;
  private final ControlMachine control;
  private final Names names;
  private final TermLowering terms;
  private final Phrases phrases;

  /**
   * The next value of each register and the value of each other output, with tests of the state.
   */
  private final SequencedMap<Expr, Expr> lists = new LinkedHashMap<>();

  private final List<Expr> transitions;

  private CircuitBuilder(Hypothesis hypothesis, Ports ports) {
    this.ports = ports;
    netlist = new Netlist(hypothesis);
    control = ControlMachine.of(netlist);
    names = new Names(ports, netlist, control);
    transitions = control.transitions.stream().map(control::applied).toList();
    netlist.flops.forEach((flop, own) -> {
      if (!control.bits.contains(flop)) {
        lists.put(flop, control.applied(Choice.withLast(own.next(), flop)));
      } else if (flop instanceof Pin) {
        lists.put(flop, control.decoded(flop));
      }
    });
    netlist.logic.forEach((output, list) -> lists.put(output, control.applied(list)));
    removeUnread();
    terms =
        new TermLowering(
            ports,
            netlist,
            control,
            names,
            Stream.concat(transitions.stream(), lists.values().stream()).toList());
    phrases = new Phrases(this::lowered);
  }

  public static Circuit of(Hypothesis hypothesis, Ports ports) {
    return new CircuitBuilder(hypothesis, ports).circuit();
  }

  /** The same with its guesses, which take many passes over the examples to find. */
  public static Circuit withGuesses(Hypothesis hypothesis, Ports ports) {
    CircuitBuilder builder = new CircuitBuilder(hypothesis, ports);
    return builder.circuit().with(new Circuit.Doubts(Optional.empty(), builder.guesses()));
  }

  /** The control machine may do without a register that its parts needed. */
  private void removeUnread() {
    Set<Expr> read = new HashSet<>(netlist.hypothesis.outputs());
    read.addAll(Expr.nodes(transitions, _ -> true));
    for (boolean grew = true; grew; ) {
      grew =
          read.addAll(
              Expr.nodes(
                  lists.keySet().stream().filter(read::contains).map(lists::get).toList(),
                  _ -> true));
    }
    lists.keySet().retainAll(read);
  }

  private Term lowered(Expr original) {
    return terms.of(control.applied(netlist.of(original)));
  }

  private Circuit circuit() {
    List<Circuit.ControlState> states = new ArrayList<>();
    transitions.forEach(list ->
        states.add(
            new Circuit.ControlState(terms.codes.get(states.size()), body(list, states.size()))));
    List<Circuit.Register> registers = new ArrayList<>();
    List<Circuit.Wire> outputs = new ArrayList<>();
    Map<Expr, Term> nexts = new LinkedHashMap<>();
    Map<Integer, List<Pin>> wide = widePorts();
    wide.forEach((port, pieces) -> terms.wholes.put(port, whole(pieces)));
    wide.values().forEach(pieces -> addWide(pieces, registers, outputs));
    lists.forEach((subject, list) -> {
      if (subject instanceof Pin pin && wide.containsKey(pin.port)) {
        return;
      }
      if (netlist.flops.containsKey(subject) && !control.bits.contains(subject)) {
        nexts.put(subject, terms.next(subject, list));
      } else {
        outputs.add(new Circuit.Wire(terms.piece((Pin) subject), terms.of(list), ""));
      }
    });
    terms.lines.values().forEach(line -> registers.add(register(line)));
    List<Circuit.Memory> memories = new ArrayList<>();
    while (memories.size() < terms.memories.size()) {
      List<Expr> parts = List.copyOf(terms.memories.keySet()).get(memories.size());
      memories.add(
          new Circuit.Memory(
              Objects.requireNonNull(terms.memories.get(parts)),
              terms.of(parts.get(1)),
              terms.of(parts.get(2)),
              terms.of(parts.get(0))));
    }
    addOutputs(outputs);
    List<Circuit.Wire> wires = Stream.concat(terms.wires.stream(), outputs.stream()).toList();
    List<Term.Constant> parameters = List.copyOf(terms.parameters);
    Map<Expr, Term.Signal> signals = new HashMap<>(terms.signals);
    // What follows only puts expressions into words, and may name parts that the circuit lacks.
    nexts.forEach((flop, next) -> {
      Term.Signal wire = flop instanceof Pin pin ? signals.get(pin.next()) : null;
      registers.add(register(flop, wire == null ? next : wire));
    });
    Circuit.Control machine =
        new Circuit.Control(
            (Term.Signal) terms.of(control.current),
            (Term.Signal) terms.of(control.next),
            List.of(),
            states);
    return new Circuit(ports, parameters, machine, registers, memories, wires);
  }

  /**
   * The pieces, the highest first, of each wide output that is all register or all independent
   * logic.
   */
  private Map<Integer, List<Pin>> widePorts() {
    Map<Integer, List<Pin>> wide = new TreeMap<>();
    for (Pin first : netlist.hypothesis.outputs()) {
      List<Pin> pieces = netlist.hypothesis.recording().pieces(first).reversed();
      Predicate<Pin> independent =
          piece ->
              netlist.logic.containsKey(piece)
                  && netlist.logic.get(piece).nodes().stream()
                      .noneMatch(
                          node -> node instanceof Pin pin && pin.output && pin.port == first.port);
      if (pieces.size() > 1
          && Collections.disjoint(pieces, control.bits)
          && (netlist.flops.keySet().containsAll(pieces)
              || pieces.stream().allMatch(independent))) {
        wide.put(first.port, pieces);
      }
    }
    return wide;
  }

  private Term.Signal whole(List<Pin> pieces) {
    Port port = names.port(pieces.getFirst());
    return netlist.flops.containsKey(pieces.getFirst())
        ? terms.scope.signal(terms.registerName(port.name()), port.width())
        : Term.Signal.of(port);
  }

  private void addWide(
      List<Pin> pieces, List<Circuit.Register> registers, List<Circuit.Wire> outputs) {
    Term.Signal whole = Objects.requireNonNull(terms.wholes.get(pieces.getFirst().port));
    Term value = new WideWords(terms).of(pieces.stream().map(lists::get).toList());
    if (netlist.logic.containsKey(pieces.getFirst())) {
      outputs.add(new Circuit.Wire(whole, value, ""));
      return;
    }
    Term.Literal reset =
        pieces.stream()
            .map(piece ->
                TermLowering.literal(
                    Objects.requireNonNull(netlist.flops.get(piece)).reset(),
                    piece.width,
                    Term.Radix.HEX))
            .reduce(WideWords::joined)
            .orElseThrow();
    registers.add(
        new Circuit.Register(
            whole, reset, value, "holds the output " + names.port(pieces.getFirst()).name()));
  }

  private List<Statement> body(Expr list, int state) {
    Term.Signal next = (Term.Signal) terms.of(control.next);
    Function<Expr, List<Statement>> move =
        target ->
            List.of(
                new Statement.Assignment(next, terms.codes.get((int) ((Constant) target).value)));
    List<Statement.Branch> branches = new ArrayList<>();
    Choice.cases(list)
        .forEach(each ->
            branches.add(
                new Statement.Branch(terms.of(each.guard()), move.apply(each.value()), "")));
    Expr last = Choice.otherwise(list);
    if (!last.equals(ControlMachine.number(state))) {
      if (branches.isEmpty()) {
        return move.apply(last);
      }
      branches.add(new Statement.Branch(Term.Literal.TRUE, move.apply(last), ""));
    }
    return branches.isEmpty() ? List.of() : List.of(new Statement.Choice(branches));
  }

  /** Drives each port that is made of registers or of pieces. */
  private void addOutputs(List<Circuit.Wire> outputs) {
    for (int place = 0; place < ports.outputs().ports().size(); place++) {
      Term.Signal port = Term.Signal.of(ports.outputs().ports().get(place));
      List<Term> pieces = new ArrayList<>();
      for (Pin piece :
          netlist.hypothesis.outputs().stream()
              .sorted(Comparator.comparingInt(pin -> -pin.low))
              .toList()) {
        if (piece.port == place && !terms.wholes.containsKey(place)) {
          pieces.add(terms.piece(piece));
        }
      }
      Optional.ofNullable(terms.wholes.get(place)).ifPresent(pieces::add);
      if (!pieces.contains(port)) {
        outputs.add(
            new Circuit.Wire(
                port,
                pieces.size() == 1
                    ? pieces.getFirst()
                    : new Term.Operation(Operator.CONCATENATE, pieces),
                ""));
      }
    }
  }

  private Circuit.Register register(Expr flop, Term next) {
    Register origin = netlist.origins.get(flop);
    long reset = Objects.requireNonNull(netlist.flops.get(flop)).reset();
    return new Circuit.Register(
        terms.register(flop),
        TermLowering.literal(
            reset,
            flop.width,
            origin != null && origin.isCount() ? Term.Radix.DECIMAL : Term.Radix.HEX),
        next,
        origin == null
            ? "holds the output " + names.piece((Pin) flop)
            : phrases.of(origin, flop.width));
  }

  private Circuit.Register register(ShiftRegister line) {
    Tap tap = line.deepest();
    Term source = terms.of(tap.source());
    Term event = terms.of(tap.event());
    boolean always = event.equals(Term.Literal.TRUE);
    String values = tap.depth == 1 ? "value" : tap.depth + " values";
    return new Circuit.Register(
        line.signal(),
        line.reset(),
        always ? line.shifted(source) : Operator.MUX.of(event, line.shifted(source), line.signal()),
        "holds the last "
            + values
            + " of "
            + Phrases.text(source)
            + (always ? "" : Phrases.clause(" when ", event)));
  }

  private List<String> guesses() {
    Guesses guesses = new Guesses(netlist.hypothesis);
    guesses.addLimits(this::lowered);
    guesses.addRestarts(this::lowered);
    for (int state = 0; state < transitions.size(); state++) {
      guesses.addCorners(
          terms.codes.get(state).name(), control.isIn(state), transitions.get(state), terms::of);
    }
    lists.forEach((subject, list) ->
        guesses.addCorners(Phrases.text(terms.of(subject)), Constant.TRUE, list, terms::of));
    return guesses.lines();
  }
}
