package fsmith.learn.registers.lower;

import fsmith.learn.registers.fit.GreedyCover;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Tap;
import fsmith.learn.registers.signal.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The control machine of a netlist. Its states are the valuations that some registers have in the
 * examples. Each state's transitions follow from those registers' lists, for any inputs, and are
 * minimised. A transition that no example takes is a don't-care, unless it leads to the first
 * state, as one that clears the machine does.
 */
final class ControlMachine {
  private static final int WIDTH = Byte.SIZE;

  /** A state that reads more tests than this leaves the registers as they are. */
  private static final int MOST_TESTS = 14;

  final List<Expr> bits;

  /** For each state the values of those registers. The first is that after reset. */
  final List<Map<Expr, Expr>> states = new ArrayList<>();

  /** For each state a decision list of the numbers of states. */
  final List<Expr> transitions = new ArrayList<>();

  final Variable current;
  final Variable next;
  private final Netlist netlist;
  private final Recording recording;

  private ControlMachine(Netlist netlist, List<Expr> bits) {
    this.netlist = netlist;
    this.bits = bits;
    recording = netlist.hypothesis.recording();
    List<Choice.Case> numbers = new ArrayList<>();
    for (Bits rest = recording.all(); !rest.isEmpty(); ) {
      int[] cycle = {rest.select(0)};
      Map<Expr, Expr> values = new LinkedHashMap<>();
      bits.forEach(
          bit -> values.put(bit, new Constant(recording.sample(bit, cycle)[0], bit.width)));
      Expr here =
          Logic.and(
              values.entrySet().stream()
                  .map(each -> Logic.apply(Op.EQUAL, each.getKey(), each.getValue()))
                  .toList());
      numbers.add(new Choice.Case(here, number(states.size())));
      states.add(values);
      rest = rest.andNot(recording.bits(here));
    }
    Expr number = Choice.of(numbers, number(0));
    current = new Variable(number, WIDTH);
    next =
        new Variable(
            number.replace(bits.stream().collect(Collectors.toMap(bit -> bit, this::nextValue))),
            WIDTH + 1);
  }

  static ControlMachine of(Netlist netlist) {
    ControlMachine control = new ControlMachine(netlist, ControlBits.of(netlist));
    for (int state = 0; state < control.states.size(); state++) {
      if (!control.addTransitions(state)) {
        control = new ControlMachine(netlist, List.of());
        control.addTransitions(0);
      }
    }
    return control;
  }

  static Constant number(int state) {
    return new Constant(state, WIDTH);
  }

  Expr isIn(int state) {
    return Logic.equal(current, state);
  }

  private Expr nextValue(Expr bit) {
    return inlined(
        bit instanceof Tap tap
            ? tap.source()
            : Objects.requireNonNull(netlist.flops.get(bit)).next());
  }

  /** With the definitions of next values and of combinational bits in their places. */
  private Expr inlined(Expr expr) {
    if (expr instanceof Pin pin) {
      Netlist.Flop flop = pin.ahead ? netlist.flops.get(pin.now()) : null;
      Expr definition = flop != null ? flop.next() : pin.width == 1 ? netlist.logic.get(pin) : null;
      return definition == null ? pin : inlined(definition);
    }
    return expr.holdsState() ? expr : expr.with(expr.parts.stream().map(this::inlined).toList());
  }

  private boolean addTransitions(int state) {
    List<Expr> values = bits.stream().map(bit -> fixed(nextValue(bit), states.get(state))).toList();
    List<Expr> tests = values.stream().flatMap(value -> tests(value).stream()).distinct().toList();
    if (tests.size() > MOST_TESTS) {
      return false;
    }
    List<List<Expr>> known = states.stream().map(each -> List.copyOf(each.values())).toList();
    Map<Long, Expr> table = new TreeMap<>();
    Map<Integer, Boolean> moves = new HashMap<>();
    for (long valuation : Valuations.reachable(recording, recording.bits(isIn(state)), tests)) {
      Map<Expr, Expr> outcomes = Valuations.constants(tests, valuation);
      int target = known.indexOf(values.stream().map(value -> fixed(value, outcomes)).toList());
      if (target == 0 || (target > 0 && moves.computeIfAbsent(target, to -> isSeen(state, to)))) {
        table.put(valuation, number(target));
      }
    }
    transitions.add(
        table.isEmpty()
            ? number(state)
            : Choice.withLast(GreedyCover.of(tests, table, number(state)), number(state)));
    return true;
  }

  private boolean isSeen(int from, int to) {
    return !recording.bits(Logic.and(isIn(from), Logic.equal(next, to))).isEmpty();
  }

  /** An expression with some values of this cycle in place, which other state does not see. */
  private static Expr fixed(Expr expr, Map<Expr, Expr> values) {
    Expr value = values.get(expr);
    if (value != null || expr.holdsState()) {
      return value == null ? expr : value;
    }
    return expr.with(expr.parts.stream().map(part -> fixed(part, values)).toList());
  }

  private static List<Expr> tests(Expr list) {
    return list instanceof Choice
            || (list.width == 1 && list instanceof Apply apply && apply.op.isBitwise())
        ? list.parts.stream().flatMap(part -> tests(part).stream()).toList()
        : list instanceof Constant ? List.of() : List.of(list);
  }

  /** The value of an output in a state, if the state alone decides it. */
  OptionalLong value(Pin output, int state) {
    return fixed(inlined(output), states.get(state)) instanceof Constant constant
        ? OptionalLong.of(constant.value)
        : OptionalLong.empty();
  }

  /** An expression with tests of the state in place of the registers that became the state. */
  Expr applied(Expr expr) {
    if (bits.isEmpty() || (expr instanceof Pin pin && !pin.ahead)) {
      return expr;
    } else if (isControl(expr) && !(expr instanceof Constant) && !isOfOutputs(expr)) {
      return decoded(expr);
    } else if (expr.width == 1 && (Logic.is(Op.AND, expr) || Logic.is(Op.OR, expr))) {
      List<Expr> own = expr.parts.stream().filter(this::isControl).toList();
      if (own.size() > 1 && own.size() < expr.parts.size()) {
        return expr.with(
            Stream.concat(
                    Stream.of(expr.with(own)),
                    expr.parts.stream().filter(part -> !own.contains(part)))
                .map(this::applied)
                .toList());
      }
    }
    return expr.with(expr.parts.stream().map(this::applied).toList());
  }

  /** Whether it is an output or its complement, which reads well as it is. */
  private static boolean isOfOutputs(Expr expr) {
    return Logic.operands(Op.NOT, expr).getFirst() instanceof Pin pin && !pin.ahead;
  }

  /** Whether the state and the next state decide it. */
  private boolean isControl(Expr expr) {
    return bits.contains(expr instanceof Pin pin ? pin.now() : expr)
        || expr instanceof Constant
        || (!expr.holdsState()
            && !expr.parts.isEmpty()
            && expr.parts.stream().allMatch(this::isControl));
  }

  /** The same by tests of the state, of the next state, or of both. */
  Expr decoded(Expr expr) {
    List<Expr> tests = new ArrayList<>();
    IntStream.range(0, states.size()).forEach(state -> tests.add(isIn(state)));
    List<int[]> moves = new ArrayList<>();
    for (int from = 0; from < states.size(); from++) {
      for (Expr node : transitions.get(from).nodes()) {
        if (node instanceof Constant to && isTarget(transitions.get(from), to)) {
          moves.add(new int[] {from, (int) to.value});
        }
      }
    }
    Function<int[], Expr> value = move -> valueOn(expr, move[0], move[1]);
    if (expr.width == 1
        && moves.stream()
            .allMatch(
                move -> value.apply(move).equals(new Constant(move[0] == move[1] ? 0 : 1, 1)))) {
      return Logic.not(Logic.apply(Op.EQUAL, next, current));
    }
    List<Choice.Case> cases = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      Map<Integer, Expr> values = new TreeMap<>();
      int own = side;
      if (moves.stream()
          .allMatch(move ->
              values
                  .computeIfAbsent(move[own], _ -> value.apply(move))
                  .equals(value.apply(move)))) {
        return byState(side == 0 ? current : next, values);
      }
    }
    moves.forEach(move ->
        cases.add(
            new Choice.Case(
                Logic.and(isIn(move[0]), Logic.equal(next, move[1])), value.apply(move))));
    return shortest(cases);
  }

  private static boolean isTarget(Expr list, Constant number) {
    return Choice.otherwise(list).equals(number)
        || Choice.cases(list).stream().anyMatch(each -> each.value().equals(number));
  }

  private Expr valueOn(Expr expr, int from, int to) {
    Map<Expr, Expr> values = new HashMap<>(states.get(from));
    states
        .get(to)
        .forEach((bit, value) ->
            values.put(
                bit instanceof Pin pin ? pin.next() : bit,
                bit instanceof Pin ? value : values.get(bit)));
    return fixed(expr, values);
  }

  private static Expr byState(Variable state, Map<Integer, Expr> values) {
    return shortest(
        values.entrySet().stream()
            .map(each -> new Choice.Case(Logic.equal(state, each.getKey()), each.getValue()))
            .toList());
  }

  /**
   * A list for some cases that exclude each other, which leaves out those of the commonest value.
   */
  private static Expr shortest(List<Choice.Case> cases) {
    Map<Expr, List<Expr>> guards =
        new TreeMap<>(Comparator.comparingLong(value -> ((Constant) value).value));
    cases.forEach(
        each -> guards.computeIfAbsent(each.value(), _ -> new ArrayList<>()).add(each.guard()));
    Expr usual =
        Collections.max(guards.entrySet(), Comparator.comparingInt(each -> each.getValue().size()))
            .getKey();
    guards.remove(usual);
    if (usual.width == 1) {
      Expr others = Logic.or(guards.values().stream().flatMap(List::stream).toList());
      return usual.equals(Constant.TRUE) ? Logic.not(others) : others;
    }
    return Choice.of(
        guards.entrySet().stream()
            .map(each -> new Choice.Case(Logic.or(each.getValue()), each.getKey()))
            .toList(),
        usual);
  }
}
