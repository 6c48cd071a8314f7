package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Pin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes the parts of one output port alike, where they are copies of one circuit. */
final class Copies {
  /** The most steps for the first bit, each of which must leave less than this share open. */
  private static final int STEPS = 5;

  private static final double PROMISING = 0.8;

  private static final double NEAR = 0.01;

  private Copies() {}

  /**
   * Explains a word's lowest bit from the lowest bits of other words, and copies that to all bits.
   */
  static Optional<Hypothesis> ofBits(Hypothesis hypothesis, Pin output, Budget budget) {
    List<Pin> words = Lanes.words(hypothesis, output);
    if (words.stream().allMatch(word -> word.output)
        || output.width != hypothesis.recording().width(output)) {
      return Optional.empty();
    }
    Hypothesis empty = Lanes.lowest(hypothesis, words);
    OutputSearch search =
        new OutputSearch(output.slice(0, 1), empty, List.of(), _ -> false, budget);
    search.refit(empty);
    while (search.steps < STEPS
        && !search.isExact()
        && (search.steps == 0 || search.share() < PROMISING)) {
      search.step();
    }
    return search
        .solution()
        .filter(
            found -> isNear(copied(hypothesis.divided(output), found.lists().firstEntry(), words)))
        .map(found -> Simplifier.simplified(found.only(output.slice(0, 1)), budget.part(0.3)))
        .map(found -> copied(hypothesis.divided(output), found.lists().firstEntry(), words))
        .filter(all -> all.errors().isEmpty());
  }

  /** The first list for one bit may have accidents, which fail now and then on the others. */
  private static boolean isNear(Hypothesis copies) {
    return copies.errors().count() < NEAR * copies.training().count();
  }

  private static Hypothesis copied(
      Hypothesis divided, Map.Entry<Pin, Expr> first, List<Pin> words) {
    Hypothesis all = divided;
    for (int bit = 0; bit < words.getFirst().width; bit++) {
      Map<Expr, Expr> moved = new HashMap<>();
      for (Pin word : words) {
        moved.put(word.slice(0, 1), word.slice(bit, 1));
        moved.put(word.next().slice(0, 1), word.next().slice(bit, 1));
      }
      all = all.with((Pin) first.getKey().replace(moved), first.getValue().replace(moved));
    }
    return all;
  }

  /** Gives the pieces of each wide port the guards of its first piece, where those do. */
  static Hypothesis aligned(Hypothesis given) {
    Hypothesis hypothesis = given;
    Map<Integer, Expr> firsts = new HashMap<>();
    for (Pin form : given.lists().keySet()) {
      Expr own = given.list(form);
      Expr first = firsts.computeIfAbsent(form.port, _ -> own);
      if (given.recording().width(form) > Long.SIZE) {
        Target target = given.target(form);
        List<Expr> values =
            Stream.concat(
                    Choice.cases(own).stream().map(Choice.Case::value),
                    Stream.of(Choice.otherwise(own)))
                .toList();
        Function<Bits, Expr> best =
            cycles ->
                Collections.min(
                    values,
                    Comparator.comparingInt(value -> target.errors(value).and(cycles).count()));
        List<Choice.Case> cases = new ArrayList<>();
        Bits rest = target.care();
        for (Choice.Case each : Choice.cases(first)) {
          Bits taken = given.recording().bits(each.guard());
          cases.add(new Choice.Case(each.guard(), best.apply(rest.and(taken))));
          rest = rest.andNot(taken);
        }
        Expr list = Choice.of(cases, best.apply(rest));
        hypothesis =
            target.errors(list).isEmpty() && given.allows(form, list)
                ? hypothesis.with(form, list)
                : hypothesis;
      }
    }
    return hypothesis;
  }
}
