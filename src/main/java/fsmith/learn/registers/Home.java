package fsmith.learn.registers;

import java.util.ArrayList;
import fsmith.learn.registers.signal.Bits;
import java.util.Comparator;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.propose.Edits;
import fsmith.learn.registers.signal.Expr;
import java.util.List;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import java.util.Optional;
import fsmith.learn.registers.signal.Pin;
import fsmith.model.Ports;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.model.Trace;
/**
 * Gives a reset state to a hypothesis that was learned from captures which start anywhere. That is
 * the commonest state of the outputs in which the hidden control has its initial values. Each
 * capture is then cut to start in it.
 */
final class Home {

  private Home() {}

  /** The same with initial values that make it right from the first cycle on, if some simple ones do. */
  static Optional<Hypothesis> fromStart(Hypothesis found) {
    Hypothesis best = found.on(found.recording().all());
    for (Expr state : found.states().reversed()) {
      Hypothesis old = best;
      for (Expr variant : best.errors().isEmpty() ? List.<Expr>of() : Edits.starts(state)) {
        Hypothesis other = old.withLists(Edits.applied(List.copyOf(old.lists().values()), state, variant));
        best = other.errors().count() < best.errors().count() ? other : best;
      }
    }
    Hypothesis last = best;
    return Optional.of(last)
        .filter(_ -> last.errors().isEmpty())
        .filter(_ -> last.lists().keySet().stream().allMatch(form -> !form.ahead || last.resetValues(form.now()).length <= 1));
  }

  static Hypothesis of(Hypothesis found, Ports ports, List<Trace> traces) {
    Recording recording = found.recording();
    Bits home = found.training();
    for (Expr node : found.nodes()) {
      if (Logic.is(Op.REMAINDER, node)) {
        home = narrowed(home, recording.bits(Logic.equal(node, Math.floorMod(((Register) node.parts.getFirst()).initial, ((Constant) node.parts.getLast()).value))));
      }
    }
    for (Expr state : found.states()) {
      if (state instanceof Register own && (own.isEnumerated() || own.isCount())) {
        home = narrowed(home, recording.bits(Logic.equal(own, own.initial)));
      }
    }
    for (Pin output : found.outputs().stream().sorted(Comparator.comparingInt(pin -> pin.width)).toList()) {
      long value = output.width > 1 ? 0 : 2 * home.and(recording.bits(output)).count() > home.count() ? 1 : 0;
      home = narrowed(home, recording.bits(Logic.equal(output, value)));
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
    Hypothesis moved = found.over(homed).on(homed.all());
    // Data that was held at the cut is unknown until it is loaded again.
    return moved.on(homed.all().andNot(moved.errors()));
  }

  private static Bits narrowed(Bits cycles, Bits wanted) {
    return cycles.and(wanted).isEmpty() ? cycles : cycles.and(wanted);
  }
}
