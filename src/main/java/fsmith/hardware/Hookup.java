package fsmith.hardware;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import fsmith.model.ModuleHeader;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Role;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.template.Templates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The Verilog around an existing module, to play inputs to it or to prove it. Ports are matched by
 * name. Failing that, a clock and a reset are known by their usual names, and a side's only port
 * meets the only one left.
 */
public final class Hookup {
  private static final Pattern FIXED = Pattern.compile("[01]+");

  private final ModuleHeader module;
  // The names that the ports would have had if the module were generated.
  private final Wiring generated;
  private final Position where;
  private final List<Object> connections = new ArrayList<>();

  private Hookup(ModuleHeader module, Wiring generated, Position where) {
    this.generated = generated;
    this.module = module;
    this.where = where;
  }

  /** A driver that plays the inputs in a file. */
  public static String driver(Ports ports, ModuleHeader module, Position where) {
    return Templates.render("oracle.v.j2", variables(ports, module, Hardware.DEFAULT, where));
  }

  /**
   * A miter whose output rises when the module departs from what a machine defines. Its side of the
   * machine is the plain table, and shares nothing with how modules are generated.
   */
  public static String miter(
      Machine machine, ModuleHeader module, Hardware options, Position where) {
    List<Object> states = new ArrayList<>();
    for (State state : machine.states()) {
      List<Object> rows = new ArrayList<>();
      for (Transition each : state.transitions()) {
        int next = each.next() == Transition.OPEN ? machine.size() : each.next();
        rows.add(
            Map.of(
                "guard",
                differs("inputs", each.guard()),
                "next",
                next,
                "output",
                differs("response", each.output().value())));
      }
      states.add(
          Map.of(
              "output",
              state.output().value().isFree() ? "" : differs("response", state.output().value()),
              "rows",
              rows));
    }
    Map<String, Object> view = new HashMap<>(variables(machine.ports(), module, options, where));
    view.put("states", states);
    view.put("state_bits", Port.bitsFor(machine.size() + 1));
    view.put("registered", options.has(Hardware.Feature.REGISTERED));
    return Templates.render("miter.v.j2", view);
  }

  /**
   * The condition that a signal does not match a pattern, on just the runs of bits that it fixes.
   */
  private static String differs(String signal, Cube pattern) {
    StringJoiner runs = new StringJoiner(", ", "{", "}");
    int top = pattern.width() - 1;
    FIXED
        .matcher(pattern.toString())
        .results()
        .forEach(
            run ->
                runs.add(signal + "[" + (top - run.start()) + ":" + (top - run.end() + 1) + "]"));
    Cube fixed = Cube.parse(pattern.toString().replace("-", ""));
    return pattern.isFree() ? "1'b0" : runs + " != " + Literals.binary(fixed);
  }

  private static Map<String, Object> variables(
      Ports ports, ModuleHeader module, Hardware options, Position where) {
    Hookup driver = new Hookup(module, new Wiring(ports, module.name(), options), where);
    List<Port> inputs = new ArrayList<>(module.inputs());
    driver.connect(
        driver.take(inputs, ports.clock(), name -> Role.of(name) == Role.CLOCK, 1),
        ports.fallingEdge() ? "!clock" : "clock");
    Port reset = driver.take(inputs, ports.reset(), name -> Role.of(name) == Role.RESET, 1);
    boolean low =
        reset.name().equals(ports.reset())
            ? ports.resetActiveLow()
            : Role.isActiveLow(reset.name());
    driver.connect(reset, low ? "!reset" : "reset");
    if (options.has(Hardware.Feature.CLOCK_ENABLE)) {
      driver.connect(driver.take(inputs, driver.generated.enable, name -> false, 1), "1'b1");
    }
    driver.connect(ports.inputs(), inputs, "stimulus");
    if (!inputs.isEmpty()) {
      throw driver.misfit("the examples give no value for input " + quote(inputs.get(0).name()));
    }
    driver.connect(ports.outputs(), new ArrayList<>(module.outputs()), "response");
    return Map.of(
        "name", escaped(module.name()),
        "input_bits", ports.inputs().width(),
        "output_bits", ports.outputs().width(),
        "connections", driver.connections);
  }

  private void connect(Bus bus, List<Port> left, String signal) {
    int above = bus.width();
    for (Port port : bus.ports()) {
      boolean alone = bus.ports().size() == 1 && left.size() == 1;
      String bits = "[" + (above - 1) + ":" + (above - port.width()) + "]";
      connect(take(left, port.name(), name -> alone, port.width()), signal + bits);
      above -= port.width();
    }
  }

  private void connect(Port port, String signal) {
    connections.add(Map.of("port", escaped(port.name()), "signal", signal));
  }

  /** An escaped identifier is the same name, whatever characters it has. */
  private static String escaped(String name) {
    return "\\" + name + " ";
  }

  /** Removes the port of that name, or else the only one whose name has the usual form. */
  private Port take(List<Port> left, String name, Predicate<String> usual, int width) {
    String legal = generated.renamed.getOrDefault(name, name);
    List<Port> found =
        left.stream()
            .filter(port -> port.name().equals(name) || port.name().equals(legal))
            .toList();
    if (found.isEmpty()) {
      found = left.stream().filter(p -> usual.test(p.name())).toList();
    }
    if (found.size() != 1) {
      throw misfit("module " + quote(module.name()) + " has no port " + quote(name));
    }
    if (found.get(0).width() != width) {
      throw misfit("port " + found.get(0) + " has " + width + " in the examples");
    }
    left.remove(found.get(0));
    return found.get(0);
  }

  private BadInputException misfit(String cause) {
    return new BadInputException(
        where,
        cause,
        "declare the module's ports in the examples, with .inputs, .outputs, .clock and .reset");
  }
}
