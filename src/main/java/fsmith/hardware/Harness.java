package fsmith.hardware;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Connections;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Role;
import fsmith.model.VerilogModule;
import fsmith.template.Templates;
import fsmith.tools.UserModule;
import fsmith.tools.VerilogText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Puts an existing module in a harness, to play inputs to it or to prove it. Ports are matched by
 * name. Failing that, a clock and a reset are known by their usual names, and a side's only port
 * meets the only one left.
 */
public final class Harness {
  private final VerilogModule module;
  private final UserModule.Header header;
  private final Ports ports;
  // The names that the ports would have had if the module were generated.
  private final Wiring generated;
  private final List<Port> inputs;
  private final List<Port> outputs;
  private final List<Object> wires = new ArrayList<>();
  private final Map<String, String> renamed = new LinkedHashMap<>();

  private Harness(UserModule circuit, Ports ports, Hardware options) {
    this.module = circuit.source();
    this.header = circuit.top();
    this.ports = ports;
    this.generated = new Wiring(ports, header.name(), options);
    this.inputs = new ArrayList<>(header.inputs());
    this.outputs = new ArrayList<>(header.outputs());
  }

  /** Attaches a harness with a model's ports to a module's circuit. */
  public static Connections attach(UserModule circuit, Ports ports, Hardware options) {
    Harness harness = new Harness(circuit, ports, options);
    Connections connections = harness.connectAll(options);
    Map<String, Object> view =
        Map.of(
            "instance", VerilogText.instance(connections.top(), circuit.source().parameters()),
            "input_bits", ports.inputs().width(),
            "output_bits", ports.outputs().width(),
            "connections", harness.wires);
    circuit.attach(Templates.render("harness.v.j2", view), Templates.render("oracle.v.j2", view));
    return connections;
  }

  /** The module's own ports: all but its clock, its reset, any named enable and what is tied. */
  public static Ports ports(UserModule circuit) {
    Harness harness = new Harness(circuit, new Ports(Bus.of(), Bus.of()), Hardware.DEFAULT);
    Connections controls = harness.connectControls(Hardware.DEFAULT);
    if (harness.outputs.isEmpty()) {
      throw harness.misfit("the module has no outputs", "name another with --top");
    }
    return new Ports(new Bus(harness.inputs), new Bus(harness.outputs))
        .withClock(controls.clock(), controls.fallingEdge())
        .withReset(controls.reset(), controls.resetActiveLow());
  }

  private Connections connectControls(Hardware options) {
    VerilogModule.Controls given = module.controls();
    module.ties().forEach(this::tie);
    Port clock =
        control("clock", given.clock(), ports.clock(), port -> Role.of(port.name()) == Role.CLOCK);
    boolean falling = given.fallingEdge().orElse(ports.fallingEdge());
    connect(clock, falling ? "!clock" : "clock");

    Port reset =
        control("reset", given.reset(), ports.reset(), port -> Role.of(port.name()) == Role.RESET);
    boolean lowByName =
        isCalled(reset, ports.reset()) ? ports.resetActiveLow() : Role.isActiveLow(reset.name());
    boolean low = given.resetActiveLow().or(options::resetActiveLow).orElse(lowByName);
    int inputBits = ports.inputs().width();
    connect(reset, (low ? "!" : "") + "stimulus[" + (inputBits + 1) + "]");

    String enable = "";
    if (options.has(Hardware.Feature.CLOCK_ENABLE) || !given.enable().isEmpty()) {
      Port port = control("enable", given.enable(), generated.enable, _ -> true);
      connect(port, "stimulus[" + inputBits + "]");
      enable = port.name();
    }
    return new Connections(
        header.name(), clock.name(), falling, reset.name(), low, enable, renamed, List.of());
  }

  private Connections connectAll(Hardware options) {
    Connections controls = connectControls(options);
    connect(ports.inputs(), inputs, "input", "stimulus");
    if (!inputs.isEmpty()) {
      String name = inputs.getFirst().name();
      throw misfit(
          "the examples give no value for input " + quote(name),
          "hold it with --tie "
              + name
              + "=VALUE, or name it with --enable if it is a clock enable");
    }
    connect(ports.outputs(), outputs, "output", "response");
    List<String> unchecked = outputs.stream().map(Port::name).toList();
    return new Connections(
        header.name(),
        controls.clock(),
        controls.fallingEdge(),
        controls.reset(),
        controls.resetActiveLow(),
        controls.enable(),
        renamed,
        unchecked);
  }

  private void tie(String name, String text) {
    Port port =
        only(inputs, each -> each.name().equals(name))
            .orElseThrow(
                () -> lacks("input " + quote(name) + " to tie", inputs, "name one of them"));
    if (isData(port)) {
      throw misfit("the model drives input " + quote(name), "tie only inputs that the model lacks");
    }
    Optional<BigInteger> value =
        VerilogText.number(text).filter(number -> number.bitLength() <= port.width());
    if (value.isEmpty()) {
      throw misfit(
          quote(text) + " is no value for input " + port,
          "give a number that fits, such as 1, 0x1F or 5'b11111");
    }
    inputs.remove(port);
    connect(port, port.width() + "'b" + Cube.of(port.width(), value.get()));
  }

  /** Takes the input that the user named, or else the model, or else the only likely one. */
  private Port control(String role, String given, String own, Predicate<Port> likely) {

    Optional<Port> found =
        given.isEmpty()
            ? only(inputs, port -> isCalled(port, own) && !isData(port))
                .or(() -> only(inputs, port -> !isData(port) && likely.test(port)))
            : only(inputs, port -> port.name().equals(given));
    String what = given.isEmpty() ? "input that is clearly its " + role : "input " + quote(given);
    Port port =
        found.orElseThrow(() -> lacks(what, inputs, "name its " + role + " with --" + role));
    if (port.width() != 1) {
      throw misfit(
          "the " + role + " " + port + " has more than one bit", "name another with --" + role);
    }
    inputs.remove(port);
    return port;
  }

  private void connect(Bus bus, List<Port> left, String side, String signal) {
    String remedy = "declare the module's ports in the examples, with .inputs and .outputs";
    int above = bus.width();
    for (Port own : bus.ports()) {
      Port port =
          only(left, each -> isCalled(each, own.name()))
              .or(() -> only(left, _ -> bus.ports().size() == 1))
              .orElseThrow(() -> lacks(side + " " + quote(own.name()), left, remedy));
      if (port.width() != own.width()) {
        throw misfit("port " + port + " has " + own.width() + " in the examples", remedy);
      }
      if (!port.name().equals(own.name())) {
        renamed.put(own.name(), port.name());
      }
      left.remove(port);
      connect(port, signal + "[" + (above - 1) + ":" + (above - own.width()) + "]");
      above -= own.width();
    }
  }

  private void connect(Port port, String signal) {
    wires.add(Map.of("port", VerilogText.identifier(port.name()), "signal", signal));
  }

  private boolean isData(Port port) {
    return ports.inputs().ports().stream().anyMatch(own -> isCalled(port, own.name()));
  }

  private boolean isCalled(Port port, String name) {
    return port.name().equals(name) || port.name().equals(generated.renamed.get(name));
  }

  private static Optional<Port> only(List<Port> candidates, Predicate<Port> test) {
    List<Port> found = candidates.stream().filter(test).toList();
    return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
  }

  private BadInputException lacks(String what, List<Port> left, String remedy) {
    List<String> names = left.stream().map(port -> quote(port.name())).toList();
    String among = left.isEmpty() ? "" : " among " + String.join(", ", names);
    return misfit("module " + quote(header.name()) + " has no " + what + among, remedy);
  }

  private BadInputException misfit(String cause, String remedy) {
    return new BadInputException(module.where(), cause, remedy);
  }
}
