package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a term for a word whose bits all follow one rule, each from the same bit of other words.
 * The rule is learned for one bit, and then lifted to bitwise operators.
 */
final class Lanes {
  /** The most steps for the one bit. */
  private static final int STEPS = 3;

  /** The bit is given up unless its first step leaves less than this share open. */
  private static final double PROMISING = 0.3;

  private final int width;
  private final Map<Expr, Expr> lifted = new HashMap<>();

  private Lanes(int width) {
    this.width = width;
  }

  static Optional<Expr> term(Hypothesis hypothesis, Pin output, Budget budget) {
    Lanes lanes = new Lanes(output.width);
    List<Pin> words = words(hypothesis, output);
    if (words.size() < 2) {
      return Optional.empty();
    }
    for (Pin word : words) {
      lanes.lifted.put(word.slice(0, 1), word);
      lanes.lifted.put(word.next().slice(0, 1), word.next());
    }
    Hypothesis empty = lowest(hypothesis, words);
    OutputSearch search =
        new OutputSearch(output.slice(0, 1), empty, List.of(), node -> !isLiftable(node), budget);
    search.refit(empty);
    for (int step = 0;
        step < STEPS && !search.isExact() && (step == 0 || search.share() < PROMISING);
        step++) {
      search.step();
    }
    return search.solution().map(found -> lanes.lift(found.lists().firstEntry().getValue()));
  }

  /** The pieces of ports that have an output's width and place. */
  static List<Pin> words(Hypothesis hypothesis, Pin output) {
    Recording whole = hypothesis.recording();
    return Stream.concat(whole.inputs().stream(), whole.outputs().stream())
        .filter(pin -> pin.width == output.width && pin.low == output.low)
        .toList();
  }

  /** A fresh start on the lowest bits of some words, and on the inputs of one bit. */
  static Hypothesis lowest(Hypothesis hypothesis, List<Pin> words) {
    Recording lane =
        hypothesis
            .recording()
            .seenAs(pin ->
                words.contains(pin)
                    ? Stream.of(pin.slice(0, 1))
                    : Stream.of(pin).filter(bit -> bit.width == 1 && !bit.output));
    return Hypothesis.empty(lane, hypothesis.training());
  }

  private static boolean isLiftable(Expr expr) {
    return expr.nodes().stream()
        .allMatch(node ->
            node.width == 1
                && !node.readsSelf
                && !(node instanceof Affine)
                && !(node instanceof Tap tap && !tap.event().equals(Constant.TRUE)));
  }

  private Expr lift(Expr bit) {
    Expr word = lifted.get(bit);
    if (word == null) {
      word = liftAnew(bit);
      lifted.put(bit, word);
    }
    return word;
  }

  private Expr liftAnew(Expr bit) {
    return switch (bit) {
      case Constant constant -> new Constant(-constant.value, width);
      case Tap tap ->
          new Tap(lift(tap.source()), tap.event(), tap.depth, -tap.initial() & Expr.mask(width));
      case Register flag ->
          new Register(
              width,
              -flag.initial & Expr.mask(width),
              flag.rules.stream().map(this::lift).toList());
      case Choice choice -> {
        Expr value = lift(choice.otherwise);
        for (Choice.Case each : choice.cases.reversed()) {
          value = chosen(lift(each.guard()), lift(each.value()), value);
        }
        yield value;
      }
      case Apply apply -> apply.with(apply.parts.stream().map(this::lift).toList());
      default -> Affine.of(Collections.nCopies(width, List.of(new Affine.Source(bit, 0))), 0);
    };
  }

  private Register.Rule lift(Register.Rule rule) {
    return rule.operand().equals(Constant.TRUE)
        ? new Register.Rule(Constant.TRUE, rule.op() == Op.XOR ? Op.XOR : Op.OR, lift(rule.guard()))
        : new Register.Rule(Constant.TRUE, Op.AND, Logic.not(lift(rule.guard())));
  }

  private Expr chosen(Expr mask, Expr value, Expr otherwise) {
    return value.equals(new Constant(-1, width))
        ? Logic.or(mask, otherwise)
        : otherwise.equals(new Constant(-1, width))
            ? Logic.or(Logic.not(mask), value)
            : Logic.or(Logic.and(mask, value), Logic.and(Logic.not(mask), otherwise));
  }
}
