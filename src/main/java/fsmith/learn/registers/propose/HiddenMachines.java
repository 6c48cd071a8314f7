package fsmith.learn.registers.propose;

import java.util.ArrayList;
import java.util.Arrays;
import fsmith.model.BadInputException;
import fsmith.learn.registers.signal.Bits;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.learn.registers.signal.Expr;
import java.util.stream.IntStream;
import fsmith.model.Kind;
import fsmith.learn.registers.fit.Leaf;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import fsmith.learn.registers.signal.Logic;
import fsmith.model.Machine;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import fsmith.learn.registers.signal.Pin;
import fsmith.model.Port;
import fsmith.learn.portfolio.PortfolioLearner;
import fsmith.model.Ports;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Self;
import java.util.Set;
import fsmith.model.Step;
import java.util.stream.Stream;
import fsmith.model.Trace;
import fsmith.learn.registers.fit.Tree;
import java.util.TreeMap;
/**
 * The state of a hidden control machine. A few tests, on inputs or on invented registers, are taken
 * as its alphabet, the labels of the impure leaves as its outputs, and a flat learner finds it.
 */
final class HiddenMachines implements Proposer {
  /** The steps that a flat learner is given at the lowest effort. */
  private static final int STEPS = 4_000;

  /** A larger machine has memorised those steps. */
  private static final int STEPS_PER_TRANSITION = 20;

  private static final int MOST_STATES = 64;
  private static final int MOST_TESTS = 12;
  private static final int MOST_LETTERS = 64;

  /** A value of a wide input is a test if it has so many of so many cycles, and more than chance. */
  private static final int FREQUENT = 20;

  private static final int SURVEYED = 1_000;

  /** A machine steps on its tests in the cycles in which it is enabled. */
  private record Alphabet(Expr enable, List<Expr> tests) {}

  @Override
  public List<Proposal> propose(Residual residual) {
    if (residual.lacksTerms()) {
      return List.of();
    }
    List<Expr> machines = new ArrayList<>();
    for (Alphabet alphabet : alphabets(residual)) {
      residual.budget.check();
      learned(residual, alphabet).ifPresent(machines::add);
    }
    return residual.best(machines, 2);
  }

  private static Set<Alphabet> alphabets(Residual residual) {
    List<List<Expr>> groups =
        residual.recording.inputs().stream().map(input -> tests(residual.recording, input)).toList();
    List<Expr> invented =
        residual.tree.tests().stream().filter(test -> test.nodes().stream().anyMatch(Logic::isCount)).distinct().toList();
    List<List<Expr>> choices = new ArrayList<>();
    for (int index = 0; index < groups.size(); index++) {
      Pin input = residual.recording.inputs().get(index);
      if (residual.effort > 0 || residual.tree.tests().stream().anyMatch(test -> test.uses(input))) {
        choices.add(groups.get(index));
      }
    }
    choices.add(Stream.concat(choices.stream().flatMap(List::stream), invented.stream()).toList());
    Set<Alphabet> alphabets = new LinkedHashSet<>();
    Bits open = residual.tree.impure().stream().map(Leaf::exceptions).reduce(Bits::or).orElseThrow();
    for (Expr enable : residual.events.orAlways(residual.events.literals.size())) {
      boolean input = Logic.tests(enable).stream().allMatch(residual.recording.inputs()::contains);
      for (List<Expr> tests : input && open.andNot(residual.recording.bits(enable)).isEmpty() ? choices : List.<List<Expr>>of()) {
        List<Expr> others = tests.stream().filter(test -> !Logic.tests(enable).contains(test)).toList();
        if (!others.isEmpty() && others.size() <= MOST_TESTS) {
          alphabets.add(new Alphabet(enable, others));
        }
      }
    }
    return alphabets;
  }

  /** The bits of a narrow input, or the frequent values of a wide one. */
  private static List<Expr> tests(Recording recording, Pin input) {
    if (input.width <= 3) {
      return IntStream.range(0, input.width).mapToObj(bit -> Logic.bit(input, bit)).toList();
    }
    Map<Long, Integer> counts = new TreeMap<>();
    for (long value : recording.sample(input, Sample.drawn(recording.all(), SURVEYED))) {
      counts.merge(value, 1, Integer::sum);
    }
    long chance = input.width < Integer.SIZE ? (2L * SURVEYED) >> input.width : 0;
    return counts.entrySet().stream()
        .filter(count -> count.getValue() >= FREQUENT + chance)
        .map(count -> Logic.equal(input, count.getKey()))
        .toList();
  }

  private static Optional<Register> learned(Residual residual, Alphabet alphabet) {
    Recording recording = residual.recording;
    Bits enabled = recording.bits(alphabet.enable);
    List<Bits> tests = alphabet.tests.stream().map(recording::bits).toList();
    List<Bits> labels = labels(residual.tree);
    int steps = STEPS << Math.min(3, residual.effort);
    int each = (int) Math.max(steps / 16, steps / recording.starts().count());
    List<Integer> letters = new ArrayList<>();
    List<Trace> traces = new ArrayList<>();
    int letterBits = Port.bitsFor(MOST_LETTERS);
    int labelBits = Port.bitsFor(labels.size());
    for (int start : recording.starts().limit(16).toArray()) {
      List<Step> trace = new ArrayList<>();
      int end = recording.end(start);
      for (int at = enabled.next(start, end); at < end && trace.size() < each; at = enabled.next(at + 1, end)) {
        int cycle = at;
        int letter = IntStream.range(0, tests.size()).map(bit -> (int) tests.get(bit).at(cycle) << bit).sum();
        if (!letters.contains(letter) && letters.add(letter) && letters.size() > MOST_LETTERS) {
          return Optional.empty();
        }
        OptionalInt label = IntStream.range(0, labels.size()).filter(one -> labels.get(one).has(cycle)).findFirst();
        trace.add(
            new Step(
                Cube.of(letterBits, letters.indexOf(letter)),
                label.isPresent() ? Cube.of(labelBits, label.getAsInt()) : Cube.free(labelBits)));
      }
      traces.add(Trace.of("", traces.size(), trace));
    }
    List<String> symbols = IntStream.range(0, Math.max(2, letters.size())).mapToObj(String::valueOf).toList();
    Port input = Port.symbols(Ports.INPUT, symbols);
    List<Trace> narrowed = traces.stream().map(trace -> trace.with(trace.steps().stream().map(step -> new Step(step.input().slice(letterBits - input.width(), input.width()), step.output())).toList())).toList();
    Ports ports = new Ports(Bus.of(input), Bus.of(Port.bits(Ports.OUTPUT, labelBits)));
    Examples examples = new Examples(Kind.MEALY, ports, narrowed);
    Machine machine;
    try {
      machine = PortfolioLearner.draft(examples, residual.effort > 1, residual.budget.part(0.5));
    } catch (BadInputException contradiction) {
      // Two traces have the same letters and differ in a label, so the alphabet lacks a test.
      return Optional.empty();
    }
    long mostStates = Math.min(MOST_STATES, examples.steps() / STEPS_PER_TRANSITION / symbols.size());
    return machine.size() < 2 || machine.size() > mostStates
        ? Optional.empty()
        : Optional.of(register(machine, alphabet, letters));
  }

  /** For each term, the cycles of the impure leaves in which it alone is right. */
  private static List<Bits> labels(Tree tree) {
    Map<Expr, Bits> labels = new LinkedHashMap<>();
    for (Leaf leaf : tree.impure()) {
      List<Bits> own = leaf.labels();
      for (int index = 0; index < leaf.terms.size(); index++) {
        labels.merge(leaf.terms.get(index), own.get(index), Bits::or);
      }
    }
    return List.copyOf(labels.values());
  }

  /** The commonest next state comes first, and then each state's exceptions. */
  private static Register register(Machine machine, Alphabet alphabet, List<Integer> letters) {
    int width = Port.bitsFor(machine.size());
    int[][] next = new int[machine.size()][letters.size()];
    for (int state = 0; state < next.length; state++) {
      for (int letter = 0; letter < letters.size(); letter++) {
        int target = machine.next(state, Cube.of(machine.ports().inputs().width(), letter));
        next[state][letter] = target < 0 ? state : target;
      }
    }
    int usual = commonest(Arrays.stream(next).flatMapToInt(Arrays::stream));
    List<Register.Rule> rules = new ArrayList<>(List.of(Register.Rule.load(alphabet.enable, usual, width)));
    for (int state = 0; state < next.length; state++) {
      Expr here = Logic.and(alphabet.enable, Logic.equal(new Self(width), state));
      int[] row = next[state];
      int own = commonest(Arrays.stream(row));
      if (own != usual) {
        rules.add(Register.Rule.load(here, own, width));
      }
      for (int letter = 0; letter < row.length; letter++) {
        Register.Rule rule =
            Register.Rule.load(Logic.and(here, cube(alphabet, letters, row, letter)), row[letter], width);
        if (row[letter] != own && !rules.contains(rule)) {
          rules.add(rule);
        }
      }
    }
    return new Register(width, Machine.RESET, rules);
  }

  private static int commonest(IntStream states) {
    int[] counts = new int[MOST_STATES];
    states.forEach(state -> counts[state]++);
    return IntStream.range(0, MOST_STATES).reduce((best, state) -> counts[state] > counts[best] ? state : best).orElseThrow();
  }

  /** As few of a letter's literals as tell it from those with another next state. */
  private static Expr cube(Alphabet alphabet, List<Integer> letters, int[] next, int letter) {
    int value = letters.get(letter);
    int care = (1 << alphabet.tests.size()) - 1;
    for (int high = 0; high < 2; high++) {
      for (int bit = 0; bit < alphabet.tests.size(); bit++) {
        int fewer = care & ~(1 << bit);
        boolean apart =
            IntStream.range(0, next.length)
                .allMatch(other -> next[other] == next[letter] || ((letters.get(other) ^ value) & fewer) != 0);
        care = apart && ((value >> bit) & 1) == high ? fewer : care;
      }
    }
    List<Expr> literals = new ArrayList<>();
    for (int bit = 0; bit < alphabet.tests.size(); bit++) {
      if (((care >> bit) & 1) != 0) {
        Expr test = alphabet.tests.get(bit);
        literals.add(((value >> bit) & 1) != 0 ? test : Logic.not(test));
      }
    }
    return Logic.and(literals);
  }
}
