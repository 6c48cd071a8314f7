package fsmith.learn.registers;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.model.Ports;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives a reset state to a hypothesis that was learned from captures which start anywhere. That is
 * one in which the outputs rest and, if it can be, the hidden control has its initial values. Each
 * capture is then cut to start in it.
 */
final class Home {

  private static final int SURVEYED = 300;

  private Home() {}

  /**
   * The same with initial values that make it right from the first cycle on, if some simple ones
   * do.
   */
  static Optional<Hypothesis> fromStart(Hypothesis found) {
    Hypothesis best = found.on(found.recording().all());
    for (Expr state : found.states().reversed()) {
      Hypothesis old = best;
      for (Expr variant : best.errors().isEmpty() ? List.<Expr>of() : Edits.starts(state)) {
        Hypothesis other =
            old.withLists(Edits.applied(List.copyOf(old.lists().values()), state, variant));
        best = other.errors().count() < best.errors().count() ? other : best;
      }
    }
    Hypothesis last = best;
    return Optional.of(last)
        .filter(_ -> last.errors().isEmpty())
        .filter(_ ->
            last.lists().keySet().stream()
                .allMatch(form -> !form.ahead || last.resetValues(form.now()).length <= 1));
  }

  static Hypothesis of(Hypothesis found, Ports ports, List<Trace> traces) {
    Recording recording = found.recording();
    Bits home = found.training();
    for (Expr state : found.states()) {
      // A level that nothing restarts shows where reset leaves it.
      if (state instanceof Register level && level.rules.stream().allMatch(Register.Rule::isStep)) {
        home = narrowed(home, recording.bits(atStart(found, level)));
      }
    }
    home = resting(found, home);
    Hypothesis rested = found;
    for (int index = 0; index < found.states().size(); index++) {
      if (found.states().get(index) instanceof Register own
          && (own.isEnumerated() || own.isCount())) {
        long initial = own.initial;
        Bits fresh = recording.bits(atStart(found, own));
        if (home.and(fresh).isEmpty()) {
          initial = recording.sample(own, new int[] {home.select(home.count() - 1L)})[0];
          fresh = recording.bits(Logic.equal(own, initial));
        }
        home = home.and(fresh);
        Register same = (Register) rested.states().get(index);
        rested = rested.replace(Map.of(same, same.from(initial)));
      }
    }
    List<Trace> cut = new ArrayList<>();
    int start = 0;
    for (Trace trace : traces) {
      int first = home.next(start, start + trace.length()) - start;
      if (first < trace.length()) {
        cut.add(trace.window(first, trace.length()));
      }
      start += trace.length();
    }
    Recording homed = new Recording(ports, cut);
    Hypothesis moved = rested.over(homed).on(homed.all());
    // Data that was held at the cut is unknown until it is loaded again.
    return moved.on(homed.all().andNot(moved.errors()));
  }

  /**
   * Those of some cycles in which the fewest output bits are high, and words are 0 if they can be.
   */
  private static Bits resting(Hypothesis found, Bits cycles) {
    Recording recording = found.recording();
    List<Bits> bits =
        found.outputs().stream().filter(pin -> pin.width == 1).map(recording::bits).toList();
    int rest =
        Collections.min(
            Arrays.stream(Sample.drawn(cycles, SURVEYED)).boxed().toList(),
            Comparator.comparingLong(
                    (Integer at) -> bits.stream().filter(bit -> bit.has(at)).count())
                .thenComparingInt(
                    at -> at - bits.stream().mapToInt(bit -> bit.steady(at)).min().orElse(at)));
    Bits home = cycles;
    for (Bits bit : bits) {
      home = bit.has(rest) ? home.and(bit) : home.andNot(bit);
    }
    for (Pin word : found.outputs()) {
      home = narrowed(home, recording.bits(Logic.equal(word, 0)));
    }
    return home;
  }

  /** Holds where a register is as after reset. A count that only wraps is so at each turn. */
  private static Expr atStart(Hypothesis found, Register register) {
    return found.nodes().stream()
        .filter(node ->
            Logic.is(Op.REMAINDER, node)
                && node.parts.getFirst().equals(register)
                && register.rules.size() == 1)
        .map(node ->
            Logic.equal(
                node, Math.floorMod(register.initial, ((Constant) node.parts.getLast()).value)))
        .findFirst()
        .orElse(Logic.equal(register, register.initial));
  }

  private static Bits narrowed(Bits cycles, Bits wanted) {
    return cycles.and(wanted).isEmpty() ? cycles : cycles.and(wanted);
  }
}
