package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Lookup;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import fsmith.learn.registers.signal.Variable;
import fsmith.model.Port;
import fsmith.model.Ports;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the parts of a circuit for their jobs, after the ports that they serve. */
final class Names {
  private static final Map<Op, String> OPERATIONS =
      Map.of(
          Op.ADD, "sum",
          Op.SUBTRACT, "difference",
          Op.XOR, "xor",
          Op.OR, "union",
          Op.AND, "masked",
          Op.MAXIMUM, "max",
          Op.MINIMUM, "min",
          Op.LOWEST, "first",
          Op.ABOVE, "above",
          Op.MULTIPLY, "product");

  private final Ports ports;
  private final Netlist netlist;
  private final ControlMachine control;

  Names(Ports ports, Netlist netlist, ControlMachine control) {
    this.ports = ports;
    this.netlist = netlist;
    this.control = control;
  }

  Port port(Pin pin) {
    return (pin.output ? ports.outputs() : ports.inputs()).ports().get(pin.port);
  }

  /** An output, or a piece of one. */
  String piece(Pin pin) {
    return port(pin).name() + (pin.width == port(pin).width() ? "" : "_" + pin.low);
  }

  /** The first port that an expression reads, an input if there is one. */
  private Optional<String> subject(Expr expr) {
    return expr.nodes().stream()
        .flatMap(node ->
            node instanceof Variable variable ? variable.source.nodes().stream() : Stream.of(node))
        .filter(Pin.class::isInstance)
        .map(Pin.class::cast)
        .min(
            Comparator.comparing((Pin pin) -> pin.width != expr.width)
                .thenComparing(pin -> pin.output)
                .thenComparingInt(pin -> pin.port))
        .map(pin -> port(pin).name());
  }

  /** The only output that reads an expression, if there is just one. */
  private Optional<String> user(Expr expr) {
    List<String> users = new ArrayList<>();
    for (Pin output : netlist.hypothesis.outputs()) {
      Netlist.Flop flop = netlist.flops.get(output);
      if ((flop == null ? Objects.requireNonNull(netlist.logic.get(output)) : flop.next())
          .uses(expr)) {
        users.add(port(output).name());
      }
    }
    return users.stream().findFirst().filter(_ -> users.size() == 1);
  }

  /** A register, a delay line, a memory or a wire. */
  String of(Expr expr) {
    return switch (expr) {
      case Variable variable ->
          register(variable, Objects.requireNonNull(netlist.origins.get(variable)));
      case Tap tap ->
          prefixed(
              subject(tap.source()),
              tap.depth > 1 ? "shift" : tap.event().equals(Constant.TRUE) ? "last" : "held");
      case Lookup memory -> prefixed(subject(memory.data()), "memory");
      case Apply apply -> prefixed(subject(apply), OPERATIONS.getOrDefault(apply.op, "next"));
      default -> prefixed(subject(expr), expr instanceof Choice ? "step" : "bits");
    };
  }

  private static String prefixed(Optional<String> port, String job) {
    return port.map(name -> name + "_").orElse("") + job;
  }

  private String register(Variable variable, Register register) {
    Optional<Register.Rule> data =
        register.rules.stream()
            .filter(rule -> !(rule.operand() instanceof Constant) && rule.operand().width > 1)
            .findFirst();
    if (data.isPresent()) {
      Op op = register.rules.getFirst().op();
      String job =
          register.isCount()
              ? "left"
              : register.rules.getFirst().operand().width == 1
                  ? "shift"
                  : op.isFeedback()
                      ? "lfsr"
                      : op == Op.AND ? "latched" : OPERATIONS.getOrDefault(op, "held");
      Expr source = op == Op.AND ? register.rules.getLast().operand() : data.get().operand();
      return prefixed(subject(source), job);
    }
    List<Register.Rule> steps = register.rules.stream().filter(Register.Rule::isStep).toList();
    if (steps.isEmpty() || variable.width == 1) {
      Stream<Register.Rule> setting =
          register.rules.stream()
              .filter(rule -> !rule.operand().equals(new Constant(0, rule.operand().width)));
      return variable.width > 1
          ? prefixed(user(variable), "phase")
          : prefixed(setting.findFirst().flatMap(rule -> subject(rule.guard())), "seen");
    }
    return steps.size() > 1 ? level(steps) : count(variable, steps.getFirst().guard());
  }

  private static String level(List<Register.Rule> steps) {
    return steps.stream().anyMatch(step -> ((Constant) step.operand()).value < 0)
        ? "level"
        : "total";
  }

  private String count(Variable variable, Expr step) {
    List<Expr> tests = Logic.tests(step).stream().filter(test -> !test.readsSelf).toList();
    Optional<Expr> prescaler =
        tests.stream()
            .flatMap(test -> test.parts.stream())
            .filter(part -> Logic.is(Op.REMAINDER, part))
            .findFirst();
    if (prescaler.isPresent()) {
      return paces(prescaler.get()) ? "bit_count" : prefixed(user(variable), "turn_count");
    } else if (Logic.is(Op.REMAINDER, variable.source) && paces(variable.source)) {
      return "baud_count";
    } else if (netlist.hypothesis.nodes().stream()
        .anyMatch(node ->
            node instanceof Lookup memory
                && memory.parts.subList(2, 4).stream()
                    .anyMatch(address -> address.uses(variable.source)))) {
      return prefixed(subject(step), "pointer");
    } else if (Logic.operands(Op.AND, step).stream()
        .anyMatch(part -> Logic.operands(Op.NOT, part).getFirst() instanceof Pin)) {
      return prefixed(subject(step), "count");
    }
    return prefixed(
        user(variable), Logic.is(Op.REMAINDER, variable.source) ? "cycle_count" : "timer");
  }

  /** Whether a prescaler gives the pace at which bits are shifted in or out. */
  private boolean paces(Expr remainder) {
    return netlist.hypothesis.nodes().stream()
        .filter(node ->
            node instanceof Tap
                || (node instanceof Register register && register.width > 1 && !register.isCount()))
        .anyMatch(node -> node.uses(remainder));
  }

  /**
   * A limit is named after its count if that wraps there, or else the state or output that waits
   * for it.
   */
  String limit(Apply test) {
    Variable count = (Variable) test.left();
    String own = of(count);
    boolean wraps =
        Logic.is(Op.REMAINDER, count.source)
            && Objects.requireNonNull(netlist.flops.get(count)).next().uses(test);
    List<String> states = states();
    Optional<String> waiting =
        IntStream.range(0, states.size())
            .filter(state -> control.transitions.get(state).uses(test))
            .mapToObj(states::get)
            .findFirst();
    String subject =
        wraps || own.equals("bit_count")
            ? own.replaceAll("_count$", "")
            : waiting.or(() -> user(test)).orElse(own);
    return (subject + (test.op == Op.EQUAL && !own.equals("level") ? "_last" : "_limit"))
        .toUpperCase(Locale.ROOT);
  }

  /** Each state is named after the outputs that are high in it, or else after where it stands. */
  List<String> states() {
    List<String> names = new ArrayList<>();
    for (int state = 0; state < control.states.size(); state++) {
      List<String> high = new ArrayList<>();
      for (Pin output : netlist.hypothesis.outputs()) {
        boolean decided =
            IntStream.range(0, control.states.size())
                .anyMatch(other -> control.value(output, other).equals(OptionalLong.of(0)));
        if (output.width == 1
            && decided
            && control.value(output, state).equals(OptionalLong.of(1))) {
          high.add(piece(output).toUpperCase(Locale.ROOT));
        }
      }
      Expr list = control.transitions.get(state);
      boolean waits = Choice.otherwise(list).equals(ControlMachine.number(state));
      String plain =
          state == 0
              ? "IDLE"
              : control.states.size() == 2
                  ? "BUSY"
                  : control.bits.getFirst().width > 1 ? "S" + state : waits ? "WAIT" : "PAUSE";
      names.add(high.isEmpty() || high.size() > 3 ? plain : String.join("_", high));
    }
    return names;
  }
}
