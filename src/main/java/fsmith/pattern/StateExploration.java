package fsmith.pattern;

import fsmith.model.Alphabet;
import fsmith.model.Cube;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.model.UnavailableException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Builds the minimal complete machine of a transition function: explores the reachable states
 * breadth first, and applies {@link Hopcroft}. The cost grows with the states before minimising.
 */
public final class StateExploration {
  // These limit time and memory, as a short pattern can have exponentially many states.
  public static final int MOST_STATES = 100_000;
  private static final int MOST_TRANSITIONS = 2_000_000;

  private StateExploration() {}

  /**
   * Visits all that a start reaches.
   *
   * @param step where a letter leads; equal results are one state
   * @param output that of a state or, in a Mealy machine, of the transitions into it
   * @throws UnavailableException past {@code mostStates}
   */
  public static <S> Machine minimal(
      Kind kind,
      Ports ports,
      Alphabet alphabet,
      S start,
      BiFunction<S, Integer, S> step,
      Function<S, Cube> output,
      int mostStates) {
    List<S> found = new ArrayList<>(List.of(start));
    List<Output> outputs = new ArrayList<>(List.of(Output.of(output.apply(start))));
    Map<S, Integer> numbers = new HashMap<>(Map.of(start, Machine.RESET));
    Output none = Output.of(ports.outputs().free());
    List<State> states = new ArrayList<>();
    while (states.size() < found.size()) {
      Output own = kind.hasStateOutputs() ? outputs.get(states.size()) : none;
      List<Transition> transitions = new ArrayList<>();
      for (int letter = 0; letter < alphabet.size(); letter++) {
        S target = step.apply(found.get(states.size()), letter);
        int next = numbers.computeIfAbsent(target, _ -> found.size());
        if (next == found.size()) {
          found.add(target);
          outputs.add(Output.of(output.apply(target)));
        }
        for (Cube guard : alphabet.guards(letter)) {
          transitions.add(
              new Transition(guard, next, kind.hasStateOutputs() ? own : outputs.get(next), false));
        }
      }
      if (found.size() > mostStates) {
        throw explodes("takes more than " + mostStates + " states to build");
      }
      if ((long) found.size() * transitions.size() > MOST_TRANSITIONS) {
        throw explodes("takes more than " + MOST_TRANSITIONS + " transitions to build");
      }
      transitions.sort(Comparator.comparing(Transition::guard));
      states.add(new State("S" + states.size(), own, transitions));
    }
    return Hopcroft.minimal(new Machine(kind, ports, states));
  }

  /** The same for an acceptor, given which states accept. */
  public static <S> Machine acceptor(
      Ports ports,
      Alphabet alphabet,
      S start,
      BiFunction<S, Integer, S> step,
      Predicate<S> accepts) {
    return minimal(
        Kind.ACCEPTOR,
        ports,
        alphabet,
        start,
        step,
        state -> Cube.of(1, accepts.test(state) ? 1 : 0),
        MOST_STATES);
  }

  static UnavailableException explodes(String how) {
    return new UnavailableException(
        "the pattern " + how + ", which is the limit",
        "shorten its repeats: a gap of exactly N cycles, as in 1.{N}1, takes 2^N states");
  }
}
