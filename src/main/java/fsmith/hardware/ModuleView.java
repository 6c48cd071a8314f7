package fsmith.hardware;

import fsmith.hardware.Wiring.Pin;
import fsmith.model.Circuit;
import fsmith.model.Circuit.Control;
import fsmith.model.Circuit.ControlState;
import fsmith.model.Circuit.Memory;
import fsmith.model.Circuit.Register;
import fsmith.model.Circuit.Wire;
import fsmith.model.Encoding;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Language;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Statement;
import fsmith.model.Term;
import fsmith.model.Term.Constant;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Operation;
import fsmith.model.Term.Read;
import fsmith.model.Term.Signal;
import fsmith.rtl.StateCodes;
import fsmith.rtl.Values;
import fsmith.syntax.StatementPrinter;
import fsmith.syntax.Syntax;
import fsmith.syntax.TermPrinter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A circuit as the variables that a module's template arranges. docs/templates.md lists them. */
final class ModuleView {
  /** Variables that users' templates may read, of parts that are now among the statements. */
  private static final Map<String, Object> FOLDED =
      Map.of("branches", List.of(), "output_guessed", false, "rest_guessed", false);

  final Map<String, Object> view;
  final Identifiers ids;
  private final Circuit circuit;
  private final Control control;
  private final Wiring wiring;
  private final Hardware options;
  private final TermPrinter terms;
  // For declarations and targets, which read nothing.
  private final TermPrinter plain;
  private final Set<String> continuous = new HashSet<>();
  private final Map<Signal, Register> registers = new HashMap<>();

  ModuleView(Circuit circuit, Encoding encoding, Wiring wiring) {
    this.circuit = circuit;
    this.control = circuit.control();
    this.wiring = wiring;
    this.options = wiring.options;
    this.view = wiring.variables();
    this.ids = new Identifiers(circuit, wiring);
    this.terms = new TermPrinter(wiring.syntax, ids::read);
    this.plain = new TermPrinter(wiring.syntax, ids::of);
    circuit.wires().forEach(wire -> continuous.add(wire.signal().name()));
    circuit.registers().forEach(register -> registers.put(register.signal(), register));
    control(encoding);
    view.put("equations", circuit.wires().stream().map(this::equation).toList());
    view.put("registers", circuit.registers().stream().map(this::register).toList());
    view.put("memories", circuit.memories().stream().map(this::memory).toList());
    view.put("has_control", hasControl());
    declarations();
    view.put("uses", Stream.concat(terms.used().stream(), plain.used().stream()).toList());
    view.put("foreign_keywords", ids.names.hasForeignKeyword());
  }

  /** A datapath alone needs no state register, unless a flag or a name shows the state. */
  private boolean hasControl() {
    return circuit.hasControl()
        || (circuit.registers().isEmpty() && circuit.memories().isEmpty())
        || options.has(Feature.FLAG_ILLEGAL)
        || options.has(Feature.STATE_NAMES);
  }

  private void control(Encoding encoding) {
    boolean cases = circuit.hasCases();
    boolean hot = encoding == Encoding.ONE_HOT;
    boolean system = options.language() == Language.SYSTEMVERILOG;
    StatementPrinter printer =
        new StatementPrinter(wiring.syntax, terms, ids::of, circuit.parameters(), "assign");
    List<Object> states = new ArrayList<>();
    int longest = 1;
    for (ControlState state : control.states()) {
      String name = ids.of(state.code());
      longest = Math.max(longest, name.length());
      Map<String, Object> fields = new HashMap<>();
      fields.put("name", name);
      fields.put("code", plain.plain(state.code().value()));
      fields.put(
          "label", hot ? wiring.syntax.of("hot_label", ids.of(control.current()), name) : name);
      fields.put("statements", printer.lines(state.body()));
      fields.putAll(FOLDED);
      states.add(fields);
    }
    view.put("states", states);
    view.put("cases", cases);
    view.put("defaults", printer.lines(control.defaults()));
    view.put("state_q", cases ? ids.read(control.current()) : ids.of(control.current()));
    view.put("state_d", ids.read(control.next()));
    view.put(
        "state_case",
        hot ? wiring.syntax.of("hot_case", ids.of(control.current())) : ids.of(control.current()));
    view.put("state_range", plain.type(control.current()));
    // Equations drive single bits, which an enum does not allow.
    boolean typed = (system && cases) || options.language() == Language.VHDL;
    view.put("state_type", typed ? ids.names.claim("state_t") : "");
    view.put("state_name", options.has(Feature.STATE_NAMES) ? ids.names.claim("state_name") : "");
    view.put("state_name_length", longest);
    view.put("state_name_range", plain.type(Signal.of("", Byte.SIZE * longest)));
    view.put("encoding", encoding == Encoding.AUTO ? "" : encoding.toString());
    view.put("system_verilog", system);
    view.put("power_up", circuit.ports().powerUp() || wiring.reset.isEmpty());
    recovery(hot, cases);
  }

  /** Case code recovers by its default, unless that is no test of all the bits. */
  private void recovery(boolean hot, boolean cases) {
    boolean tested = options.recovers() && (hot || !cases);
    boolean flagged = options.has(Feature.FLAG_ILLEGAL);
    Term illegal = tested || flagged ? StateCodes.illegal(control, hot) : Literal.FALSE;
    boolean guarded = tested && !illegal.equals(Literal.FALSE);
    view.put("recovers", options.recovers());
    view.put("guarded", guarded);
    view.put("is_illegal", guarded || flagged ? ids.names.claim("is_illegal") : "");
    view.put("illegal_terms", List.of(wrapped(terms.value(illegal, Signal.of("", 1)))));
  }

  private static String wrapped(String text) {
    // The margin stands for the start of the line, which the template writes.
    String margin = "#".repeat(20);
    return String.join("\n  ", StatementPrinter.wrapped(margin + text)).substring(margin.length());
  }

  private Map<String, Object> equation(Wire wire) {
    boolean inverted =
        !circuit.hasCases()
            && wire.value() instanceof Operation not
            && not.operator() == Operator.NOT
            && terms.products(not.operands().getFirst(), wire.target()).size() > 1;
    Term sum = inverted ? Term.not(wire.value()) : wire.value();
    List<String> products =
        circuit.hasCases()
            ? List.of(terms.value(sum, wire.target()))
            : terms.products(sum, wire.target());
    return Map.of(
        "target", plain.plain(wire.target()),
        "inverted", inverted,
        "products", products.stream().map(ModuleView::wrapped).toList(),
        "remark", Syntax.comment(wire.remark()));
  }

  private Map<String, Object> register(Register register) {
    Signal signal = register.signal();
    return Map.of(
        "name", ids.of(signal),
        "reset", plain.value(register.reset(), signal),
        "next", wrapped(terms.value(register.next(), signal)),
        "statements", statements(register),
        "initial", initial(register),
        "gated", register.gated() && !wiring.enable.isEmpty());
  }

  /** A register's choices as a chain of ifs, without the last if that keeps its value. */
  private List<String> statements(Register register) {
    List<Statement.Branch> branches = new ArrayList<>();
    Term rest = register.next();
    for (;
        rest instanceof Operation mux && mux.operator() == Operator.MUX;
        rest = mux.operands().getLast()) {
      branches.add(branch(mux.operands().getFirst(), register.signal(), mux.operands().get(1)));
    }
    if (branches.isEmpty()) {
      return List.of();
    } else if (!rest.equals(register.signal())) {
      branches.add(branch(Literal.TRUE, register.signal(), rest));
    }
    return new StatementPrinter(
            wiring.syntax, terms, ids::of, circuit.parameters(), "assign.clocked")
        .lines(List.of(new Statement.Choice(branches)));
  }

  private static Statement.Branch branch(Term condition, Signal target, Term value) {
    return new Statement.Branch(condition, List.of(new Statement.Assignment(target, value)), "");
  }

  private String initial(Register register) {
    boolean powerUp = circuit.ports().powerUp() || wiring.reset.isEmpty();
    Literal value = powerUp ? register.reset() : register.powerUp().orElse(null);
    return value == null ? "" : plain.value(value, register.signal());
  }

  private Map<String, Object> memory(Memory memory) {
    Read word = new Read(memory.name(), memory.data().width(), memory.address());
    return Map.of(
        "name", ids.of(word),
        "type", ids.names.claim(memory.name() + "_t"),
        "index", ids.names.claim(memory.name() + "_index"),
        "range", plain.type(word),
        "depth", 1 << memory.address().width(),
        "zero", plain.plain(Literal.zero(word.width())),
        "write", wrapped(terms.condition(memory.write())),
        "word", wrapped(terms.plain(word)),
        "data", wrapped(terms.value(memory.data(), word)));
  }

  private void declarations() {
    Set<String> outputs =
        wiring.outputs.stream().map(pin -> pin.port().name()).collect(Collectors.toSet());
    List<Signal> inner =
        circuit.signals().stream().filter(each -> !outputs.contains(each.name())).toList();
    view.put("inputs", wiring.inputs.stream().map(this::port).toList());
    view.put("outputs", wiring.outputs.stream().map(this::port).toList());
    view.put("parameters", circuit.parameters().stream().map(each -> constant(each, "")).toList());
    view.put("signals", inner.stream().skip(2).map(this::signal).toList());
    symbols();
    List<Term> unread = new ArrayList<>();
    Stream.concat(wiring.inputs.stream().map(pin -> Signal.of(pin.port())), inner.stream())
        .filter(signal -> !ids.isWhollyRead(signal))
        .forEach(unread::add);
    String listed =
        unread.stream()
            .map(ids::of)
            .collect(Collectors.joining(wiring.syntax.of("concatenate.separator")));
    view.put("unused", unread.isEmpty() ? "" : ids.names.claim("unused_bits"));
    view.put("unused_bus", unread.size() > 1 ? wiring.syntax.of("concatenate", listed) : listed);
  }

  private Map<String, Object> port(Pin pin) {
    Signal signal = Signal.of(pin.port());
    return Map.of(
        "name",
        pin.name(),
        "driven",
        ids.of(signal),
        "pulse",
        pin.pulse(),
        "continuous",
        continuous.contains(signal.name()),
        "range",
        plain.type(signal),
        "zero",
        plain.plain(Values.of(pin.port(), BigInteger.ZERO)),
        "cleared",
        plain.plain(Literal.zero(signal.width())));
  }

  private Map<String, Object> signal(Signal signal) {
    Register register = registers.get(signal);
    return Map.of(
        "name", ids.of(signal),
        "range", plain.type(signal),
        "continuous", continuous.contains(signal.name()),
        "initial", register == null ? "" : initial(register),
        "remark", register == null ? "" : Syntax.comment(register.remark()));
  }

  /** All of a port's symbols are declared, as its user needs their codes. */
  private void symbols() {
    List<Object> symbols = new ArrayList<>();
    Set<Constant> declared = new HashSet<>();
    control.states().forEach(state -> declared.add(state.code()));
    boolean unread = false;
    for (Pin pin : Stream.concat(wiring.inputs.stream(), wiring.outputs.stream()).toList()) {
      Port port = pin.port();
      for (int code = 0; code < port.symbols().size(); code++) {
        Constant symbol = (Constant) Values.of(port, BigInteger.valueOf(code));
        if (declared.add(symbol)) {
          symbols.add(constant(symbol, port.symbols().get(code)));
          unread |= !ids.isRead(symbol);
        }
      }
    }
    view.put("symbols", symbols);
    view.put("unused_symbols", unread);
  }

  private Map<String, Object> constant(Constant constant, String text) {
    return Map.of(
        "name",
        ids.of(constant),
        "range",
        plain.type(constant),
        "code",
        plain.plain(constant.value()),
        "label",
        plain.label(constant.value()),
        "text",
        Syntax.comment(text),
        "guessed",
        circuit.doubts().guesses().stream()
            .anyMatch(guess -> guess.startsWith(constant.name() + " ")));
  }
}
