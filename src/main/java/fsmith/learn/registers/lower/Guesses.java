package fsmith.learn.registers.lower;

import fsmith.learn.registers.Corners;
import fsmith.learn.registers.Hypothesis;
import fsmith.learn.registers.Slack;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.model.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what the examples leave open: a limit that could be another, and cases that never meet. */
final class Guesses {
  private final Hypothesis hypothesis;
  private final Recording recording;
  private final Set<String> lines = new LinkedHashSet<>();

  Guesses(Hypothesis hypothesis) {
    this.hypothesis = hypothesis;
    this.recording = hypothesis.recording();
  }

  List<String> lines() {
    return List.copyOf(lines);
  }

  /** Moves each constant that a word is compared with, for as long as all outputs stay right. */
  void addLimits(Function<Expr, Term> terms) {
    for (Expr node : hypothesis.nodes()) {
      if (node instanceof Register register && register.isCount()) {
        for (Expr test : Expr.nodes(register.parts, part -> part.readsSelf)) {
          if (test.readsSelf && Logic.threshold(test, register.self()).isPresent()) {
            addLimit(
                test,
                other -> Map.of(register, register.replace(test, other)),
                () -> terms.apply(test.bind(register)));
          }
        }
      }
    }
    Slack.limits(hypothesis)
        .forEach(test -> addLimit(test, other -> Map.of(test, other), () -> terms.apply(test)));
  }

  private void addLimit(Expr test, Function<Expr, Map<Expr, Expr>> change, Supplier<Term> term) {
    Slack slack = Slack.of(hypothesis, test, change);
    long lower = slack.lower();
    long higher = slack.higher();
    if (lower + higher >= stride(test.parts.getFirst())) {
      List<String> named = new ArrayList<>();
      term.get()
          .forEach(
              part -> named.add(part instanceof Term.Constant constant ? constant.name() : ""));
      named.removeIf(String::isEmpty);
      String subject =
          named.size() == 1 ? named.getFirst() : "the limit in " + Phrases.text(term.get());
      String range =
          Stream.of(
                  lower == 0 ? "" : "up to " + lower + " less",
                  higher == 0 ? "" : "up to " + higher + " more")
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining(" or "));
      lines.add(subject + " could be " + range + ", as the examples fit that too");
    }
  }

  private static boolean isOfInputs(Expr condition) {
    return Logic.tests(condition).stream().anyMatch(test -> Valuations.input(test).isPresent());
  }

  /** The distance between the values that a word can have. */
  private static long stride(Expr word) {
    if (!(word instanceof Register count
        && count.isCount()
        && count.rules.stream().allMatch(rule -> rule.operand() instanceof Constant))) {
      return 1;
    }
    return count.rules.stream()
        .map(rule -> BigInteger.valueOf(((Constant) rule.operand()).value))
        .reduce(BigInteger.valueOf(count.initial), BigInteger::gcd)
        .longValue();
  }

  void addRestarts(Function<Expr, Term> terms) {
    for (Corners.Corner corner : Corners.of(hypothesis)) {
      addCorner("the circuit", terms.apply(corner.restart()), terms.apply(corner.threshold()));
    }
  }

  private void addCorner(String subject, Term first, Term second) {
    lines.add(
        "%s takes '%s' before '%s', as no example has both in one cycle"
            .formatted(subject, Phrases.text(first), Phrases.text(second)));
  }

  /**
   * Adds the pairs of a list's cases that some inputs would make hold together, though no example
   * does.
   */
  void addCorners(String subject, Expr context, Expr list, Function<Expr, Term> terms) {
    List<Choice.Case> cases = Choice.cases(list);
    Expr untaken = context;
    for (int first = 0; first < cases.size(); first++) {
      for (Choice.Case later : cases.subList(first + 1, cases.size())) {
        Expr both = Logic.and(untaken, cases.get(first).guard(), later.guard());
        if (!later.value().equals(cases.get(first).value())
            && isOfInputs(both)
            && recording.bits(both).isEmpty()
            && Valuations.reachable(recording, recording.all(), List.of(both)).contains(1L)) {
          addCorner(subject, terms.apply(cases.get(first).guard()), terms.apply(later.guard()));
        }
      }
      untaken = Logic.and(untaken, Logic.not(cases.get(first).guard()));
    }
  }
}
