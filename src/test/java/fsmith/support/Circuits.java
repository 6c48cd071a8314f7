package fsmith.support;

import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Circuit.Control;
import fsmith.model.Circuit.ControlState;
import fsmith.model.Circuit.Memory;
import fsmith.model.Circuit.Register;
import fsmith.model.Circuit.Wire;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Statement;
import fsmith.model.Statement.Assignment;
import fsmith.model.Statement.Branch;
import fsmith.model.Statement.Choice;
import fsmith.model.Term;
import fsmith.model.Term.Constant;
import fsmith.model.Term.Index;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Radix;
import fsmith.model.Term.Signal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random circuits from the whole grammar of terms and statements. */
public final class Circuits {
  private static final Signal STATE = Signal.of("state_q", 2);
  private static final Signal NEXT = Signal.of("state_d", 2);
  private static final Signal BALANCE = new Signal("balance", Index.of(4), Term.Type.SIGNED);
  private static final Signal COUNT = new Signal("count", Index.of(7), Term.Type.UNSIGNED);
  private static final Constant LIMIT = new Constant("LIMIT", Literal.of(100, 8, Radix.DECIMAL));
  private static final List<Constant> CODES =
      IntStream.range(0, 3)
          .mapToObj(at -> new Constant("S" + at, Literal.of(at, 2, Radix.DECIMAL)))
          .toList();

  private final Random random;
  private final List<Signal> readable =
      new ArrayList<>(
          List.of(Signal.of("go", 1), Signal.of("data", 8), COUNT, Signal.of("flag", 1)));

  private Circuits(Random random) {
    this.random = random;
  }

  public static Circuit random(Random random) {
    return new Circuits(random).circuit();
  }

  private Circuit circuit() {
    List<Signal> driven = List.of(Signal.of("strobe", 1), Signal.of("word", 4));
    List<Assignment> defaults =
        driven.stream().map(each -> new Assignment(each, term(each.width(), 1))).toList();
    List<ControlState> states =
        CODES.stream().map(code -> new ControlState(code, body(driven, 2))).toList();
    readable.addAll(driven);
    Term step =
        Operator.MUX.of(
            term(1, 1), Literal.integer(3), Operator.ADD.of(BALANCE, Literal.integer(-5)));
    List<Register> registers =
        List.of(
            new Register(COUNT, literal(8), term(8, 3), "verilator lint_off */ `x \\"),
            new Register(Signal.of("flag", 1), literal(1), term(1, 3), ""),
            new Register(BALANCE, Literal.integer(-2), step, ""));
    Signal wide = new Signal("wide", Index.of(7), Term.Type.SIGNED);
    List<Wire> wires =
        List.of(
            new Wire(wide, Operator.SIGN_EXTEND.of(BALANCE, Literal.integer(3)), ""),
            new Wire(
                Signal.of("result", 8),
                Operator.XOR.of(
                    term(8, 3), Operator.CONCATENATE.of(wide.bits(7, 4), wide.bits(3, 0))),
                ""),
            new Wire(Signal.of("ready", 1), term(1, 3), ""));
    Ports ports =
        new Ports(
            Bus.of(Port.bits("go", 1), Port.bits("data", 8)),
            Bus.of(Port.bits("result", 8), Port.bits("ready", 1), Port.bits("word", 4)));
    Memory memory = new Memory("store", term(1, 1), term(2, 1), term(8, 2));
    return new Circuit(
        ports,
        List.of(LIMIT),
        new Control(STATE, NEXT, defaults, states),
        registers,
        List.of(memory),
        wires);
  }

  private List<Statement> body(List<Signal> driven, int depth) {
    List<Statement> body = new ArrayList<>();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      Signal target = any(driven);
      if (depth > 0 && random.nextInt(3) > 0) {
        boolean selects = random.nextInt(5) == 0;
        List<Branch> branches = new ArrayList<>();
        for (int left = selects ? 6 : 1 + random.nextInt(3); left > 0; left--) {
          Term test =
              selects ? Operator.EQUAL.of(COUNT, Literal.of(left, 8, Radix.DECIMAL)) : term(1, 2);
          branches.add(
              new Branch(
                  left == 1 && random.nextBoolean() ? Literal.TRUE : test,
                  body(driven, selects ? 0 : depth - 1),
                  ""));
        }
        body.add(new Choice(branches));
      } else {
        body.add(
            random.nextBoolean()
                ? new Assignment(NEXT, any(CODES))
                : new Assignment(target, term(target.width(), 2)));
      }
    }
    return body;
  }

  private <T> T any(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  private Literal literal(int width) {
    return width == 8 && random.nextInt(3) == 0
        ? Literal.of("G\"'\\ ".charAt(random.nextInt(5)), 8, Radix.CHARACTER)
        : Literal.of(
            random.nextInt(1 << width),
            width,
            any(List.of(Radix.BINARY, Radix.DECIMAL, Radix.HEX)));
  }

  private Term leaf(int width) {
    Signal signal = any(readable.stream().filter(each -> each.width() >= width).toList());
    int low = random.nextInt(signal.width() - width + 1);
    return signal.bits(low + width - 1, low);
  }

  private Term operand(int width, int depth) {
    return random.nextInt(4) > 0
        ? term(width, depth)
        : width == 8 && random.nextBoolean() ? LIMIT : literal(width);
  }

  private Term term(int width, int depth) {
    if (depth == 0) {
      return leaf(width);
    }
    int other = any(List.of(2, 4, 8));
    List<Operator> comparisons =
        List.of(
            Operator.EQUAL,
            Operator.UNEQUAL,
            Operator.LESS,
            Operator.AT_LEAST,
            Operator.GREATER,
            Operator.AT_MOST);
    return switch (random.nextInt(3) + (random.nextBoolean() ? 0 : width == 1 ? 3 : 6)) {
      case 0 -> Operator.NOT.of(term(width, depth - 1));
      case 1 ->
          any(List.of(Operator.AND, Operator.OR, Operator.XOR))
              .of(term(width, depth - 1), operand(width, depth - 1));
      case 2 ->
          Operator.MUX.of(term(1, depth - 1), operand(width, depth - 1), term(width, depth - 1));
      case 3 -> any(comparisons).of(term(other, depth - 1), operand(other, depth - 1));
      case 4 ->
          random.nextBoolean()
              ? Operator.PARITY.of(term(other, depth - 1))
              : Operator.EQUAL.of(term(1, depth - 1), operand(1, depth - 1));
      case 5 ->
          random.nextBoolean()
              ? Operator.EQUAL.of(STATE, any(CODES))
              : any(comparisons).of(BALANCE, Literal.integer(random.nextInt(9) - 4));
      case 6 ->
          random.nextInt(4) == 0
              ? any(List.of(Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT))
                  .of(term(width, depth - 1), term(2, depth - 1))
              : any(List.of(
                      Operator.ADD,
                      Operator.SUBTRACT,
                      Operator.ADD,
                      Operator.MULTIPLY,
                      Operator.DIVIDE,
                      Operator.MODULO))
                  .of(term(width, depth - 1), operand(width, depth - 1));
      case 7 -> Operator.CONCATENATE.of(operand(width / 2, depth - 1), term(width / 2, depth - 1));
      default -> width == 8 ? new Term.Read("store", 8, term(2, depth - 1)) : leaf(width);
    };
  }
}
