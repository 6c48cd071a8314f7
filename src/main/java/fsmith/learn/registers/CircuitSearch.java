package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Explains the outputs one after another, always working on the one that has stalled least. What
 * one output's list invents, the others may use. A word that stays open is tried lane by lane and
 * as copies of one bit, and at last divided into its bits.
 */
final class CircuitSearch {
  /** An output is given up at this effort. */
  static final int MOST_EFFORT = 4;

  /** A word of at most so many bits is divided at this effort. */
  private static final int MOST_DIVIDED = 16;

  private static final int DIVIDING_EFFORT = 3;

  /** A word of which the first step leaves more than this share is tried lane by lane at once. */
  private static final double SCANT = 0.7;

  /** After so many steps on one output, the others have their turn. */
  private static final int TURN = 3;

  private final Budget budget;
  private final List<OutputSearch> open = new ArrayList<>();
  private final Set<Pin> lanesTried = new HashSet<>();
  private final Set<Pin> copiesTried = new HashSet<>();
  private final Predicate<Expr> banned;
  private final List<Pin> summaries;
  private final List<OutputSearch> searches = new ArrayList<>();
  private int steps;
  private boolean hardestFirst;
  private boolean overruling;
  private Hypothesis hypothesis;

  /** Each open output starts from some signals. */
  CircuitSearch(Hypothesis start, List<Expr> seeds, Predicate<Expr> banned, Budget budget) {
    this.hypothesis = start;
    this.budget = budget;
    this.banned = banned;
    start
        .unexplained()
        .forEach(pin -> open.add(new OutputSearch(pin, start, seeds, banned, budget)));
    searches.addAll(open);
    summaries = start.unexplained().stream().filter(this::isSummary).toList();
    settle();
  }

  /** From now on it takes the outputs that leave the most open first. */
  CircuitSearch hardestFirst() {
    hardestFirst = true;
    return this;
  }

  /**
   * From now on, the few cycles that an output has left open when it stalls are taken for noise.
   */
  CircuitSearch overruling() {
    overruling = true;
    return this;
  }

  Hypothesis hypothesis() {
    return hypothesis;
  }

  boolean isSolved() {
    return open.isEmpty();
  }

  /** Whether some output is neither explained nor given up. */
  boolean isOpen() {
    return !isSolved() && effort() < MOST_EFFORT;
  }

  int steps() {
    return steps;
  }

  /** The least share of its first residual that any output has left, of those that had one. */
  double share() {
    return searches.stream().mapToDouble(OutputSearch::share).min().orElse(1);
  }

  /** The bits for the lists and those trees, without what they leave open. */
  double description() {
    Set<Expr> paid = new HashSet<>(hypothesis.nodes());
    return hypothesis.bits()
        + open.stream().mapToDouble(each -> each.tree().description(paid)).max().orElse(0);
  }

  /** The bits that the trees of the open outputs leave open. */
  double residual() {
    return open.stream().mapToDouble(OutputSearch::residual).sum();
  }

  /** The lowest effort of an open output. */
  int effort() {
    return open.stream().mapToInt(search -> search.effort).min().orElse(0);
  }

  /** Takes one step on one open output. */
  void step() {
    OutputSearch search = next();
    steps++;
    int width = search.output.width;
    if (width > 1 && width <= MOST_DIVIDED && search.effort >= DIVIDING_EFFORT) {
      open.remove(search);
      hypothesis = hypothesis.divided(search.output);
      for (int bit = 0; bit < width; bit++) {
        open.add(
            new OutputSearch(
                search.output.slice(bit, 1), hypothesis, search.signals(), banned, budget));
      }
      settle();
      return;
    }
    if (width > 1
        && (search.effort > 0 || (search.steps > 0 && search.share() > SCANT))
        && lanesTried.add(search.output)) {
      Lanes.term(hypothesis, search.output, budget).ifPresent(term -> search.offer(List.of(term)));
    } else if (width > 1 && search.effort > 0 && copiesTried.add(search.output)) {
      Copies.ofBits(hypothesis, search.output, budget)
          .ifPresent(copies -> {
            hypothesis = copies;
            open.remove(search);
            settle();
          });
    } else {
      search.step();
    }
    finish(search);
  }

  /** Takes a step that starts from a register which some lists had. */
  void stepFrom(Expr state, List<Expr> lists) {
    OutputSearch search = next();
    search.climbFrom(state, lists);
    if (!search.isExact()) {
      search.step();
    }
    finish(search);
  }

  /** Whether some open output has stalled or taken many steps. */
  boolean struggles() {
    return effort() > 0 || open.stream().anyMatch(each -> each.steps >= TURN);
  }

  private static int rank(OutputSearch search) {
    return search.effort + search.steps / TURN;
  }

  private OutputSearch next() {
    return Collections.min(
        open,
        Comparator.comparingInt(
                (OutputSearch each) -> rank(each) + (summaries.contains(each.output) ? 2 : 0))
            .thenComparing(each -> each.output.width > 1)
            .thenComparing(each -> each.signals().isEmpty())
            .thenComparingDouble(each -> hardestFirst ? -each.residual() : each.residual()));
  }

  /** They must be fewer than half the output's changes, or it would be mostly noise. */
  private void overrule(OutputSearch search) {
    Bits errors = search.tree().target().errors(search.tree().guess());
    int changes = hypothesis.target(search.output.next()).errors(search.output).count();
    if (errors.count() <= Math.min(Noise.MOST * hypothesis.training().count(), changes / 2.0)) {
      hypothesis = hypothesis.on(hypothesis.training().andNot(errors));
      search.refit(hypothesis);
    }
  }

  private void finish(OutputSearch search) {
    if (overruling && search.effort > 0 && open.contains(search)) {
      overrule(search);
    }
    if (search.isExact()) {
      accept(search);
      open.forEach(other -> other.effort = Math.max(0, other.effort - 1));
      settle();
    }
  }

  /** Whether a bit only tells if an open word is 0, and so had better wait for that word. */
  private boolean isSummary(Pin output) {
    Target target = hypothesis.target(output);
    return output.width == 1
        && hypothesis.unexplained().stream()
            .filter(word -> word.width > 1)
            .map(word -> target.errors(Logic.equal(word, 0)).count())
            .anyMatch(errors -> errors == 0 || errors == target.care().count());
  }

  private void accept(OutputSearch search) {
    hypothesis = search.solution().orElseThrow();
    open.remove(search);
  }

  /** Accepts all that needs no new signal. */
  private void settle() {
    for (boolean accepted = true; accepted; ) {
      accepted = false;
      for (OutputSearch search : List.copyOf(open)) {
        if (!search.isFitBeside(hypothesis)) {
          search.refit(hypothesis);
        }
        if (search.isExact()) {
          accept(search);
          accepted = true;
        }
      }
    }
  }
}
