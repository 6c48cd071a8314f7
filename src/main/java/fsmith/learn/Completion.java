package fsmith.learn;

import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Regions;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.model.Unseen;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Fills what the examples leave open, and marks it. A transition that none shows follows a rule,
 * and an output bit that none fixes is 0.
 */
public final class Completion {
  /**
   * Up to this many input bits, each guessed value gets its own transition, as DOT's users expect.
   */
  public static final int SPELLED_OUT = 4;

  private final Machine partial;
  private final Unseen rule;
  private final List<Cube> inputs = new ArrayList<>();
  private final Map<Output, Output> outputs = new HashMap<>();
  private @Nullable Analogy analogy;

  private Completion(Machine partial, Unseen rule) {
    this.partial = partial;
    this.rule = rule;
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

  /** The machine with a transition for every input, and with names. Guesses in it stay. */
  public static Machine of(Machine partial, Unseen rule) {
    Completion completion = new Completion(partial, rule);
    List<String> names = StateNames.of(partial);
    List<State> states = new ArrayList<>();
    for (int state = 0; state < partial.size(); state++) {
      states.add(completion.complete(state, names.get(state)));
    }
    return new Machine(partial.kind(), partial.ports(), states);
  }

  /** The machine with each guessed transition open again. */
  public static Machine withoutGuesses(Machine machine) {
    UnaryOperator<Transition> opened =
        old ->
            old.guessed() ? Transition.of(old.guard(), Transition.OPEN, old.output().given()) : old;
    return new Machine(
        machine.kind(),
        machine.ports(),
        machine.states().stream().map(state -> state.with(opened)).toList());
  }

  private State complete(int number, String name) {
    State state = partial.state(number);
    List<Transition> transitions = new ArrayList<>();
    for (Transition known : state.transitions()) {
      transitions.add(
          known.next() == Transition.OPEN
              ? guess(number, known.guard(), known.output().given())
              : new Transition(
                  known.guard(), known.next(), filled(known.output()), known.guessed()));
    }
    for (Cube input : inputs) {
      List<Transition> taken = partial.transitions(number, input);
      if (taken.isEmpty() || !input.isConcrete()) {
        for (Cube guard : Regions.outside(input, taken.stream().map(Transition::guard).toList())) {
          transitions.add(guess(number, guard, state.output().given()));
        }
      }
    }
    transitions.sort(Comparator.comparing(Transition::guard));
    return new State(
        name,
        partial.kind().hasStateOutputs() ? filled(state.output()) : state.output(),
        transitions);
  }

  private Transition guess(int state, Cube guard, Cube given) {
    Output plain = filled(Output.of(given));
    return switch (rule) {
      case HOLD -> new Transition(guard, state, plain, true);
      case RESET -> new Transition(guard, Machine.RESET, plain, true);
      case FREE ->
          new Transition(
              guard,
              Transition.OPEN,
              partial.kind().hasStateOutputs() ? plain : Output.of(given),
              true);
      case PREDICT -> {
        analogy = analogy == null ? new Analogy(partial, inputs) : analogy;
        Analogy.Move move = analogy.predict(state, guard, given);
        Output output = given.isFree() ? filled(new Output(move.output(), given)) : plain;
        yield new Transition(guard, move.from(state).next(), output, true);
      }
    };
  }

  private Output filled(Output output) {
    return outputs.computeIfAbsent(
        output, open -> new Output(open.value().filled('0'), open.given()));
  }

  /** An acceptor in which each open transition leads to a further state of no known verdict. */
  public static Machine rejecting(Machine partial) {
    List<State> states = new ArrayList<>(partial.states());
    states.add(new State("", Output.of(partial.ports().outputs().free()), List.of()));
    Machine held = of(new Machine(partial.kind(), partial.ports(), states), Unseen.HOLD);
    UnaryOperator<Transition> redirect =
        old ->
            old.guessed() ? new Transition(old.guard(), partial.size(), old.output(), true) : old;
    states = held.states().stream().map(state -> state.with(redirect)).toList();
    return new Machine(partial.kind(), partial.ports(), states).reachable();
  }
}
