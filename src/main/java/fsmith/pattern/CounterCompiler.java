package fsmith.pattern;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.Alphabet;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Constraint;
import fsmith.model.CounterMachine;
import fsmith.model.CounterMachine.Action;
import fsmith.model.CounterMachine.Test;
import fsmith.model.CounterMachine.Update;
import fsmith.model.Counting;
import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.model.UnusedCodes;
import fsmith.pattern.Nfa.NfaNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Turns a counting expression into a control machine and counters.
 *
 * <p>Each constraint's sum is kept in a counter, which is tested and cleared when an iteration of
 * its group ends. The control machine follows all parses at once. What they would do to the
 * counters is held back until they agree on it, as in determinising a transducer. So {@code (10)^n
 * 11} works, where a 1 may or may not start another iteration. The control machine can be
 * exponential in the expression.
 */
public final class CounterCompiler {
  /**
   * Events per constraint that a parse may hold back. More accept more expressions, with more
   * states.
   */
  private static final int MOST_HELD_BACK = 64;

  /**
   * Bits for an action's number until all actions are known; the limit on states keeps within it.
   */
  private static final int ACTION_BITS = 20;

  /** Adds to a constraint's counter or, if it closes, tests it where it applies, and clears it. */
  private record CounterEvent(int counter, long step, boolean closes, boolean applies) {}

  /** One parse: where it is, the constraints that it has made apply, and what it holds back. */
  private record Strand(int node, long applying, List<CounterEvent> events) {}

  private record ControlState(List<Strand> strands, int action) {}

  private final Counting model;
  private final List<Constraint> constraints;
  private final Nfa nfa;
  private final List<Optional<Repeat>> scopes = new ArrayList<>();
  private final List<Action> actions =
      new ArrayList<>(List.of(new Action(List.of(), List.of(), CounterMachine.REJECT)));
  private final List<List<Test>> verdicts = new ArrayList<>(List.of(List.of()));

  private CounterCompiler(Counting model, Alphabet alphabet) {
    this.model = model;
    this.constraints = model.constraints();
    this.nfa = new Nfa(model.expression(), alphabet);
    StarTree stars = new StarTree(model.expression());
    constraints.forEach(constraint -> scopes.add(scope(stars, constraint)));
    if (constraints.size() > Long.SIZE) {
      throw refusal("it has more than " + Long.SIZE + " constraints", "use fewer");
    }
    for (NfaNode node : nfa.nodes) {
      if (node.op == Nfa.Op.ITERATE
          && (node.star.counter() != Expression.UNCOUNTED || stars.isGroup(node.star))
          && node.star.body().matchesEmpty()) {
        throw refusal(
            "a repeated group can be empty, so it is unclear where one iteration ends",
            "add a bound such as 'where n >= 1'");
      }
    }
  }

  /**
   * The machine.
   *
   * @throws BadInputException if counters cannot do what the expression asks
   */
  public static CounterMachine compile(Counting model) {
    Alphabet alphabet =
        Nfa.alphabet(UnusedCodes.named(model.ports()).inputs(), List.of(model.expression()));
    CounterCompiler compiler = new CounterCompiler(model, alphabet);
    List<Strand> first =
        compiler.closure(List.of(new Strand(compiler.nfa.start.id, 0, List.of())), true);
    Machine control =
        StateExploration.minimal(
            Kind.MEALY,
            compiler.ports(ACTION_BITS),
            alphabet,
            new ControlState(first, CounterMachine.REJECT),
            compiler::step,
            state -> Cube.of(ACTION_BITS, state.action),
            StateExploration.MOST_STATES);
    int verdict = compiler.verdict(first);
    return new CounterMachine(
        compiler.narrowed(control),
        model.constraints(),
        List.copyOf(compiler.actions),
        List.copyOf(compiler.verdicts),
        verdict);
  }

  /** The repeated group around all counts of a constraint, unless they are at the top level. */
  private static Optional<Repeat> scope(StarTree stars, Constraint constraint) {
    Optional<Repeat> scope = stars.parent(constraint.weights().firstKey());
    for (int counter : constraint.weights().keySet()) {
      if (!stars.parent(counter).equals(scope)) {
        throw refusal(
            quote(constraint.text())
                + (stars.depth(counter) == stars.depth(constraint.weights().firstKey())
                    ? " copies one repeated group to another, which needs a memory"
                    : " ties a count inside a repeated group to one outside it"),
            "tie only top-level counts, or those within one group");
      }
    }
    return scope;
  }

  private ControlState step(ControlState state, int letter) {
    List<Strand> moved = new ArrayList<>();
    for (Strand strand : state.strands) {
      NfaNode node = nfa.nodes.get(strand.node);
      if (node.letters.get(letter)) {
        moved.add(new Strand(node.next[0].id, strand.applying, strand.events));
      }
    }
    List<Strand> strands = closure(moved, false);
    List<CounterEvent> agreed = agreed(strands);
    Optional<Action> effect = effect(agreed);
    if (strands.isEmpty() || effect.isEmpty()) {
      return new ControlState(List.of(), CounterMachine.REJECT);
    }
    List<Strand> rest = new ArrayList<>();
    for (Strand strand : strands) {
      if (strand.events.size() - agreed.size() > MOST_HELD_BACK * constraints.size()) {
        throw refusal(
            "which star a symbol counts for can stay open for any number of cycles",
            "let alternatives start with different symbols");
      }
      List<CounterEvent> held =
          List.copyOf(strand.events.subList(agreed.size(), strand.events.size()));
      rest.add(new Strand(strand.node, strand.applying, held));
    }
    Action action = new Action(effect.get().required(), effect.get().updates(), verdict(rest));
    return new ControlState(rest, number(actions, action));
  }

  private static List<CounterEvent> agreed(List<Strand> strands) {
    List<CounterEvent> agreed = strands.isEmpty() ? List.of() : strands.getFirst().events;
    for (Strand strand : strands) {
      int differing = Arrays.mismatch(agreed.toArray(), strand.events.toArray());
      agreed = differing < 0 ? agreed : agreed.subList(0, differing);
    }
    return agreed;
  }

  /** The strands at the symbols, or at the end, that some strands reach without a cycle. */
  private List<Strand> closure(List<Strand> from, boolean atReset) {
    Map<Integer, Strand> reached = new TreeMap<>();
    for (Deque<Strand> pending = new ArrayDeque<>(from); !pending.isEmpty(); ) {
      NfaNode node = nfa.nodes.get(pending.element().node);
      Strand strand = pass(node, pending.remove());
      Strand other = reached.putIfAbsent(node.id, strand);
      if (other != null && !other.equals(strand)) {
        throw refusal(
            "it is ambiguous: the same symbols can be counted in two ways",
            "add a bound such as 'where n >= 1', or a symbol between stars that take the same one");
      }
      if (other == null && node.op != Nfa.Op.SYMBOL && (node.op != Nfa.Op.RESET || atReset)) {
        for (NfaNode next : node.next) {
          pending.add(new Strand(next.id, strand.applying, strand.events));
        }
      }
    }
    return reached.values().stream()
        .filter(strand ->
            strand.node == nfa.accept.id || nfa.nodes.get(strand.node).op == Nfa.Op.SYMBOL)
        .toList();
  }

  private Strand pass(NfaNode node, Strand strand) {
    List<CounterEvent> events = new ArrayList<>(strand.events);
    long applying = strand.applying;
    for (int counter = 0; counter < constraints.size(); counter++) {
      Constraint constraint = constraints.get(counter);
      Long weight = constraint.weights().get(node.star.counter());
      long bit = 1L << counter;
      if (node.op == Nfa.Op.ITERATE && weight != null) {
        events.add(new CounterEvent(counter, weight, false, false));
      } else if (node.op == Nfa.Op.ENTER && weight != null) {
        boolean owned = constraint.owner() != Expression.UNCOUNTED;
        applying |= !owned || constraint.owner() == node.star.counter() ? bit : 0;
      } else if (scopes
          .get(counter)
          .map(group -> node.op == Nfa.Op.ITERATED && group.equals(node.star))
          .orElse(node.op == Nfa.Op.ACCEPT)) {
        events.add(new CounterEvent(counter, 0, true, (applying & bit) != 0));
        applying &= ~bit;
      }
    }
    return new Strand(node.id, applying, events);
  }

  /** The tests and updates of some events together, unless a test among them is sure to fail. */
  private Optional<Action> effect(List<CounterEvent> events) {
    List<Test> tests = new ArrayList<>();
    List<Update> updates =
        new ArrayList<>(Collections.nCopies(constraints.size(), new Update(false, 0)));
    for (CounterEvent event : events) {
      Update old = updates.get(event.counter);
      if (event.applies && !old.clear()) {
        tests.add(new Test(event.counter, old.step()));
      } else if (event.applies && !constraints.get(event.counter).allows(old.step())) {
        return Optional.empty();
      }
      updates.set(
          event.counter,
          event.closes ? new Update(true, 0) : new Update(old.clear(), old.step() + event.step));
    }
    return Optional.of(new Action(tests, updates, CounterMachine.REJECT));
  }

  private int verdict(List<Strand> strands) {
    return strands.stream()
        .filter(strand -> strand.node == nfa.accept.id)
        .findFirst()
        .flatMap(strand -> effect(strand.events))
        .map(effect -> number(verdicts, effect.required()))
        .orElse(CounterMachine.REJECT);
  }

  /**
   * An item's place in a list, to which it is added if need be. Place 0 is reserved for rejection.
   */
  private static <T> int number(List<T> list, T item) {
    if (list.lastIndexOf(item) <= 0) {
      list.add(item);
    }
    return list.lastIndexOf(item);
  }

  private Ports ports(int actionBits) {
    return UnusedCodes.named(model.ports()).withOutputs(Bus.of(Port.number("action", actionBits)));
  }

  private Machine narrowed(Machine control) {
    int bits = Port.bitsFor(actions.size());
    UnaryOperator<Transition> narrow =
        old -> Transition.of(old.guard(), old.next(), Cube.of(bits, old.output().value().value()));
    List<State> states = new ArrayList<>();
    for (State old : control.states()) {
      states.add(new State(old.name(), Output.of(Cube.free(bits)), old.with(narrow).transitions()));
    }
    return new Machine(Kind.MEALY, ports(bits), states);
  }

  private static BadInputException refusal(String cause, String remedy) {
    return new BadInputException(
        "counters cannot do this expression: " + cause,
        remedy + "; 'infer', 'check' and 'predict' take it as it is");
  }
}
