package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * Shortens an exact hypothesis by large neighbourhood search. The first exact hypothesis often fits
 * by accident in rare cases, and has registers that it does not need. Each move takes some lists or
 * registers out and explains the outputs again, and is kept if the whole is exact and shorter.
 */
final class Simplifier {
  /** The steps in which a move must explain its outputs again. */
  private static final int STEPS = 2;

  /** A move takes a further step only if it has left less than this share of an output open. */
  private static final double PROMISING = 0.3;

  /**
   * So many tests of counts may be a table of what a further register would do. With more than so
   * many bits too, a hypothesis is searched for anew.
   */
  private static final int INTRICATE = 3;

  private static final double SHORT = 160;

  /** The steps of such a search for each output. */
  private static final int RESTART_STEPS = 3;

  /** What that finds is shortened if it is at most so many times as long as the best. */
  private static final double RIVAL = 1.5;

  private static final int MANY_CASES = 7;
  private static final int PRESETS = 4;

  /** A kind of move, and what it takes out. */
  private record Move(String kind, List<Expr> subjects) {}

  private final Budget budget;
  private final Set<Move> tried = new HashSet<>();
  private Hypothesis best;
  private boolean confirmed;

  private Simplifier(Hypothesis start, Budget budget) {
    this.best = start;
    this.budget = budget;
  }

  /** The shortest hypothesis found before the time is up. */
  static Hypothesis simplified(Hypothesis start, Budget budget) {
    Simplifier simplifier = new Simplifier(start, budget);
    try {
      while (simplifier.edits()
          || simplifier.refits()
          || simplifier.presets()
          || simplifier.retimes()
          || simplifier.merges()
          || simplifier.divides()
          || simplifier.shortens()
          || simplifier.replaces()
          || simplifier.restarts()) {
        budget.check();
      }
    } catch (Budget.Spent spent) {
      return simplifier.best;
    }
    return simplifier.best;
  }

  private boolean isNew(String kind, Collection<? extends Expr> subjects) {
    return tried.add(new Move(kind, List.copyOf(subjects)));
  }

  private boolean keeps(Hypothesis other) {
    boolean shorter = other.bits() < best.bits() - 0.01;
    best = shorter ? other : best;
    return shorter;
  }

  /** Changes one register and nothing else. */
  private boolean edits() {
    for (Expr state : best.states().reversed()) {
      List<Pin> users = users(List.of(state));
      if (isNew("edit " + state.hashCode(), users.stream().map(best::list).toList())
          && new RegisterEdit(best, budget).shorter(state, users).filter(this::keeps).isPresent()) {
        return true;
      }
    }
    return false;
  }

  /** Fits one output again with all the signals that there are, or all but one register. */
  private boolean refits() {
    boolean improved = false;
    for (Pin form : List.copyOf(best.lists().keySet())) {
      List<Expr> subjects = new ArrayList<>(best.states());
      subjects.addAll(best.lists().keySet());
      if (isNew("refit " + form, subjects.stream().sorted().toList())) {
        improved |= solves(List.of(form), List.of(), List.of());
      }
    }
    if (!improved
        && best.lists().size() > 1
        && isNew("refit", best.states().stream().sorted().toList())) {
      improved = solves(List.copyOf(best.lists().keySet()), List.of(), List.of());
    }
    List<Expr> parts = new ArrayList<>(best.states());
    best.nodes().stream().filter(node -> Logic.is(Op.REMAINDER, node)).forEach(parts::add);
    for (Expr state : parts.reversed()) {
      if (!improved && isNew("drop " + state.hashCode(), parts.stream().sorted().toList())) {
        improved = solves(users(List.of(state)), List.of(state), List.of());
      }
    }
    return improved;
  }

  /** Starts a held word at a constant of its users, which may have a case for that start. */
  private boolean presets() {
    for (Expr state : best.states()) {
      if (state instanceof Tap tap
          && tap.width > 1
          && tap.depth == 1
          && isPatched(tap)
          && isNew("preset", List.of(state))) {
        List<Pin> users = users(List.of(state));
        List<Expr> lists = users.stream().map(best::list).toList();
        long[] starts =
            LongStream.concat(
                    LongStream.of(1),
                    Expr.nodes(lists, node -> !node.holdsState()).stream()
                        .mapToLong(node -> node instanceof Constant own ? own.value : 0))
                .filter(value ->
                    value > 0
                        && value != tap.initial()
                        && Long.SIZE - Long.numberOfLeadingZeros(value) <= tap.width)
                .distinct()
                .limit(PRESETS)
                .toArray();
        for (long start : starts) {
          if (solves(
              users,
              List.of(state),
              Edits.applied(Hypothesis.inventions(lists), state, tap.from(start)))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether a held word is tested against a constant. */
  private boolean isPatched(Tap word) {
    return !(word.event() instanceof Constant)
        && best.nodes().stream()
            .anyMatch(node ->
                node.width == 1
                    && node.parts.contains(word)
                    && node.parts.stream().anyMatch(Constant.class::isInstance));
  }

  /** Lets a delay line take an output as that is loaded, so that it is never a cycle behind. */
  private boolean retimes() {
    for (Expr state : best.states()) {
      if (state instanceof Tap tap
          && tap.source() instanceof Pin output
          && best.lists().containsKey(output.next())
          && !output.ahead
          && isNew("retime", List.of(state))) {
        List<Pin> users = users(List.of(state));
        List<Expr> signals = Hypothesis.inventions(users.stream().map(best::list).toList());
        if (solves(
            users,
            List.of(state),
            Edits.applied(signals, state, tap.replace(output, output.next())))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Lets one count do for two. */
  private boolean merges() {
    List<Register> counts =
        best.states().stream().filter(Logic::isCount).map(Register.class::cast).toList();
    for (Register second : counts) {
      for (Register first : counts.subList(0, counts.indexOf(second))) {
        List<Expr> pair = List.of(first, second);
        if (isNew("merge", pair)) {
          for (Expr shared : SharedCounts.of(best, first, second, users(pair))) {
            if (solves(users(pair), pair, List.of(shared))) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  /** Explains a narrow word of many cases bit by bit, as its fields may have nothing in common. */
  private boolean divides() {
    for (Pin form : best.lists().keySet()) {
      Expr list = best.list(form);
      if (form.width > 1
          && form.width <= Byte.SIZE
          && Choice.cases(list).size() >= MANY_CASES
          && isNew("divide", List.of(form.now()))) {
        CircuitSearch search =
            new CircuitSearch(
                best.without(List.of(form)).divided(form.now()),
                Hypothesis.inventions(List.of(list)),
                _ -> false,
                budget);
        if (search.isSolved() && keeps(search.hypothesis())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Searches for something else in place of one register. */
  private boolean replaces() {
    for (Expr state : best.states().reversed()) {
      List<Pin> users = users(List.of(state));
      if (mayHaveRivals(state) && isNew("replace", List.of(state))) {
        CircuitSearch search = search(users, List.of(state), List.of());
        if (!search.isSolved()) {
          search.stepFrom(state, users.stream().map(best::list).toList());
        }
        for (int step = 1;
            step < STEPS
                && !search.isSolved()
                && search.effort() == 0
                && search.share() < PROMISING
                && search.hypothesis().bits() < best.bits();
            step++) {
          search.step();
        }
        if (search.isSolved() && keeps(search.hypothesis())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Data that matches in every cycle is no accident, unlike a count or a flag that does. */
  private boolean mayHaveRivals(Expr state) {
    boolean deep =
        best.nodes().stream()
            .anyMatch(node -> node instanceof Tap tap && tap.depth > 2 && tap.line().equals(state));
    return Logic.isCount(state) || (state.width == 1 && !deep);
  }

  /** Explains all outputs anew in other ways, until one of those ends where the best is. */
  private boolean restarts() {
    for (Restart way : Restart.values()) {
      if (!confirmed
          && thresholds(best.nodes()) >= INTRICATE
          && best.bits() > SHORT
          && isNew(way.name(), List.of())) {
        CircuitSearch search = way.search(best, budget);
        while (search.isOpen()
            && search.effort() == 0
            && search.steps() < RESTART_STEPS * best.outputs().size()
            && search.hypothesis().bits() < RIVAL * best.bits()) {
          search.step();
        }
        if (search.isSolved() && search.hypothesis().bits() < RIVAL * best.bits()) {
          Simplifier rival = new Simplifier(search.hypothesis().preferringLogic(false), budget);
          while (rival.edits() || rival.refits() || rival.merges()) {
            budget.check();
          }
          confirmed = Math.abs(rival.best.bits() - best.bits()) < 1;
          if (keeps(rival.best)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static long thresholds(List<Expr> nodes) {
    return nodes.stream()
        .filter(node -> node.width == 1 && node.parts.stream().anyMatch(Logic::isCount))
        .count();
  }

  /** Searches for a further register that shortens a long list. */
  private boolean shortens() {
    for (Pin form : best.lists().keySet()) {
      Expr list = best.list(form);
      if (thresholds(list.nodes()) >= INTRICATE && isNew("shorten", List.of(list))) {
        Hypothesis others = best.without(List.of(form));
        OutputSearch search =
            new OutputSearch(
                form.now(), others, Hypothesis.inventions(List.of(list)), _ -> false, budget);
        search.refit(others);
        search.shorten();
        if (search.solution().filter(this::keeps).isPresent()) {
          return true;
        }
      }
    }
    return false;
  }

  private List<Pin> users(List<Expr> states) {
    return best.lists().keySet().stream()
        .filter(form -> states.stream().anyMatch(best.list(form)::uses))
        .toList();
  }

  /** Explains some outputs again, without some registers and with some further signals. */
  private boolean solves(List<Pin> forms, List<Expr> removed, List<Expr> added) {
    CircuitSearch search = search(forms, removed, added);
    return search.isSolved() && keeps(search.hypothesis());
  }

  private CircuitSearch search(List<Pin> forms, List<Expr> removed, List<Expr> added) {
    Predicate<Expr> banned = expr -> removed.stream().anyMatch(expr::uses);
    List<Expr> seeds =
        new ArrayList<>(Hypothesis.inventions(forms.stream().map(best::list).toList()));
    seeds.addAll(added);
    seeds.removeIf(banned);
    return new CircuitSearch(best.without(forms), seeds, banned, budget);
  }
}
