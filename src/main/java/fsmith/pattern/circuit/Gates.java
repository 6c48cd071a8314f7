package fsmith.pattern.circuit;

import fsmith.model.Circuit;
import fsmith.model.Operator;
import fsmith.model.Ports;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Signal;
import fsmith.rtl.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;

/**
 * Collects the wires and registers of a detector. Equal ones are made once, so patterns share their
 * decoders and their common parts. It also estimates the logic cells, each of four inputs.
 */
final class Gates {
  /** Bits of registers that are written as one vector. */
  private static final class Group {
    final String name;
    final String remark;
    final List<Term> nexts = new ArrayList<>();

    Group(String name, String remark) {
      this.name = name;
      this.remark = remark;
    }

    boolean isFull() {
      return nexts.size() == WIDEST_GROUP;
    }
  }

  /** A bit of a group. */
  private record Place(Group group, int bit) {}

  /** Simulators keep so many bits in one machine word. */
  private static final int WIDEST_GROUP = 60;

  private static final int WIDEST_OR = 16;

  /** The inputs of a lookup table. */
  static final int INPUTS = 4;

  final Scope scope;

  /** Whether a flip-flop's synchronous reset may serve as one more input of a conjunction. */
  final boolean clears;

  private final Set<Term> clearing = new HashSet<>();
  double cells;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Term, Signal> wired = new HashMap<>();
  private final List<Circuit.Wire> wires = new ArrayList<>();
  private final Map<Term, Signal> delayed = new HashMap<>();
  private final Map<Term, Place> places = new HashMap<>();
  private final List<Circuit.Register> words = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private final Map<String, Group> common = new HashMap<>();
  private Group group = new Group("seen", "");

  Gates(Ports ports, boolean clears) {
    this.clears = clears;
    scope = new Scope(ports);
  }

  /** A signal that is yet to be driven. */
  Signal signal(String job, String ending, int width) {
    int number = numbers.merge(job + ending, 1, Integer::sum);
    return scope.signal(job + (number == 1 ? "" : "_" + number) + ending, width);
  }

  /** The registers of one bit that follow belong together. */
  void begin(String name, String remark) {
    group = new Group(name, remark);
  }

  /** A term that can be used several times. */
  Term wire(String job, Term value) {
    if (!(value instanceof Term.Operation)) {
      return value;
    }
    Signal known = wired.get(value);
    if (known == null) {
      known = signal(job, "", value.width());
      wired.put(value, known);
      drive(known, value);
    }
    return known;
  }

  /** A disjunction, with a wire for each group of operands if there are many. */
  Term any(List<Term> terms) {
    return terms.size() <= WIDEST_OR
        ? Term.or(terms)
        : any(
            terms.stream()
                .gather(Gatherers.windowFixed(WIDEST_OR))
                .map(some -> wire("any", Term.or(some)))
                .toList());
  }

  void drive(Signal signal, Term value) {
    wires.add(new Circuit.Wire(signal, value, ""));
    cells += cells(value);
  }

  /** A bit one cycle later, which is 0 after reset. */
  Term delayed(Term bit) {
    if (group.isFull()) {
      begin(group.name, group.remark);
    }
    return delayed(group, bit);
  }

  /**
   * Whether some bits all held one cycle ago. Any but the first may be tested by clearing the
   * flip-flop.
   */
  Term delayedAll(List<Term> bits) {
    Term all = Term.and(bits);
    List<Term> rest =
        new ArrayList<>(
            all instanceof Term.Operation and && and.operator() == Operator.AND
                ? and.operands()
                : List.of(all));
    if (!clears || rest.size() <= INPUTS || rest.size() % (INPUTS - 1) != 2) {
      return delayed(all);
    }
    Term last = rest.stream().skip(1).filter(clearing::contains).findFirst().orElse(rest.getLast());
    rest.remove(last);
    return delayed(clearedUnless(last, Term.and(rest)));
  }

  /** A conjunction in the form from which synthesis takes a reset. */
  Term clearedUnless(Term condition, Term bit) {
    clearing.add(condition);
    return new Term.Operation(Operator.MUX, List.of(condition, bit, Literal.FALSE));
  }

  /** The cells that join each condition of clearing with reset. They are not among the others. */
  int clearingCells() {
    return clearing.size();
  }

  /** A term that takes a table of its own. */
  Term table(String job, Term value) {
    double before = cells;
    Term wire = wire(job, value);
    cells = cells > before ? before + 1 : before;
    return wire;
  }

  /** The same in a group that all patterns share. */
  Term delayed(String job, Term bit) {
    return delayed(
        common.compute(job, (_, old) -> old == null || old.isFull() ? new Group(job, "") : old),
        bit);
  }

  private Term delayed(Group own, Term bit) {
    if (bit.equals(Literal.FALSE)) {
      return bit;
    }
    Signal known = delayed.get(bit);
    if (known == null) {
      if (own.nexts.isEmpty()) {
        groups.add(own);
      }
      known = Signal.of(" " + places.size(), 1);
      places.put(known, new Place(own, own.nexts.size()));
      own.nexts.add(bit);
      delayed.put(bit, known);
      cells += Math.max(1, Math.ceil(cells(bit)));
    }
    return known;
  }

  void register(Signal signal, Literal reset, Term next, String remark) {
    words.add(new Circuit.Register(signal, reset, next, remark));
    cells += Math.max(signal.width(), cells(next));
  }

  /** A table of four inputs does for three gates of two. */
  private static double cells(Term term) {
    if (!(term instanceof Term.Operation operation)) {
      return 0;
    }
    int width = operation.operands().getLast().width();
    if (operation.operator() == Operator.MUX
        && operation.operands().getLast().equals(Literal.FALSE)) {
      return cells(operation.operands().get(1));
    }
    double own =
        switch (operation.operator()) {
          case NOT, CONCATENATE -> 0;
          case AND, OR, XOR -> (operation.operands().size() - 1) / 3.0;
          case ADD, SUBTRACT -> width;
          case MUX -> width / 3.0;
          // The comparisons of one word share their halves.
          default -> Math.min(width / 3.0, 1.5);
        };
    for (Term operand : operation.operands()) {
      own += cells(operand);
    }
    return own > term.width() && isNarrow(term) ? term.width() : own;
  }

  /** Whether one table gives each bit of a term. */
  private static boolean isNarrow(Term term) {
    Set<Term> read = new HashSet<>();
    for (Deque<Term> pending = new ArrayDeque<>(List.of(term));
        !pending.isEmpty() && read.size() <= INPUTS; ) {
      Term part = pending.pop();
      if (part instanceof Term.Operation operation) {
        operation.operands().forEach(pending::push);
      } else if (!(part instanceof Literal)) {
        read.add(part);
      }
    }
    return read.stream().mapToInt(Term::width).sum() <= INPUTS;
  }

  /** The parts side by side, the first lowest. */
  static Term word(List<Term> parts) {
    return parts.size() == 1
        ? parts.getFirst()
        : new Term.Operation(Operator.CONCATENATE, parts.reversed());
  }

  /** The same bits, with neighbouring ones of a signal as one slice. */
  private static List<Term> joined(List<Term> bits) {
    List<Term> parts = new ArrayList<>();
    for (Term bit : bits) {
      if (!parts.isEmpty()
          && parts.getLast() instanceof Term.Slice low
          && bit instanceof Term.Slice high
          && low.signal().equals(high.signal())
          && low.high().value() + 1 == high.low().value()) {
        parts.set(parts.size() - 1, low.signal().bits(high.high().value(), low.low().value()));
      } else {
        parts.add(bit);
      }
    }
    return parts;
  }

  Circuit circuit(Ports ports) {
    Map<Group, Signal> vectors = new HashMap<>();
    groups.forEach(each -> vectors.put(each, signal(each.name, "_q", each.nexts.size())));
    UnaryOperator<Term> placed =
        term -> {
          Place place = term instanceof Signal ? places.get(term) : null;
          return place == null
              ? term
              : Objects.requireNonNull(vectors.get(place.group)).bits(place.bit, place.bit);
        };
    List<Circuit.Register> registers = new ArrayList<>();
    words.forEach(old ->
        registers.add(
            new Circuit.Register(old.signal(), old.reset(), old.next().map(placed), old.remark())));
    for (Group each : groups) {
      Signal vector = Objects.requireNonNull(vectors.get(each));
      Literal zero =
          Literal.of(
              0, vector.width(), vector.width() == 1 ? Term.Radix.BINARY : Term.Radix.DECIMAL);
      registers.add(
          new Circuit.Register(
              vector,
              zero,
              word(joined(each.nexts.stream().map(next -> next.map(placed)).toList())),
              each.remark));
    }
    Term.Constant idle =
        new Term.Constant(scope.name("IDLE"), Literal.of(0, 1, Term.Radix.DECIMAL));
    Circuit.Control none =
        new Circuit.Control(
            scope.signal("state_q", 1),
            scope.signal("state_d", 1),
            List.of(),
            List.of(new Circuit.ControlState(idle, List.of())));
    return new Circuit(
        ports,
        List.of(),
        none,
        registers,
        List.of(),
        wires.stream()
            .map(old -> new Circuit.Wire(old.target(), old.value().map(placed), ""))
            .toList());
  }
}
