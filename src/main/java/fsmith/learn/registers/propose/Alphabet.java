package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Leaf;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Self;
import fsmith.model.Port;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a hidden control machine reads. A letter is a valuation of the tests, with a bit for each.
 *
 * @param enable the machine steps only in the cycles in which this holds
 */
record Alphabet(Expr enable, List<Expr> tests) {
  private static final int MOST_TESTS = 14;

  /** A value of a wide input is a test if it has so many of so many cycles, beyond chance. */
  private static final int FREQUENT = 12;

  private static final int SURVEYED = 1_000;

  /** The tests of each input alone, and those of all inputs with the tree's tests of counts. */
  static List<Alphabet> candidates(Residual residual) {
    Recording recording = residual.recording;
    List<List<Expr>> choices = new ArrayList<>();
    recording.inputs().forEach(input -> choices.add(tests(recording, input)));
    List<Expr> all = new ArrayList<>(choices.stream().flatMap(List::stream).toList());
    residual.tree.tests().stream()
        .filter(test -> test.nodes().stream().anyMatch(Logic::isCount) && !all.contains(test))
        .forEach(all::add);
    choices.add(all);
    Bits open =
        residual.tree.impure().stream().map(Leaf::exceptions).reduce(Bits::or).orElseThrow();
    Predicate<Expr> covers = enable -> open.andNot(recording.bits(enable)).isEmpty();
    List<Expr> enables =
        residual.events.orAlways(residual.events.literals.size()).reversed().stream()
            .filter(enable ->
                recording.inputs().containsAll(Logic.tests(enable)) && covers.test(enable))
            .collect(Collectors.toCollection(ArrayList::new));
    // A machine may also wait while an output shows that a timer runs.
    residual.events.all.stream()
        .filter(enable ->
            Logic.tests(enable).stream().allMatch(test -> test instanceof Pin pin && !pin.ahead)
                && covers.test(enable))
        .min(Comparator.comparingInt(enable -> recording.bits(enable).count()))
        .ifPresent(enables::add);
    Set<Alphabet> alphabets = new LinkedHashSet<>();
    for (Expr enable : enables) {
      List<Expr> own = Logic.tests(enable);
      choices.forEach(tests ->
          alphabets.add(
              new Alphabet(enable, tests.stream().filter(test -> !own.contains(test)).toList())));
    }
    return alphabets.stream()
        .filter(each -> !each.tests.isEmpty() && each.tests.size() <= MOST_TESTS)
        .toList();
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

  /**
   * Whether a machine on it can tell a test's outcome, given that outputs follow from its state.
   */
  boolean sees(Expr test) {
    List<Expr> read =
        Expr.nodes(Stream.concat(tests.stream(), Stream.of(enable)).toList(), _ -> true);
    return test.nodes().stream()
        .allMatch(node ->
            node instanceof Pin pin
                ? pin.output || read.contains(pin)
                : !node.holdsState() || read.contains(node));
  }

  /**
   * A machine as a register: the commonest next state comes first, and then each state's
   * exceptions.
   *
   * @param next for each state, the next one on each of the letters
   */
  Register register(int[][] next, List<Integer> letters, int initial) {
    int width = Port.bitsFor(next.length);
    int usual = commonest(Arrays.stream(next).flatMapToInt(Arrays::stream));
    Set<Register.Rule> rules =
        new LinkedHashSet<>(List.of(Register.Rule.load(enable, usual, width)));
    for (int state = 0; state < next.length; state++) {
      Expr here = Logic.and(enable, Logic.equal(new Self(width), state));
      int[] row = next[state];
      int own = commonest(Arrays.stream(row));
      if (own != usual) {
        rules.add(Register.Rule.load(here, own, width));
      }
      for (int letter = 0; letter < row.length; letter++) {
        if (row[letter] != own) {
          rules.add(
              Register.Rule.load(Logic.and(here, cube(letters, row, letter)), row[letter], width));
        }
      }
    }
    return new Register(width, initial, List.copyOf(rules));
  }

  private static int commonest(IntStream states) {
    Map<Integer, Integer> counts = new TreeMap<>();
    states.forEach(state -> counts.merge(state, 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** As few of a letter's literals as tell it from the letters with another next state. */
  private Expr cube(List<Integer> letters, int[] next, int letter) {
    int value = letters.get(letter);
    int care = (1 << tests.size()) - 1;
    for (int high = 0; high < 2; high++) {
      for (int bit = 0; bit < tests.size(); bit++) {
        int fewer = care & ~(1 << bit);
        boolean apart =
            IntStream.range(0, next.length)
                .allMatch(other ->
                    next[other] == next[letter] || ((letters.get(other) ^ value) & fewer) != 0);
        care = apart && ((value >> bit) & 1) == high ? fewer : care;
      }
    }
    List<Expr> literals = new ArrayList<>();
    for (int bit = 0; bit < tests.size(); bit++) {
      if (((care >> bit) & 1) != 0) {
        literals.add(((value >> bit) & 1) != 0 ? tests.get(bit) : Logic.not(tests.get(bit)));
      }
    }
    return Logic.and(literals);
  }
}
