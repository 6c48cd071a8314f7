package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Lookup;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Slice;
import fsmith.learn.registers.signal.Tap;
import fsmith.learn.registers.signal.Variable;
import fsmith.model.Circuit;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Radix;
import fsmith.model.Term.Signal;
import fsmith.rtl.Scope;
import fsmith.rtl.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/** Turns the expressions of a netlist into terms, and declares what they need as it goes. */
final class TermLowering {
  /** A smaller constant is part of a count's logic, and no delay or limit. */
  private static final int LEAST_PARAMETER = 3;

  final Scope scope;
  final List<Term.Constant> parameters = new ArrayList<>();
  final List<Circuit.Wire> wires = new ArrayList<>();
  final List<Term.Constant> codes = new ArrayList<>();

  /** The signal of each register, of each delay line's deepest stage, and of each wire. */
  final SequencedMap<Expr, Signal> signals = new LinkedHashMap<>();

  final SequencedMap<List<Expr>, String> memories = new LinkedHashMap<>();
  final Map<Expr, ShiftRegister> lines = new LinkedHashMap<>();

  /** The signal of each output port whose pieces are joined. */
  final Map<Integer, Signal> wholes = new HashMap<>();

  private final Netlist netlist;
  private final ControlMachine control;
  private final Names names;
  private final Map<String, Integer> jobs = new HashMap<>();
  private final Set<Expr> shared = new HashSet<>();
  private final Map<List<Expr>, Term.Constant> limits = new HashMap<>();

  /** {@code roots} are all the expressions that it will be given. */
  TermLowering(
      Ports ports, Netlist netlist, ControlMachine control, Names names, List<Expr> roots) {
    this.netlist = netlist;
    this.control = control;
    this.names = names;
    scope = new Scope(ports);
    int bits = Port.bitsFor(control.states.size());
    names
        .states()
        .forEach(name ->
            codes.add(
                new Term.Constant(
                    scope.name(name), Literal.of(codes.size(), bits, Radix.DECIMAL))));
    signals.put(control.current, scope.signal("state_q", bits));
    signals.put(control.next, scope.signal("state_d", bits));
    List<Expr> nodes = Expr.nodes(roots, _ -> true);
    Set<Expr> used = new HashSet<>();
    nodes.forEach(node ->
        node.parts.stream().filter(part -> !used.add(part) && part.width > 1).forEach(shared::add));
    for (Tap deepest : ShiftRegister.deepest(nodes)) {
      lines.put(
          deepest.line(),
          ShiftRegister.of(deepest, scope.name(registerName(names.of(deepest))), nodes));
    }
  }

  Signal register(Expr flop) {
    String name = flop instanceof Pin pin ? names.piece(pin) : names.of(flop);
    return signals.computeIfAbsent(flop, _ -> scope.signal(registerName(name), flop.width));
  }

  /** Registers with one job are numbered before their ending. */
  String registerName(String job) {
    int number = jobs.merge(job, 1, Integer::sum);
    return job + (number == 1 ? "" : "_" + number) + "_q";
  }

  Term of(Expr expr) {
    Signal known = expr instanceof Pin ? null : signals.get(expr);
    if (known != null) {
      return known;
    }
    Term term = spelledOut(expr);
    return shared.contains(expr) && term instanceof Term.Operation && !Logic.is(Op.NOT, expr)
        ? wire(expr, names.of(expr), term)
        : term;
  }

  /** The same with no wire for the whole. */
  Term spelledOut(Expr expr) {
    return switch (expr) {
      case Constant constant -> literal(constant.value, constant.width, Radix.HEX);
      case Variable variable -> register(variable);
      case Pin pin -> pin(pin);
      case Tap tap -> Objects.requireNonNull(lines.get(tap.line())).stage(tap.depth);
      case Lookup word ->
          new Term.Read(
              memories.computeIfAbsent(word.parts.subList(0, 3), _ -> scope.name(names.of(word))),
              word.width,
              of(word.readAddress()));
      case Slice slice -> slice(slice.word(), slice.low, slice.width);
      case Choice choice -> choice(choice);
      case Affine map ->
          XorNetwork.of(
              map, source -> slice(source.word(), source.bit(), 1), sum -> wire("feedback", sum));
      default -> operation((Apply) expr);
    };
  }

  private Signal wire(Expr expr, String name, Term value) {
    Signal signal = wire(name, value);
    signals.put(expr, signal);
    return signal;
  }

  private Signal wire(String name, Term value) {
    Signal signal = scope.signal(name, value.width());
    wires.add(new Circuit.Wire(signal, value, ""));
    return signal;
  }

  /** A term that can be sliced, and repeated without its logic. */
  private Term named(Expr expr) {
    Term term = of(expr);
    return term instanceof Signal || term instanceof Term.Slice
        ? term
        : wire(expr, names.of(expr), term);
  }

  static Literal literal(long value, int width, Radix wide) {
    Radix radix =
        width == 1 ? Radix.BINARY : width <= Byte.SIZE / 2 || value == 0 ? Radix.DECIMAL : wide;
    return new Literal(
        new BigInteger(Long.toUnsignedString(value & Expr.mask(width))), width, radix);
  }

  /** An output that is a register, or a piece of a port, is read where it is made. */
  private Term pin(Pin pin) {
    if (!pin.output) {
      return Signal.of(names.port(pin)).bits(pin.low + pin.width - 1, pin.low);
    }
    Signal whole = pin.ahead ? null : wholes.get(pin.port);
    if (whole != null) {
      return whole.bits(pin.low + pin.width - 1, pin.low);
    }
    List<Term> parts = new ArrayList<>();
    for (Pin piece :
        netlist.hypothesis.outputs().stream()
            .filter(pin::overlaps)
            .sorted(Comparator.comparingInt(each -> -each.low))
            .toList()) {
      int high = Math.min(piece.width, pin.low + pin.width - piece.low) - 1;
      parts.add(
          piece(pin.ahead ? piece.next() : piece).bits(high, Math.max(0, pin.low - piece.low)));
    }
    return parts.size() == 1 ? parts.getFirst() : new Term.Operation(Operator.CONCATENATE, parts);
  }

  Signal piece(Pin piece) {
    Netlist.Flop flop = netlist.flops.get(piece.now());
    if (piece.ahead) {
      Signal known = signals.get(piece);
      return known != null
          ? known
          : wire(
              piece,
              names.piece(piece) + "_d",
              of(control.applied(Objects.requireNonNull(flop).next())));
    } else if (flop != null && !control.bits.contains(piece)) {
      return register(piece);
    }
    Port port = names.port(piece);
    return signals.computeIfAbsent(
        piece,
        _ ->
            piece.width == port.width()
                ? Signal.of(port)
                : scope.signal(names.piece(piece), piece.width));
  }

  private Term slice(Expr word, int low, int width) {
    int inside = Math.max(0, Math.min(width, word.width - low));
    if (inside == 0) {
      return Literal.zero(width);
    }
    Term whole = inside == word.width ? of(word) : named(word);
    Term part =
        inside == word.width
            ? whole
            : whole instanceof Term.Slice slice
                ? slice
                    .signal()
                    .bits(slice.low().value() + low + inside - 1, slice.low().value() + low)
                : ((Signal) whole).bits(low + inside - 1, low);
    return inside == width
        ? part
        : Operator.CONCATENATE.of(literal(0, width - inside, Radix.DECIMAL), part);
  }

  /** A list of bits is a formula, unless it keeps a value. */
  private Term choice(Choice choice) {
    Term result = of(choice.otherwise);
    for (Choice.Case each : choice.cases.reversed()) {
      Term guard = of(each.guard());
      Term value = of(each.value());
      if (value.equals(Literal.TRUE) || result.equals(Literal.TRUE)) {
        result =
            value.equals(Literal.TRUE)
                ? Term.or(guard, result)
                : Term.or(of(Logic.not(each.guard())), value);
      } else if (value.equals(Literal.FALSE) || result.equals(Literal.FALSE)) {
        result =
            value.equals(Literal.FALSE)
                ? Term.and(of(Logic.not(each.guard())), result)
                : Term.and(guard, value);
      } else {
        result = Operator.MUX.of(guard, value, result);
      }
    }
    return result;
  }

  /** A register's next value, as a chain of cases if it may keep its value. */
  Term next(Expr flop, Expr list) {
    if (flop.width == 1 && !Choice.otherwise(list).equals(flop)) {
      return of(list);
    }
    boolean count = netlist.origins.containsKey(flop) && netlist.origins.get(flop).isCount();
    Function<Expr, Term> value =
        each ->
            each instanceof Constant constant && count
                ? literal(constant.value, flop.width, Radix.DECIMAL)
                : of(each);
    Term result = value.apply(Choice.otherwise(list));
    for (Choice.Case each : Choice.cases(list).reversed()) {
      Term taken = value.apply(each.value());
      result =
          result instanceof Term.Operation mux
                  && mux.operator() == Operator.MUX
                  && mux.operands().get(1).equals(taken)
              ? Operator.MUX.of(
                  Term.or(of(each.guard()), mux.operands().getFirst()),
                  taken,
                  mux.operands().getLast())
              : Operator.MUX.of(of(each.guard()), taken, result);
    }
    return result;
  }

  private Term operation(Apply apply) {
    Expr left = apply.left();
    int width = apply.width;
    return switch (apply.op) {
      case NOT -> complement(left);
      case AND ->
          width == 1
              ? Term.and(operands(apply))
              : new Term.Operation(Operator.AND, operands(apply));
      case OR ->
          width == 1 ? Term.or(operands(apply)) : new Term.Operation(Operator.OR, operands(apply));
      case XOR -> (width == 1 ? Operator.UNEQUAL : Operator.XOR).of(of(left), of(apply.right()));
      case ADD -> sum(apply);
      case SUBTRACT -> Operator.SUBTRACT.of(of(left), of(apply.right()));
      case MULTIPLY ->
          Operator.MULTIPLY.of(
              named(left),
              apply.right() instanceof Constant factor
                  ? literal(factor.value, width, Radix.DECIMAL)
                  : named(apply.right()));
      case DIVIDE -> Operator.DIVIDE.of(named(left), named(apply.right()));
      case MODULO -> Operator.MODULO.of(named(left), named(apply.right()));
      case LEFT_BY -> Operator.SHIFT_LEFT.of(named(left), of(apply.right()));
      case RIGHT_BY -> Operator.SHIFT_RIGHT.of(named(left), of(apply.right()));
      case MAXIMUM, MINIMUM -> {
        Term better =
            (apply.op == Op.MAXIMUM ? Operator.GREATER : Operator.LESS)
                .of(named(apply.right()), named(left));
        yield Operator.MUX.of(better, named(apply.right()), named(left));
      }
      case SHIFT_LEFT -> Operator.CONCATENATE.of(slice(left, 0, width - 1), of(apply.right()));
      case SHIFT_RIGHT -> Operator.CONCATENATE.of(of(apply.right()), slice(left, 1, width - 1));
      case LOWEST, ABOVE -> {
        Term negated = Operator.SUBTRACT.of(literal(0, width, Radix.DECIMAL), named(left));
        yield (apply.op == Op.LOWEST ? Operator.AND : Operator.XOR).of(named(left), negated);
      }
      case EQUAL, LESS -> comparison(apply);
      default -> throw new IllegalStateException(apply + " is in no netlist");
    };
  }

  /** By De Morgan's laws, which spare a pair of brackets. */
  private Term complement(Expr operand) {
    if (operand.width == 1
        && (Logic.is(Op.AND, operand) || Logic.is(Op.OR, operand))
        && operand.parts.stream().anyMatch(part -> part instanceof Apply)) {
      List<Expr> parts = operand.parts.stream().map(Logic::not).toList();
      return of(Logic.is(Op.AND, operand) ? Logic.or(parts) : Logic.and(parts));
    }
    return Term.not(of(operand));
  }

  /** Inputs first, in their order. */
  private List<Term> operands(Apply apply) {
    return apply.parts.stream()
        .sorted(
            Comparator.comparingInt(part ->
                Logic.operands(Op.NOT, part).getFirst() instanceof Pin pin
                    ? pin.port + (pin.output ? Port.WIDEST : 0)
                    : part.uses(control.current) ? -1 : Integer.MAX_VALUE))
        .map(this::of)
        .toList();
  }

  private Term sum(Apply sum) {
    if (sum.right() instanceof Constant offset) {
      long negated = -offset.value & Expr.mask(sum.width);
      boolean down = Long.compareUnsigned(negated, offset.value) < 0;
      return (down ? Operator.SUBTRACT : Operator.ADD)
          .of(of(sum.left()), literal(down ? negated : offset.value, sum.width, Radix.DECIMAL));
    }
    return Operator.ADD.of(
        of(sum.left()), sum.right() instanceof Choice ? named(sum.right()) : of(sum.right()));
  }

  private Term comparison(Apply test) {
    Operator operator = test.op == Op.EQUAL ? Operator.EQUAL : Operator.LESS;
    Expr word = test.left();
    if (!(test.right() instanceof Constant limit)) {
      return operator.of(of(word), of(test.right()));
    } else if (word.equals(control.current) || word.equals(control.next)) {
      return operator.of(of(word), codes.get((int) limit.value));
    } else if (word instanceof Pin pin && pin.width == names.port(pin).width()) {
      return operator.of(
          of(word),
          Values.of(names.port(pin), literal(limit.value, word.width, Radix.HEX).value()));
    }
    Register origin = netlist.origins.get(word);
    Literal value =
        literal(
            limit.value,
            word.width,
            origin != null && origin.isCount() ? Radix.DECIMAL : Radix.HEX);
    if (origin == null || !origin.isCount() || limit.value < LEAST_PARAMETER) {
      return operator.of(of(word), value);
    }
    return operator.of(
        of(word), limits.computeIfAbsent(List.of(word, limit), _ -> parameter(test, value)));
  }

  private Term.Constant parameter(Apply test, Literal value) {
    parameters.add(new Term.Constant(scope.name(names.limit(test)), value));
    return parameters.getLast();
  }
}
