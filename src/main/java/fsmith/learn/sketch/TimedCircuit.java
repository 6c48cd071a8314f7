package fsmith.learn.sketch;

import fsmith.learn.sketch.StateRules.Rule;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Statement;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Radix;
import fsmith.model.Term.Signal;
import fsmith.rtl.Scope;
import fsmith.rtl.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes states with timeouts as a control machine and one timer, with a parameter for each time.
 */
final class TimedCircuit {
  private final Sketch sketch;
  private final Ports ports;
  private final List<BeamSearch.Node> nodes;
  private final Scope scope;
  private final List<Term.Constant> codes = new ArrayList<>();
  private final SequencedMap<Integer, Term.Constant> limits = new LinkedHashMap<>();
  private final Signal current;
  private final Signal next;
  private final Signal timer;
  private final Signal restart;

  /** Whether some move restarts the timer and stays, or leaves and lets it run. */
  private final boolean contrary;

  /** Whether the timer can pass a limit that is still to be tested. */
  private final boolean overruns;

  TimedCircuit(Sketch sketch, List<BeamSearch.Node> nodes) {
    this.sketch = sketch;
    this.nodes = nodes;
    ports = sketch.examples.ports();
    scope = new Scope(ports);
    int bits = Port.bitsFor(nodes.size());
    current = scope.signal("state_q", bits);
    next = scope.signal("state_d", bits);
    int longest =
        nodes.stream()
            .mapToInt(node -> node.rules().limit())
            .filter(limit -> limit != StateRules.NEVER)
            .max()
            .orElse(0);
    timer = scope.signal("timer_q", Port.bitsFor(longest + 1));
    restart = scope.signal("restart", 1);
    for (BeamSearch.Node node : nodes) {
      String name = scope.name(name(node));
      codes.add(new Term.Constant(name, Literal.of(codes.size(), bits, Radix.DECIMAL)));
      if (node.rules().limit() != StateRules.NEVER) {
        limits.computeIfAbsent(
            node.rules().limit(),
            limit ->
                new Term.Constant(
                    scope.name(name + "_LAST"), Literal.of(limit, timer.width(), Radix.DECIMAL)));
      }
    }
    contrary =
        !limits.isEmpty()
            && nodes.stream()
                .flatMap(node -> node.rules().rules().stream())
                .anyMatch(rule -> rule.move().contrary());
    overruns = IntStream.range(0, nodes.size()).anyMatch(this::overruns);
  }

  private boolean overruns(int state) {
    StateRules own = nodes.get(state).rules();
    boolean ends =
        own.limit() == StateRules.NEVER
            || own.rules().stream()
                .anyMatch(rule ->
                    rule.literals().size() == 1
                        && sketch.isTimeout(rule.literals().getFirst())
                        && rule.move().restarts(state));
    return !ends
        || own.rules().stream()
            .limit(own.rules().size() - 1L)
            .anyMatch(rule -> !rule.move().restarts(state))
        || (own.rules().getLast().move().contrary()
            && own.rules().getLast().move().next() != state);
  }

  /** After the outputs that are high in it. */
  private String name(BeamSearch.Node node) {
    List<Cube> values = ports.outputs().split(node.rules().rules().getLast().output().filled('0'));
    List<String> high = new ArrayList<>();
    for (int place = 0; place < values.size(); place++) {
      Port port = ports.outputs().ports().get(place);
      if (port.type() == Port.Type.SYMBOLS
          || (port.width() == 1 && values.get(place).at(0) == '1')) {
        high.add(port.type() == Port.Type.SYMBOLS ? port.format(values.get(place)) : port.name());
      }
    }
    return high.isEmpty() || high.size() > 3
        ? codes.isEmpty() ? "IDLE" : "WAIT"
        : String.join("_", high).toUpperCase(Locale.ROOT);
  }

  Circuit circuit() {
    List<Statement.Assignment> defaults = new ArrayList<>();
    ports
        .outputs()
        .ports()
        .forEach(port ->
            defaults.add(
                new Statement.Assignment(Signal.of(port), Values.of(port, BigInteger.ZERO))));
    if (contrary) {
      defaults.add(new Statement.Assignment(restart, Literal.FALSE));
    }
    List<Circuit.ControlState> states =
        IntStream.range(0, nodes.size())
            .mapToObj(state -> new Circuit.ControlState(codes.get(state), body(state)))
            .toList();
    List<String> guesses =
        IntStream.range(0, nodes.size()).boxed().flatMap(this::guesses).distinct().toList();
    return new Circuit(
        ports,
        List.copyOf(limits.values()),
        new Circuit.Control(current, next, defaults, states),
        limits.isEmpty() ? List.of() : List.of(timer()),
        List.of(),
        List.of(),
        new Circuit.Doubts(Optional.empty(), guesses));
  }

  private Circuit.Register timer() {
    Literal zero = Literal.of(0, timer.width(), Radix.DECIMAL);
    Term stepped = Operator.ADD.of(timer, Literal.of(1, timer.width(), Radix.DECIMAL));
    Term room =
        Operator.UNEQUAL.of(
            timer, Literal.of((1L << timer.width()) - 1, timer.width(), Radix.DECIMAL));
    return new Circuit.Register(
        timer,
        zero,
        Operator.MUX.of(
            contrary ? restart : Operator.UNEQUAL.of(next, current),
            zero,
            overruns ? Operator.MUX.of(room, stepped, timer) : stepped),
        contrary ? "counts cycles; restarts as the states say" : "counts the cycles in each state");
  }

  private List<Statement> body(int state) {
    StateRules own = nodes.get(state).rules();
    List<Statement> body = own.isMealy() ? new ArrayList<>() : outputs(own.rules().getLast());
    List<Statement.Branch> branches = new ArrayList<>();
    for (Rule rule : own.rules()) {
      List<Statement> actions = own.isMealy() ? outputs(rule) : new ArrayList<>();
      if (rule.move().next() != state) {
        actions.add(new Statement.Assignment(next, codes.get(rule.move().next())));
      }
      if (contrary && rule.move().restarts(state)) {
        actions.add(new Statement.Assignment(restart, Literal.TRUE));
      }
      if (own.rules().size() == 1) {
        body.addAll(actions);
      } else if (!actions.isEmpty() || !rule.literals().isEmpty()) {
        branches.add(
            new Statement.Branch(
                Term.and(rule.literals().stream().map(literal -> test(literal, own)).toList()),
                actions,
                ""));
      }
    }
    if (!branches.isEmpty()) {
      body.add(new Statement.Choice(branches));
    }
    return body;
  }

  private List<Statement> outputs(Rule rule) {
    List<Cube> values = ports.outputs().split(rule.output());
    List<Statement> assignments = new ArrayList<>();
    for (int place = 0; place < values.size(); place++) {
      Port port = ports.outputs().ports().get(place);
      if (values.get(place).value().signum() != 0) {
        assignments.add(
            new Statement.Assignment(Signal.of(port), Values.of(port, values.get(place).value())));
      }
    }
    return assignments;
  }

  private Term test(Sketch.Literal literal, StateRules own) {
    if (sketch.isTimeout(literal)) {
      return (overruns ? Operator.AT_LEAST : Operator.EQUAL)
          .of(timer, Objects.requireNonNull(limits.get(own.limit())));
    }
    List<Cube> values = ports.inputs().split(literal.cube().slice(0, ports.inputs().width()));
    int place =
        IntStream.range(0, values.size())
            .filter(each -> !values.get(each).isFree())
            .findFirst()
            .orElseThrow();
    Port port = ports.inputs().ports().get(place);
    Cube value = values.get(place);
    if (port.type() != Port.Type.BITS) {
      return Operator.EQUAL.of(Signal.of(port), Values.of(port, value.value()));
    }
    int bit = port.width() - 1 - value.firstFixedBeyond(Cube.free(port.width()));
    return value.value().signum() != 0
        ? Signal.of(port).bits(bit, bit)
        : Term.not(Signal.of(port).bits(bit, bit));
  }

  /** A limit that could be lower, and rules whose order no example shows. */
  private Stream<String> guesses(int state) {
    StateRules own = nodes.get(state).rules();
    List<StateRules.Row> rows = StateRules.rows(sketch, nodes.get(state).rows(), own.limit());
    List<Rule> rules = own.rules().subList(0, own.rules().size() - 1);
    List<String> guesses = new ArrayList<>();
    for (int first = 0; first < rules.size(); first++) {
      for (Rule later : rules.subList(first + 1, rules.size())) {
        Cube guard = rules.get(first).guard();
        if (guard.overlaps(later.guard())
            && rows.stream()
                .noneMatch(row -> row.input().overlaps(guard.intersect(later.guard())))) {
          guesses.add(
              codes.get(state).name()
                  + " takes its cases in the order written, as no example has two of them in one"
                  + " cycle");
        }
      }
    }
    for (Rule rule :
        rules.stream()
            .filter(each -> each.literals().stream().anyMatch(sketch::isTimeout))
            .toList()) {
      Cube early = rule.guard().with(rule.guard().width() - 1, '0');
      int waited =
          rows.stream()
              .filter(
                  row -> row.input().overlaps(early) && !row.move().equals(StateRules.Move.OPEN))
              .mapToInt(row -> Math.min(own.limit(), row.last() + 1))
              .max()
              .orElse(0);
      if (waited < own.limit()) {
        guesses.add(
            Objects.requireNonNull(limits.get(own.limit())).name()
                + " could be up to "
                + (own.limit() - waited)
                + " less, as the examples fit that too");
      }
    }
    return guesses.stream();
  }
}
