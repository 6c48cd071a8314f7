package fsmith.hardware;

import fsmith.check.Fillings;
import fsmith.hardware.TestSuite.Run;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Step;
import fsmith.model.Term;
import fsmith.model.Trace;
import fsmith.rtl.Evaluator;
import fsmith.rtl.Homing;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Runs that take a circuit to each of its states, and each register to each constant that it is
 * compared with. The examples come first. Then come random inputs that change ever more slowly, of
 * which a run is kept as far as it reaches something new.
 */
final class ThresholdRuns {
  /** The cycles of examples that are replayed, beyond which only those to a new goal are. */
  static final int REPLAYED = 1_000_000;

  /** The most cycles in a run to a new goal. More would be too slow to simulate. */
  private static final int LONGEST = 5_000_000;

  /** So many short random runs are always kept, and so many cycles follow a goal to show it. */
  private static final int RUNS = 6;

  private static final int STEPS = 300;

  /** The cycles of random inputs in which goals are sought. */
  private static final long SEARCHED = 12_000_000;

  final List<Run> replays = new ArrayList<>();
  final List<Run> tests = new ArrayList<>();

  /** The cycles of the examples that are not replayed. */
  long skipped;

  private final Circuit circuit;
  private final Evaluator evaluator;
  private final List<BooleanSupplier> open = new ArrayList<>();
  private final Set<Term> distant = new HashSet<>();
  private final Random random = new Random(0);
  private long farthest = STEPS;

  ThresholdRuns(Circuit circuit, Examples examples) {
    this.circuit = circuit;
    this.evaluator = new Evaluator(circuit);
    goals().forEach(goal -> open.add(evaluator.probe(goal)));
    long share = Math.max(REPLAYED / Math.max(1, examples.traces().size()), STEPS);
    for (Trace given : examples.traces()) {
      Trace trace = fromReset(Fillings.of(given).getFirst());
      int cycles = Math.min(trace.length(), open.isEmpty() || !distant.isEmpty() ? 0 : LONGEST);
      int needed = played(cycles, cycle -> trace.step(cycle).input());
      long wanted = examples.steps() <= REPLAYED ? trace.length() : Math.max(share, needed);
      List<Step> steps = trace.steps().subList(0, (int) Math.min(trace.length(), wanted));
      if (!steps.isEmpty()) {
        replays.add(Run.of(trace, steps));
      }
      skipped += given.length() - steps.size();
    }
    for (int run = 0; run < RUNS; run++) {
      addWalk(STEPS, 1 << run, STEPS);
    }
    int length = (int) Math.min(LONGEST, 4 * farthest);
    for (long searched = 0;
        !open.isEmpty() && distant.isEmpty() && searched < Math.min(SEARCHED, 300L * length);
        searched += length) {
      addWalk(length, length, 0);
    }
  }

  /** A capture from the cycle in which it is in the reset state, or none of it. */
  private Trace fromReset(Trace trace) {
    Homing homing = Homing.of(evaluator, trace);
    return trace.window(homing.start(), homing.isReset() ? trace.length() : homing.start());
  }

  /** How many states and thresholds no run reaches. */
  int missed() {
    return open.size() + distant.size();
  }

  private Set<Term> goals() {
    Set<Term> goals = new LinkedHashSet<>();
    Circuit.Control control = circuit.control();
    control
        .states()
        .forEach(state -> goals.add(Operator.EQUAL.of(control.current(), state.code())));
    Set<Term> registers =
        circuit.registers().stream().map(Circuit.Register::signal).collect(Collectors.toSet());
    circuit.map(term -> {
      if (term instanceof Term.Operation test
          && test.operator().isComparison()
          && registers.contains(test.operands().getFirst())) {
        Term limit = test.operands().getLast();
        Term value = limit instanceof Term.Constant parameter ? parameter.value() : limit;
        if (value instanceof Term.Literal literal
            && limit instanceof Term.Constant
            && literal.value().compareTo(BigInteger.valueOf(LONGEST)) > 0) {
          distant.add(limit);
        } else if (value instanceof Term.Literal literal) {
          goals.add(Operator.EQUAL.of(test.operands().getFirst(), literal));
          farthest =
              Math.max(farthest, literal.value().min(BigInteger.valueOf(LONGEST)).longValue());
        }
      }
      return term;
    });
    return goals;
  }

  /** Plays inputs from reset, and tells how many cycles show all the new goals that they reach. */
  private int played(int cycles, IntFunction<Cube> inputs) {
    evaluator.reset();
    int needed = 0;
    for (int cycle = 0; cycle < cycles && !open.isEmpty(); cycle++) {
      evaluator.apply(inputs.apply(cycle));
      needed = open.removeIf(BooleanSupplier::getAsBoolean) ? cycle + STEPS : needed;
      evaluator.clock();
    }
    return Math.min(cycles, needed);
  }

  private void addWalk(int cycles, int patience, int least) {
    List<Cube> inputs = inputs(cycles, patience);
    int needed = played(cycles, inputs::get);
    evaluator.reset();
    List<Step> steps = new ArrayList<>();
    for (Cube input : inputs.subList(0, Math.max(least, needed))) {
      evaluator.apply(input);
      boolean same =
          !steps.isEmpty()
              && steps.getLast().input().equals(input)
              && evaluator.gives(steps.getLast().output());
      steps.add(same ? steps.getLast() : new Step(input, evaluator.output()));
      evaluator.clock();
    }
    if (!steps.isEmpty()) {
      tests.add(
          new Run(
              least > 0 ? "random inputs" : "slow random inputs, to a threshold", steps, false));
    }
  }

  /** Each input keeps a value for one cycle, or for a random time of up to twice the patience. */
  private List<Cube> inputs(int cycles, int patience) {
    Bus bus = circuit.ports().inputs();
    List<Cube> values = bus.split(bus.free().filled('0'));
    int[] due = new int[values.size()];
    List<Cube> inputs = new ArrayList<>();
    while (inputs.size() < cycles) {
      for (int place = 0; place < due.length; place++) {
        if (due[place] == inputs.size()) {
          values.set(place, drawn(bus.ports().get(place)));
          due[place] += 1 + (random.nextBoolean() ? 0 : random.nextInt(2 * patience));
        }
      }
      int until = Math.min(cycles, Arrays.stream(due).min().orElse(cycles));
      inputs.addAll(Collections.nCopies(until - inputs.size(), Cube.join(values)));
    }
    return inputs;
  }

  private Cube drawn(Port port) {
    return port.symbols().isEmpty()
        ? Cube.of(port.width(), new BigInteger(port.width(), random))
        : Cube.of(port.width(), random.nextInt(port.symbols().size()));
  }
}
