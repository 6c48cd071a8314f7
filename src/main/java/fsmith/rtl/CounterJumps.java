package fsmith.rtl;

import fsmith.model.Circuit;
import fsmith.model.Statement;
import fsmith.model.Term;
import fsmith.model.Term.Signal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Crosses the cycles in which the inputs stay and only counters move. A counter is a register that
 * is only stepped, loaded and compared with constants, so nothing else changes before it nears one
 * of those.
 */
final class CounterJumps {
  /** How a term depends on a register. */
  private enum Dependence {
    NONE,
    /** It is the register plus something else, or something else. */
    OFFSET,
    OTHER
  }

  private final List<Slot> state;
  private final List<@Nullable NavigableSet<Long>> limits = new ArrayList<>();
  private final List<Slot> before;
  private final long[] deltas;
  private final Circuit circuit;
  private final Map<Term, Term> wires = new HashMap<>();
  private int steady;

  /** {@code state} has the slots of all registers and memory words. */
  CounterJumps(Circuit circuit, TermCompiler terms, List<Slot> state) {
    this.circuit = circuit;
    this.state = state;
    circuit.wires().forEach(wire -> wires.put(wire.target(), wire.value()));
    before = state.stream().map(slot -> new Slot(slot.width, slot.signed)).toList();
    deltas = new long[state.size()];
    state.forEach(_ -> limits.add(null));
    for (Circuit.Register register : circuit.registers()) {
      Signal signal = register.signal();
      if (signal.width() < Slot.NARROW
          && !signal.isSigned()
          && circuit.wires().stream().allMatch(wire -> wire.target() instanceof Signal)) {
        limits.set(state.indexOf(terms.slot(signal)), limits(register));
      }
    }
  }

  /**
   * The ends of its range and the constants that it is compared with, or null if it is no counter.
   */
  private @Nullable NavigableSet<Long> limits(Circuit.Register register) {
    Signal own = register.signal();
    NavigableSet<Long> found = new TreeSet<>(List.of(0L, (1L << own.width()) - 1));
    List<Term> readers = new ArrayList<>();
    circuit.ports().outputs().ports().forEach(port -> readers.add(Signal.of(port)));
    readers.add(circuit.control().next());
    circuit.registers().stream()
        .filter(other -> !other.equals(register))
        .forEach(other -> readers.add(other.next()));
    circuit
        .memories()
        .forEach(each -> readers.addAll(List.of(each.write(), each.address(), each.data())));
    add(circuit.control().defaults(), readers);
    circuit.control().states().forEach(each -> add(each.body(), readers));
    Map<Term, Dependence> known = new HashMap<>();
    boolean counts =
        dependence(register.next(), own, found, known) != Dependence.OTHER
            && readers.stream()
                .allMatch(term -> dependence(term, own, found, known) == Dependence.NONE);
    return counts ? found : null;
  }

  private static void add(List<? extends Statement> body, List<Term> readers) {
    for (Statement statement : body) {
      if (statement instanceof Statement.Assignment set) {
        readers.add(set.value());
      } else if (statement instanceof Statement.Choice choice) {
        choice.branches().forEach(branch -> readers.add(branch.condition()));
        choice.branches().forEach(branch -> add(branch.body(), readers));
      }
    }
  }

  private Dependence dependence(
      Term term, Signal own, Set<Long> found, Map<Term, Dependence> known) {
    Term driver = term instanceof Signal ? wires.get(term) : null;
    if (driver != null) {
      Dependence result =
          known.containsKey(term) ? known.get(term) : dependence(driver, own, found, known);
      known.put(term, result);
      return result;
    } else if (term instanceof Term.Operation test
        && test.operator().isComparison()
        && test.operands().getFirst().equals(own)
        && (test.operands().getLast() instanceof Term.Constant named
                ? named.value()
                : test.operands().getLast())
            instanceof Term.Literal limit) {
      found.add(limit.value().longValue());
      return Dependence.NONE;
    }
    List<Dependence> parts =
        term.parts().stream().map(part -> dependence(part, own, found, known)).toList();
    if (parts.stream().allMatch(part -> part == Dependence.NONE)) {
      return term.equals(own) ? Dependence.OFFSET : Dependence.NONE;
    }
    boolean offset =
        term instanceof Term.Operation operation
            && !parts.contains(Dependence.OTHER)
            && switch (operation.operator()) {
              case MUX -> parts.getFirst() == Dependence.NONE;
              case ADD, SUBTRACT -> parts.getLast() == Dependence.NONE;
              default -> false;
            };
    return offset ? Dependence.OFFSET : Dependence.OTHER;
  }

  /** The inputs have changed. */
  void restart() {
    steady = 0;
    IntStream.range(0, state.size()).forEach(place -> before.get(place).copy(state.get(place)));
  }

  /**
   * After a clock edge, jumps over at most so many cycles if the last two did the same.
   *
   * @return how many
   */
  int jump(int most) {
    long cycles = most;
    boolean same = true;
    for (int place = 0; place < deltas.length; place++) {
      Slot now = state.get(place);
      NavigableSet<Long> own = limits.get(place);
      long delta = now.low - before.get(place).low;
      if (own == null ? !now.isSame(before.get(place)) : delta != deltas[place]) {
        same = false;
      } else if (own != null && delta != 0) {
        long first = now.low - 2 * delta;
        Long limit = delta > 0 ? own.ceiling(first) : own.floor(first);
        cycles = Math.min(cycles, limit == null ? 0 : (limit - now.low) / delta - 1);
      }
      deltas[place] = delta;
    }
    steady = same ? steady + 1 : 0;
    cycles = steady < 2 ? 0 : Math.max(0, cycles);
    for (int place = 0; place < deltas.length; place++) {
      state.get(place).low += cycles * deltas[place];
      before.get(place).copy(state.get(place));
    }
    return (int) cycles;
  }
}
