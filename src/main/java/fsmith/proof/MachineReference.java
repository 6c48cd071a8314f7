package fsmith.proof;

import static fsmith.proof.Aig.not;
import static fsmith.proof.ConformanceTest.anyOf;

import fsmith.check.TransitionTour;
import fsmith.check.WpMethod;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Step;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A flat machine. Its table is built as gates, in proportion to its transitions and their bits. Its
 * tests take each transition and identify its target, and then walk at random.
 */
record MachineReference(Machine machine) implements Reference {
  /** More and longer walks find rarer faults of timing, and lengthen every proof. */
  private static final int WALKS = 40;

  private static final int WALK_LENGTH = 50;

  @Override
  public Ports ports() {
    return machine.ports();
  }

  @Override
  public boolean isPartial() {
    return machine.isPartial();
  }

  /** The state is a binary number, which is the machine's size once the table has left it open. */
  @Override
  public Demands build(Aig graph, int[] inputs, int started, int enable) {
    int outputs = machine.ports().outputs().width();
    Demands demands = new Demands(new int[outputs], new int[outputs]);
    int[] code = new int[Port.bitsFor(machine.size() + 1)];
    Arrays.setAll(code, bit -> graph.register());
    int[] next = new int[code.length];
    int defined = Aig.FALSE;
    for (int number = 0; number < machine.size(); number++) {
      State state = machine.state(number);
      int here = graph.and(started, matches(graph, code, Cube.of(code.length, number)));
      demand(graph, demands, here, state.output().value());
      for (Transition transition : state.transitions()) {
        int taken = graph.and(here, matches(graph, inputs, transition.guard()));
        demand(graph, demands, taken, transition.output().value());
        if (transition.next() != Transition.OPEN) {
          defined = graph.or(defined, taken);
          raise(graph, next, taken, Cube.of(code.length, transition.next()), '1');
        }
      }
    }
    raise(graph, next, not(defined), Cube.of(code.length, machine.size()), '1');
    for (int bit = 0; bit < code.length; bit++) {
      graph.setNext(code[bit], graph.and(started, graph.mux(enable, next[bit], code[bit])));
    }
    return demands;
  }

  private static void demand(Aig graph, Demands demands, int condition, Cube output) {
    raise(graph, demands.high(), condition, output, '1');
    raise(graph, demands.low(), condition, output, '0');
  }

  /** Adds a condition to the signals at whose places a pattern has a digit. */
  private static void raise(Aig graph, int[] signals, int condition, Cube pattern, char digit) {
    for (int bit = 0; bit < signals.length; bit++) {
      if (pattern.at(bit) == digit) {
        signals[bit] = graph.or(signals[bit], condition);
      }
    }
  }

  private static int matches(Aig graph, int[] signals, Cube pattern) {
    int all = Aig.TRUE;
    for (int bit = 0; bit < signals.length; bit++) {
      if (pattern.at(bit) != Cube.FREE) {
        all = graph.and(all, pattern.at(bit) == '1' ? signals[bit] : not(signals[bit]));
      }
    }
    return all;
  }

  @Override
  public Player player() {
    int[] state = {Machine.RESET};
    return (input, clocked) -> {
      Cube output = output(state[0], input);
      state[0] = clocked ? machine.next(state[0], input) : state[0];
      return output;
    };
  }

  private Cube output(int state, Cube input) {
    if (state == Transition.OPEN) {
      return machine.ports().outputs().free();
    }
    Optional<Output> taken = machine.step(state, input).map(Transition::output);
    return taken.orElse(machine.state(state).output()).value();
  }

  @Override
  public List<List<List<Step>>> tests(SplittableRandom random) {
    return List.of(
        TransitionTour.of(machine).runs(),
        new WpMethod(machine).runs(),
        Stream.generate(() -> walk(random)).limit(WALKS).toList());
  }

  /** A walk often repeats its input, or changes one bit, which shows a short sensitivity list. */
  private List<Step> walk(SplittableRandom random) {
    List<Step> steps = new ArrayList<>();
    int state = Machine.RESET;
    Cube input = anyOf(machine.ports().inputs().free(), random);
    while (steps.size() < WALK_LENGTH && state != Transition.OPEN) {
      List<Transition> transitions = machine.state(state).transitions();
      if (transitions.isEmpty()) {
        break;
      }
      if (input.width() > 0 && random.nextBoolean()) {
        input = input.with(random.nextInt(input.width()), random.nextBoolean() ? '1' : '0');
      }
      if (random.nextBoolean() || machine.next(state, input) == Transition.OPEN) {
        input = anyOf(transitions.get(random.nextInt(transitions.size())).guard(), random);
      }
      steps.add(new Step(input, machine.ports().outputs().free()));
      state = machine.next(state, input);
    }
    return steps;
  }
}
