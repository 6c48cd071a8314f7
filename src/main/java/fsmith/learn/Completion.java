package fsmith.learn;

import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Regions;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Fills what the examples leave open, and marks it: a transition that none shows holds the state,
 * and an output bit that none fixes is 0.
 */
public final class Completion {
  /**
   * Up to this many input bits, each guessed value gets its own transition, as DOT's users expect.
   */
  public static final int SPELLED_OUT = 4;

  private final Machine partial;
  private final List<Cube> inputs = new ArrayList<>();
  private final Map<Cube, Output> outputs = new HashMap<>();

  private Completion(Machine partial) {
    this.partial = partial;
    Cube any = partial.ports().inputs().free();
    for (Cube legal : partial.ports().inputs().legal(any)) {
      if (any.width() > SPELLED_OUT) {
        inputs.add(legal);
      } else {
        for (int value = 0; value < 1 << any.width(); value++) {
          Cube concrete = Cube.of(any.width(), value);
          if (legal.contains(concrete)) {
            inputs.add(concrete);
          }
        }
      }
    }
  }

  /** The machine with a transition for every input, a value for every output bit, and names. */
  public static Machine of(Machine partial) {
    Completion completion = new Completion(partial);
    List<String> names = StateNames.of(partial);
    List<State> states = new ArrayList<>();
    for (int state = 0; state < partial.size(); state++) {
      states.add(completion.complete(state, names.get(state)));
    }
    return new Machine(partial.kind(), partial.ports(), states);
  }

  private State complete(int number, String name) {
    State state = partial.state(number);
    List<Transition> transitions = new ArrayList<>();
    for (Transition known : state.transitions()) {
      boolean open = known.next() == Transition.OPEN;
      transitions.add(
          new Transition(
              known.guard(),
              open ? number : known.next(),
              filled(known.output()),
              open || known.guessed()));
    }
    Output own = filled(state.output());
    for (Cube input : inputs) {
      List<Transition> taken = partial.transitions(number, input);
      if (taken.isEmpty() || !input.isConcrete()) {
        for (Cube guard : Regions.outside(input, taken.stream().map(Transition::guard).toList())) {
          transitions.add(new Transition(guard, number, own, true));
        }
      }
    }
    transitions.sort(Comparator.comparing(Transition::guard));
    return new State(name, partial.kind().hasStateOutputs() ? own : state.output(), transitions);
  }

  private Output filled(Output output) {
    return outputs.computeIfAbsent(output.given(), given -> new Output(given.filled('0'), given));
  }
}
