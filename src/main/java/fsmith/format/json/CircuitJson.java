package fsmith.format.json;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.Json;
import fsmith.model.Caveats;
import fsmith.model.Circuit;
import fsmith.model.Circuit.Control;
import fsmith.model.Circuit.ControlState;
import fsmith.model.Circuit.Memory;
import fsmith.model.Circuit.Register;
import fsmith.model.Circuit.Wire;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Statement;
import fsmith.model.Statement.Assignment;
import fsmith.model.Statement.Branch;
import fsmith.model.Statement.Choice;
import fsmith.model.Statement.Comment;
import fsmith.model.Term;
import fsmith.model.Term.Constant;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Radix;
import fsmith.model.Term.Signal;
import fsmith.rtl.DesignRules;
import fsmith.rtl.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A circuit in JSON. Its states are stored by name, and get their codes when it is built. */
final class CircuitJson {
  /** A larger memory belongs in a block RAM, which no reset clears. */
  private static final int MOST_ADDRESS_BITS = 6;

  private final TermJson terms = new TermJson();

  private CircuitJson(Ports ports) {
    for (Port port :
        Stream.concat(ports.inputs().ports().stream(), ports.outputs().ports().stream()).toList()) {
      terms.signals.put(port.name(), Signal.of(port));
      for (int code = 0; code < port.symbols().size(); code++) {
        Constant symbol = (Constant) Values.of(port, BigInteger.valueOf(code));
        terms.define(symbol, "symbol", port.name(), port.symbols().get(code));
      }
    }
  }

  static void write(Circuit circuit, Map<String, Object> json) {
    new CircuitJson(circuit.ports()).writeAll(circuit, json);
    CaveatsJson.write(new Caveats(circuit.doubts().low(), Optional.empty()), json);
    if (!circuit.doubts().guesses().isEmpty()) {
      json.put("guesses", circuit.doubts().guesses());
    }
  }

  private void writeAll(Circuit circuit, Map<String, Object> json) {
    Control control = circuit.control();
    circuit.parameters().forEach(each -> terms.define(each, "parameter", each.name()));
    control.states().forEach(each -> terms.define(each.code(), "state", each.code().name()));
    json.put(
        "parameters",
        circuit.parameters().stream()
            .map(each -> fields("name", each.name(), "value", each.value()))
            .toList());
    json.put(
        "signals",
        circuit.signals().stream()
            .skip(2)
            .filter(each -> !terms.signals.containsKey(each.name()))
            .map(each ->
                fields("name", each.name(), "top", TermJson.write(each.top()), "type", each.type()))
            .toList());
    json.put("state", control.current().name());
    json.put("next_state", control.next().name());
    json.put("defaults", write(control.defaults()));
    json.put(
        "states",
        control.states().stream()
            .map(each -> fields("name", each.code().name(), "do", write(each.body())))
            .toList());
    json.put(
        "registers",
        circuit.registers().stream()
            .map(each ->
                fields(
                    "name",
                    each.signal(),
                    "reset",
                    each.reset(),
                    "next",
                    each.next(),
                    "remark",
                    each.remark()))
            .toList());
    json.put(
        "memories",
        circuit.memories().stream()
            .map(each ->
                fields(
                    "name",
                    each.name(),
                    "address_bits",
                    each.address().width(),
                    "width",
                    each.data().width(),
                    "write",
                    each.write(),
                    "address",
                    each.address(),
                    "data",
                    each.data()))
            .toList());
    json.put(
        "wires",
        circuit.wires().stream()
            .map(each ->
                fields("name", each.target(), "value", each.value(), "remark", each.remark()))
            .toList());
  }

  /** An object of keys and values in turn, without those that are empty texts. */
  private Map<String, Object> fields(Object... pairs) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int key = 0; key < pairs.length; key += 2) {
      Object value = pairs[key + 1];
      if (!value.equals("")) {
        fields.put((String) pairs[key], value instanceof Term term ? terms.write(term) : value);
      }
    }
    return fields;
  }

  private List<Object> write(List<? extends Statement> body) {
    List<Object> list = new ArrayList<>();
    for (Statement statement : body) {
      if (statement instanceof Assignment set) {
        list.add(fields("set", set.target(), "to", set.value()));
      } else if (statement instanceof Comment comment) {
        list.add(fields("remark", comment.text()));
      } else if (statement instanceof Choice choice) {
        list.add(
            fields(
                "choose",
                choice.branches().stream()
                    .map(each ->
                        fields(
                            "if",
                            each.condition().equals(Literal.TRUE) ? "" : each.condition(),
                            "do",
                            write(each.body()),
                            "remark",
                            each.remark()))
                    .toList()));
      }
    }
    return list;
  }

  static Circuit read(Json json, Ports ports) {
    Circuit circuit = new CircuitJson(ports).readAll(json, ports);
    DesignRules.violation(circuit)
        .ifPresent(cause -> {
          throw json.error(cause);
        });
    return circuit;
  }

  private Circuit readAll(Json json, Ports ports) {
    List<Constant> parameters = new ArrayList<>();
    for (Json each : list(json, "parameters")) {
      parameters.add(define(each.get("name"), "parameter", literal(each.get("value"))));
    }
    List<Json> states = json.get("states").list();
    json.get("states").expect(!states.isEmpty(), "at least one state");
    int bits = Port.bitsFor(states.size());
    List<Constant> codes = new ArrayList<>();
    states.forEach(each ->
        codes.add(
            define(each.get("name"), "state", Literal.of(codes.size(), bits, Radix.DECIMAL))));
    Signal current = declare(json.get("state"), Signal.of(json.get("state").text(), bits));
    Signal next = declare(json.get("next_state"), Signal.of(json.get("next_state").text(), bits));
    declareSignals(json);
    List<ControlState> bodies = new ArrayList<>();
    states.forEach(each -> bodies.add(new ControlState(codes.get(bodies.size()), body(each))));
    List<Assignment> defaults = list(json, "defaults").stream().map(this::assignment).toList();
    return new Circuit(
        ports,
        parameters,
        new Control(current, next, defaults, bodies),
        list(json, "registers").stream().map(this::register).toList(),
        list(json, "memories").stream().map(this::memory).toList(),
        list(json, "wires").stream().map(this::wire).toList(),
        new Circuit.Doubts(
            CaveatsJson.read(json, ports).doubt(),
            list(json, "guesses").stream().map(Json::text).toList()));
  }

  private void declareSignals(Json json) {
    for (Json each : list(json, "signals")) {
      Term.Type type = each.get("type").constant(Term.Type.values());
      Signal signal = new Signal(each.get("name").text(), terms.index(each.get("top")), type);
      each.expect(signal.width() > 1 || !signal.isSigned(), "two bits or more for a signed signal");
      declare(each.get("name"), signal);
    }
    for (Json each : list(json, "memories")) {
      Json name = each.get("name");
      List<Integer> widths =
          List.of(
              each.get("address_bits").number(1, MOST_ADDRESS_BITS),
              each.get("width").number(1, Port.WIDEST));
      name.expect(
          !terms.signals.containsKey(name.text())
              && terms.memories.put(name.text(), widths) == null,
          "a name of its own");
    }
  }

  private static List<Json> list(Json object, String name) {
    return object.find(name).map(Json::list).orElse(List.of());
  }

  private static String remark(Json object) {
    return object.find("remark").map(Json::text).orElse("");
  }

  private Constant define(Json name, String kind, Literal value) {
    Constant constant = new Constant(name.text(), value);
    if (!terms.define(constant, kind, name.text())) {
      throw name.error("two " + kind + "s are called " + quote(name.text()));
    }
    return constant;
  }

  private Signal declare(Json name, Signal signal) {
    name.expect(
        !signal.name().startsWith(" ") && terms.signals.put(signal.name(), signal) == null,
        "a name of its own");
    return signal;
  }

  private Literal literal(Json json) {
    Term term = terms.read(json);
    json.expect(term instanceof Literal, "a literal");
    return (Literal) term;
  }

  private List<Statement> body(Json owner) {
    List<Statement> body = new ArrayList<>();
    for (Json each : list(owner, "do")) {
      if (each.find("choose").isPresent()) {
        List<Json> branches = each.get("choose").list();
        each.expect(!branches.isEmpty(), "at least one branch");
        body.add(new Choice(branches.stream().map(this::branch).toList()));
      } else {
        body.add(
            each.find("set").isPresent()
                ? assignment(each)
                : new Comment(each.get("remark").text()));
      }
    }
    return body;
  }

  private Branch branch(Json json) {
    Term condition = json.find("if").map(test -> terms.bits(test, 1)).orElse(Literal.TRUE);
    return new Branch(condition, body(json), remark(json));
  }

  private Assignment assignment(Json json) {
    Signal target = terms.signal(json.get("set"));
    return new Assignment(target, terms.value(json.get("to"), target));
  }

  private Register register(Json json) {
    Signal signal = terms.signal(json.get("name"));
    terms.value(json.get("reset"), signal);
    return new Register(
        signal, literal(json.get("reset")), terms.value(json.get("next"), signal), remark(json));
  }

  private Memory memory(Json json) {
    return new Memory(
        json.get("name").text(),
        terms.bits(json.get("write"), 1),
        terms.bits(json.get("address"), json.get("address_bits").number(1, MOST_ADDRESS_BITS)),
        terms.bits(json.get("data"), json.get("width").number(1, Port.WIDEST)));
  }

  private Wire wire(Json json) {
    Signal signal = terms.signal(json.get("name"));
    return new Wire(signal, terms.value(json.get("value"), signal), remark(json));
  }
}
