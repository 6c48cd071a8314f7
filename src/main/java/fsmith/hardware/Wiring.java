package fsmith.hardware;

import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The identifiers of a module and its ports, which have the first choice of names. */
final class Wiring {
  /**
   * An input or output as the module has it.
   *
   * @param pulse whether it is an output that logic drives low while the enable is low
   */
  record Pin(Port port, String name, boolean pulse) {}

  final Syntax syntax;
  final Hardware options;
  final Ports ports;
  final Map<String, String> renamed = new LinkedHashMap<>();
  final String module;
  final String clock;
  final List<Pin> inputs = new ArrayList<>();
  final List<Pin> outputs = new ArrayList<>();
  final boolean resetActiveLow;

  /** Each is empty if the module has no such port. */
  final String reset;

  final String enable;
  final String illegal;
  private final Namespace names;

  Wiring(Ports ports, String moduleName, Hardware options) {
    this.syntax = new Syntax(options.language(), options.templates());
    this.names = new Namespace(syntax);
    this.options = options;
    this.ports = ports;
    this.resetActiveLow = options.resetActiveLow().orElse(ports.resetActiveLow());
    // Verilator cannot take a top module that has a port of its own name.
    module = claim(moduleName, "");
    List<Port> all = new ArrayList<>(ports.inputs().ports());
    all.addAll(ports.outputs().ports());
    List<String> wanted = new ArrayList<>(all.stream().map(Port::name).toList());
    wanted.add(ports.clock());
    if (!options.has(Feature.NO_RESET)) {
      wanted.add(resetName());
    }
    int firstOutput = ports.inputs().ports().size();
    Map<Integer, String> given = new HashMap<>();
    for (boolean legalOnly : new boolean[] {true, false}) {
      for (int place = 0; place < wanted.size(); place++) {
        if (!given.containsKey(place) && (!legalOnly || names.allows(wanted.get(place)))) {
          boolean output = place >= firstOutput && place < all.size();
          given.put(place, claim(wanted.get(place), output ? ".output" : ".input"));
        }
      }
    }
    clock = given.getOrDefault(all.size(), "");
    reset = given.getOrDefault(all.size() + 1, "");
    enable = options.has(Feature.CLOCK_ENABLE) ? claim(options.names().enable(), ".input") : "";
    illegal = options.has(Feature.FLAG_ILLEGAL) ? claim("illegal", ".output") : "";
    for (int place = 0; place < all.size(); place++) {
      Port port = all.get(place);
      boolean unseen = options.has(Feature.FLAG_UNSEEN) && place == all.size() - 1;
      boolean pulse = place >= firstOutput && !enable.isEmpty() && (ports.pulses() || unseen);
      (place < firstOutput ? inputs : outputs)
          .add(new Pin(port, given.getOrDefault(place, ""), pulse));
    }
  }

  /** The wiring of a monitor, whose inputs are this module's inputs, outputs and any flag. */
  Wiring watchedBy(Ports monitor) {
    return new Wiring(this, monitor);
  }

  private Wiring(Wiring design, Ports ports) {
    this.syntax = design.syntax;
    this.names = design.namespace();
    this.options =
        design
            .options
            .without(Feature.REGISTERED)
            .without(Feature.FLAG_ILLEGAL)
            .without(Feature.SMALL);
    this.ports = ports;
    this.resetActiveLow = design.resetActiveLow;
    module = names.claim(design.module + "_monitor");
    clock = design.clock;
    reset = design.reset;
    enable = design.enable;
    illegal = "";
    List<String> given = new ArrayList<>();
    design.inputs.forEach(pin -> given.add(pin.name));
    design.outputs.forEach(pin -> given.add(pin.name));
    given.add(design.illegal);
    ports
        .inputs()
        .ports()
        .forEach(port -> inputs.add(new Pin(port, given.get(inputs.size()), false)));
    outputs.add(new Pin(ports.outputs().ports().getFirst(), names.claim("error"), false));
  }

  /** A reset whose polarity is changed gets a name that tells so. */
  private String resetName() {
    String suffix = resetActiveLow ? "_n" : "";
    String other = ports.reset().equals(Ports.RESET + suffix) ? "reset" : Ports.RESET;
    return resetActiveLow == ports.resetActiveLow() ? ports.reset() : other + suffix;
  }

  private String claim(String wanted, String role) {
    String name = names.claim(wanted, role);
    if (!name.equals(wanted)) {
      renamed.put(wanted, name);
    }
    return name;
  }

  /** A new namespace, in which the ports' names are taken. */
  Namespace namespace() {
    return names.copy();
  }

  /** The variables that the templates of modules and of testbenches have in common. */
  Map<String, Object> variables() {
    Map<String, Object> view = new HashMap<>();
    view.put("name", module);
    view.put("clock", clock);
    view.put("falling_edge", ports.fallingEdge());
    view.put("reset", reset);
    view.put("reset_active_low", resetActiveLow);
    view.put("async_reset", options.has(Feature.ASYNC_RESET));
    view.put("registered", options.has(Feature.REGISTERED));
    view.put("enable", enable);
    view.put("illegal", illegal);
    return view;
  }
}
