package fsmith.hardware;

import fsmith.hardware.Wiring.Pin;
import fsmith.model.BadInputException;
import fsmith.model.Circuit;
import fsmith.model.Encoding;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Language;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.rtl.Monitor;
import fsmith.rtl.Scope;
import fsmith.syntax.Syntax;
import fsmith.template.Stamp;
import fsmith.template.Templates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses a plan for a blueprint, and prints its module, testbench and monitor. */
public final class Generator {
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w .+-]{0,99}");

  private final Blueprint blueprint;
  private final String name;
  private final List<String> origin;
  private final Hardware options;
  private final Wiring wiring;
  private final List<String> remarks = new ArrayList<>();

  private Generator(Blueprint blueprint, String name, List<String> origin, Hardware options) {
    this.blueprint = blueprint;
    this.name = name;
    this.origin = origin.stream().map(Syntax::comment).toList();
    this.options = options;
    this.wiring = new Wiring(blueprint.ports(), name, options);
  }

  /** {@code origin} has the lines of the header that say where the model came from. */
  public static Hdl of(Blueprint blueprint, String name, List<String> origin, Hardware options) {
    if (name.isBlank()) {
      throw new BadInputException("the module's name is empty", "give one, as in --name detector");
    }
    OptionCheck.require(blueprint, options);
    return new Generator(blueprint, name, origin, options).run();
  }

  private Hdl run() {
    String module = module(plan(), wiring);
    remarks.addAll(0, blueprint.remarks(wiring));
    TestSuite suite = blueprint.tests();
    remarks.addAll(suite.remarks());
    if (wiring.reset.isEmpty()) {
      HomingRuns homing = new HomingRuns(suite);
      suite = homing.joined();
      if (homing.dropped() > 0) {
        remarks.add(
            "testbench: with no reset, each run that cannot return to the first state needs an"
                + " instance of its own, and "
                + homing.dropped()
                + " are left out");
      }
    }
    String testbench = render("testbench", options, TestbenchView.of(suite, wiring));
    Optional<String> monitor =
        options.has(Feature.MONITOR) ? Optional.of(monitor()) : Optional.empty();
    return new Hdl(
        options.language(),
        fileName(),
        wiring.module,
        module,
        testbench,
        monitor,
        Collections.unmodifiableMap(wiring.renamed),
        options.names().states(),
        options.has(Feature.REGISTERED),
        remarks);
  }

  private String fileName() {
    return FILE_NAME.matcher(name).matches() ? name : wiring.module;
  }

  private Plan plan() {
    if (!options.has(Feature.SMALL)) {
      return Plan.readable(blueprint.controls().getFirst(), options.encoding());
    }
    // Yosys reads no VHDL, so it measures the same circuits in Verilog.
    Wiring measured =
        options.language() == Language.VHDL
            ? new Wiring(
                blueprint.ports(),
                name,
                options.with(Language.VERILOG).withTemplates(Optional.empty()))
            : wiring;
    AreaOptimiser.Choice choice =
        AreaOptimiser.smallest(
            options.names().states().isEmpty()
                ? blueprint.controls()
                : blueprint.controls().subList(0, 1),
            options,
            plan -> module(plan, measured));
    remarks.add(choice.remark());
    return choice.plan();
  }

  private String module(Plan plan, Wiring own) {
    Encoding encoding =
        plan.style() == Plan.Style.RECODED ? Encoding.AUTO : plan.codes().encoding();
    ModuleView module = view(gated(blueprint.lowered(plan)), encoding, own);
    blueprint.describe(plan, own, module.ids, module.view);
    return render("module", own.options, module.view);
  }

  /** The variables of a circuit, with a header that says nothing yet. */
  private ModuleView view(Circuit circuit, Encoding encoding, Wiring own) {
    ModuleView module = new ModuleView(circuit, encoding, own);
    module.view.putAll(
        Map.of(
            "origin",
            origin,
            "file_named_otherwise",
            !fileName().equals(wiring.module),
            "table",
            List.of(),
            "assertions",
            List.of(),
            "guessed",
            false,
            "partial",
            false,
            "free",
            false,
            "unseen",
            "",
            "known",
            ""));
    module.view.put("guesses", List.of());
    return module;
  }

  private static String render(String part, Hardware options, Map<String, Object> view) {
    Language family = options.language().family();
    String text = Templates.render(part + family.ending() + ".j2", options.templates(), view);
    return Stamp.stamped(family, text);
  }

  private Set<String> pulses() {
    return wiring.outputs.stream()
        .filter(Pin::pulse)
        .map(pin -> pin.port().name())
        .collect(Collectors.toSet());
  }

  /** The circuit whose pulses are low while the enable is. */
  private Circuit gated(Circuit circuit) {
    Set<String> pulses = pulses();
    return pulses.isEmpty()
        ? circuit
        : circuit.withValues(
            (target, value) -> pulses.contains(target.name()) ? masked(value) : value);
  }

  private static Term masked(Term value) {
    Literal low = value.width() == 1 ? Literal.FALSE : Literal.zero(value.width());
    if (value instanceof Term.DontCare) {
      return low;
    }
    return value.width() == 1
        ? Term.and(Identifiers.ENABLE, value)
        : Operator.MUX.of(Identifiers.ENABLE, value, low);
  }

  /** The monitor has the module's own port names, so that it can be connected by name. */
  private String monitor() {
    Monitor.Reference reference = blueprint.reference();
    Term reset = wiring.resetActiveLow ? Term.not(Identifiers.RESET) : Identifiers.RESET;
    Port illegal = Port.bits(new Scope(reference.circuit()).name("illegal"), 1);
    Monitor monitor =
        new Monitor(
            reference.with(gated(reference.circuit())),
            new Monitor.Timing(
                wiring.reset.isEmpty() ? Literal.FALSE : reset,
                wiring.enable.isEmpty() ? Literal.TRUE : Identifiers.ENABLE,
                options.has(Feature.REGISTERED),
                pulses(),
                wiring.illegal.isEmpty() ? List.of() : List.of(illegal)));
    Wiring own = wiring.watchedBy(monitor.circuit().ports());
    ModuleView module = view(monitor.circuit(), Encoding.BINARY, own);
    List<Object> assertions = new ArrayList<>();
    for (Pin pin : own.inputs) {
      Term.Signal wrong = monitor.departures().get(pin.port().name());
      if (wrong != null) {
        assertions.add(Map.of("port", pin.name(), "wrong", module.ids.of(wrong)));
      }
    }
    module.view.put("kind", "MONITOR");
    module.view.put("design", wiring.module);
    module.view.put("assertions", assertions);
    module.view.put("guessed", !reference.guess().equals(Literal.FALSE));
    String error = own.outputs.getFirst().name();
    if (!error.equals("error")) {
      remarks.add("monitor: its output is " + error + ", as the name error is taken");
    }
    return render("module", own.options, module.view);
  }
}
