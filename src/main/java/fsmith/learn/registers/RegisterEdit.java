package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.fit.Tree;
import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.propose.Events;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Probe;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shortens an exact hypothesis by changing one register and nothing else. */
record RegisterEdit(Hypothesis best, Budget budget) {
  /** The cycles for each case of a list on which an edit is tried first. */
  private static final int ROWS = 24;

  /** An edit is dropped if its registers take more events than this to reach those cycles. */
  private static final long MOVES = 100_000;

  /** So many edits that pass there are checked on all cycles. */
  private static final int CHECKED = 8;

  /**
   * The shortest exact hypothesis with a variant of a register that some outputs use, if it is
   * shorter.
   */
  Optional<Hypothesis> shorter(Expr state, List<Pin> users) {
    Pin form = users.getFirst();
    Tree none = new Tree(best.target(form), List.of(), List.of());
    Events events =
        new Events(
            none,
            List.copyOf(best.lists().values()),
            best.nextValues(form),
            event -> best.allowsInGuard(form, event),
            0);
    double bits = best.bits();
    List<Supplier<Hypothesis>> variants = new ArrayList<>();
    Edits.of(state, events, 0).forEach(variant -> variants.add(() -> edited(state, variant)));
    if (state instanceof Tap line && line.width > 1) {
      events.orAlways(Integer.MAX_VALUE).forEach(event -> variants.add(() -> latched(line, event)));
    }
    Map<Pin, int[]> rows = new LinkedHashMap<>();
    users.forEach(user -> rows.put(user, rows(user)));
    List<Optional<Hypothesis>> passing =
        ParallelTasks.map(
            variants,
            budget,
            variant ->
                Optional.of(variant.get())
                    .filter(other -> other.bits() < bits && agrees(other, rows)));
    return passing.stream()
        .flatMap(Optional::stream)
        .sorted(Comparator.comparingDouble(Hypothesis::bits))
        .limit(CHECKED)
        .filter(other -> other.errors().isEmpty())
        .findFirst();
  }

  private Hypothesis edited(Expr state, Expr variant) {
    return best.withLists(Edits.applied(List.copyOf(best.lists().values()), state, variant));
  }

  /**
   * With one stage that is loaded at an event, in place of each deep line of words like this one.
   */
  private Hypothesis latched(Tap line, Expr event) {
    Map<Expr, Expr> changes = new HashMap<>();
    for (Expr node : best.nodes()) {
      if (node instanceof Tap tap
          && tap.width > 1
          && tap.depth > 1
          && tap.event().equals(line.event())) {
        changes.put(tap, new Tap(tap.source(), event, 1, 0));
      }
    }
    return best.replace(changes);
  }

  /** Some cycles in which each case of a list is taken. */
  private int[] rows(Pin form) {
    Bits rest = best.target(form).care();
    IntStream rows = IntStream.empty();
    for (Choice.Case each : Choice.cases(best.list(form))) {
      Bits taken = rest.and(best.recording().bits(each.guard()));
      rows = IntStream.concat(rows, Arrays.stream(Sample.drawn(taken, ROWS)));
      rest = rest.andNot(taken);
    }
    Bits high = best.target(form).care().and(best.recording().bits(Logic.bit(form, 0)));
    return IntStream.concat(
            rows, Stream.of(rest, high).flatMapToInt(set -> Arrays.stream(Sample.drawn(set, ROWS))))
        .sorted()
        .toArray();
  }

  private static boolean agrees(Hypothesis other, Map<Pin, int[]> rows) {
    for (Map.Entry<Pin, int[]> each : rows.entrySet()) {
      Probe probe = new Probe(other.recording(), each.getValue(), MOVES);
      if (!Arrays.equals(probe.values(each.getKey()), probe.values(other.list(each.getKey())))
          || probe.isExhausted()) {
        return false;
      }
    }
    return true;
  }
}
