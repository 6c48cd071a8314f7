package fsmith.learn.registers.propose;

import fsmith.check.Replay;
import fsmith.learn.ParallelTasks;
import fsmith.learn.portfolio.PortfolioLearner;
import fsmith.learn.registers.fit.Leaf;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The state of a hidden control machine, which a flat learner finds. Its inputs are the letters of
 * an {@link Alphabet}, and its outputs say which term gives the target. It learns from short
 * windows that all start at one label, on the guess that this label shows the state. Such windows
 * share their openings, which makes merging reliable, and a wrong guess or a missing test soon
 * contradicts itself.
 */
public final class HiddenMachines implements Proposer {
  /** The steps that the flat learner is given at the lowest effort, and those of one window. */
  private static final int STEPS = 8_000;

  private static final int WINDOW = 16;

  /** A machine with fewer steps for each transition has memorised them. */
  private static final int STEPS_PER_TRANSITION = 20;

  private static final int MOST_STATES = 64;
  private static final int MOST_LETTERS = 64;

  /** So many of the rarest labels are tried as starts. */
  private static final int STARTS = 2;

  /** So many times, windows in which a machine fails are sought among so many, and added. */
  private static final int ROUNDS = 3;

  private static final int CHECKED = 6_000;

  /** The steps after reset that choose the first state. */
  private static final int OPENING = 200;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Supplier<Optional<Register>>> attempts = new ArrayList<>();
    for (Alphabet alphabet :
        residual.tree.terms().size() < 2 ? List.<Alphabet>of() : Alphabet.candidates(residual)) {
      attempts.add(() -> new Attempt(residual, alphabet).learned());
    }
    List<Register> machines =
        ParallelTasks.map(attempts, residual.budget, Supplier::get).stream()
            .flatMap(Optional::stream)
            .toList();
    // A machine is too slow to be run to sampled cycles, so it is run once over all.
    machines.forEach(residual.recording::column);
    return residual.best(machines, 2);
  }

  private static final class Attempt {
    final Residual residual;
    final Recording recording;
    final Alphabet alphabet;
    final Bits enabled;
    final List<Bits> tests;
    final List<Bits> labels;
    final List<Integer> letters = new ArrayList<>();
    final Port input;

    Attempt(Residual residual, Alphabet alphabet) {
      this.residual = residual;
      this.alphabet = alphabet;
      recording = residual.recording;
      enabled = recording.bits(alphabet.enable());
      tests = alphabet.tests().stream().map(recording::bits).toList();
      labels = labels();
      Arrays.stream(Sample.drawn(enabled, STEPS))
          .map(this::letter)
          .distinct()
          .forEach(letters::add);
      for (Bits test : tests) {
        Arrays.stream(Sample.drawn(test.and(enabled), OPENING))
            .map(this::letter)
            .filter(letter -> !letters.contains(letter))
            .forEach(letters::add);
      }
      input =
          Port.symbols(
              Ports.INPUT, IntStream.range(0, letters.size()).mapToObj(String::valueOf).toList());
    }

    /**
     * For each term, the cycles in which it alone is right, but for those that the tree settles by
     * other tests.
     */
    List<Bits> labels() {
      Bits open = enabled.and(residual.target.care());
      for (Leaf leaf : residual.tree.leaves()) {
        open =
            leaf.isPure() && !leaf.path.stream().allMatch(alphabet::sees)
                ? open.andNot(leaf.cycles)
                : open;
      }
      List<Bits> all = new ArrayList<>();
      for (Expr term : residual.tree.terms()) {
        Bits own = open.and(residual.target.agreement(term));
        for (Expr other : residual.tree.terms()) {
          own = other.equals(term) ? own : own.andNot(residual.target.agreement(other));
        }
        all.add(own);
      }
      return all;
    }

    int letter(int cycle) {
      int letter = 0;
      for (int bit = 0; bit < tests.size(); bit++) {
        letter |= (int) tests.get(bit).at(cycle) << bit;
      }
      return letter;
    }

    Optional<Register> learned() {
      List<Bits> rarest =
          labels.stream()
              .filter(label -> label.count() >= STEPS_PER_TRANSITION)
              .sorted(Comparator.comparingInt(Bits::count))
              .limit(STARTS)
              .toList();
      for (Bits label : letters.size() > MOST_LETTERS ? List.<Bits>of() : rarest) {
        for (int offset = 1; offset >= 0; offset--) {
          Optional<Machine> machine = learned(label, offset);
          if (machine.isPresent()) {
            return machine.map(this::register);
          }
        }
      }
      return Optional.empty();
    }

    Optional<Machine> learned(Bits label, int offset) {
      int length = WINDOW << Math.min(2, residual.effort);
      List<Trace> windows = new ArrayList<>();
      for (int start : Sample.drawn(label, (STEPS << Math.min(3, residual.effort)) / length)) {
        windows.add(window(start + offset, recording.end(start), length));
      }
      Optional<Machine> machine = learned(windows);
      for (int round = 0; round < ROUNDS && machine.isPresent(); round++) {
        List<Trace> wrong = counterexamples(machine.get(), label, offset);
        if (wrong.isEmpty()) {
          break;
        }
        windows.addAll(wrong);
        Optional<Machine> mended = learned(windows);
        if (mended.isEmpty()) {
          break;
        }
        machine = mended;
      }
      return machine;
    }

    /** Windows from a start to the next one but one, in which a machine is wrong. */
    List<Trace> counterexamples(Machine machine, Bits starts, int offset) {
      List<Trace> wrong = new ArrayList<>();
      for (int start : Sample.drawn(starts, CHECKED)) {
        int end = recording.end(start);
        int until = starts.next(starts.next(start + 1, end) + 1, end);
        Trace window = window(start + offset, Math.min(end, until + 1), OPENING);
        if (wrong.size() < WINDOW && !Replay.mismatches(machine, window).isEmpty()) {
          wrong.add(window);
        }
      }
      return wrong;
    }

    Optional<Machine> learned(List<Trace> windows) {
      Ports ports =
          new Ports(Bus.of(input), Bus.of(Port.bits(Ports.OUTPUT, Port.bitsFor(labels.size()))));
      Examples examples = new Examples(Kind.MEALY, ports, windows);
      long most = Math.min(MOST_STATES, examples.steps() / STEPS_PER_TRANSITION / letters.size());
      try {
        return Optional.of(
                PortfolioLearner.draft(examples, residual.effort > 1, residual.budget.part(0.5)))
            .filter(machine -> machine.size() > 1 && machine.size() <= most);
      } catch (BadInputException contradiction) {
        return Optional.empty();
      }
    }

    Trace window(int from, int end, int length) {
      List<Step> steps = new ArrayList<>();
      int width = Port.bitsFor(labels.size());
      Cube free = Cube.free(width);
      for (int at = enabled.next(from, end);
          at < end && steps.size() < length && letters.contains(letter(at));
          at = enabled.next(at + 1, end)) {
        Cube output = free;
        for (int label = 0; label < labels.size(); label++) {
          output = labels.get(label).has(at) ? Cube.of(width, label) : output;
        }
        steps.add(new Step(Cube.of(input.width(), letters.indexOf(letter(at))), output));
      }
      return Trace.of("", from, steps);
    }

    Register register(Machine machine) {
      int[][] next = new int[machine.size()][letters.size()];
      for (int state = 0; state < next.length; state++) {
        for (int letter = 0; letter < letters.size(); letter++) {
          int target = machine.next(state, Cube.of(input.width(), letter));
          next[state][letter] = target == Transition.OPEN ? state : target;
        }
      }
      List<Trace> openings =
          recording
              .starts()
              .limit(Byte.SIZE)
              .mapToObj(start -> window(start, recording.end(start), OPENING))
              .toList();
      int initial =
          Collections.min(
              IntStream.range(0, next.length).boxed().toList(),
              Comparator.comparingInt(state ->
                  openings.stream()
                      .mapToInt(trace -> Replay.mismatches(machine.from(state), trace).size())
                      .sum()));
      return alphabet.register(next, letters, initial);
    }
  }
}
