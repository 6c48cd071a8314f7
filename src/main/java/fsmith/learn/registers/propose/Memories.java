package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Lookup;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Register;
import fsmith.model.Port;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/**
 * Memories. An address is a narrow input, a level, as in a stack, or the number of a level's rises
 * or of its falls, as in a queue.
 */
final class Memories implements Proposer {
  private static final int EVENTS = 30;
  private static final int SURVEYED = 1_000;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> candidates = new ArrayList<>();
    List<Pin> inputs = residual.lacksTerms() ? residual.recording.inputs() : List.of();
    List<Expr> keys =
        inputs.stream()
            .map(input -> varying(residual, input))
            .filter(key -> key.width > 1 && key.width <= Lookup.ADDRESS_BITS)
            .toList();
    for (Pin data :
        inputs.stream().filter(each -> each.width == residual.target.width()).toList()) {
      for (Expr written : keys) {
        for (Expr read : keys.stream().filter(key -> key.width == written.width).toList()) {
          for (Expr write : residual.events.orAlways(EVENTS << residual.effort)) {
            candidates.add(new Lookup(data, write, written, read));
          }
        }
      }
      residual.events.counts().forEach(level -> addBuffers(residual, data, level, candidates));
    }
    return residual.best(candidates, 2);
  }

  /** The bits of a word from the lowest to the highest that ever changes. */
  private static Expr varying(Residual residual, Pin word) {
    long[] values =
        residual.recording.sample(word, Sample.drawn(residual.recording.all(), SURVEYED));
    long bits =
        Arrays.stream(values)
            .map(value -> value ^ values[0])
            .reduce(0, (one, other) -> one | other);
    int low = Long.numberOfTrailingZeros(bits);
    return bits == 0 ? word : word.slice(low, Long.SIZE - Long.numberOfLeadingZeros(bits) - low);
  }

  private static void addBuffers(Residual residual, Expr data, Register level, List<Expr> buffers) {
    long depth =
        Arrays.stream(residual.events.thresholds(level))
            .map(Math::abs)
            .max()
            .orElse(Long.MAX_VALUE);
    List<Register.Rule> steps = level.rules.stream().filter(Register.Rule::isStep).toList();
    if (steps.size() != 2 || depth > 1 << Lookup.ADDRESS_BITS || level.ownThresholds().length > 0) {
      return;
    }
    for (int bits :
        new TreeSet<>(List.of(Port.bitsFor((int) depth), Port.bitsFor((int) depth + 1)))) {
      for (int first = 0; first < 2 && bits <= Lookup.ADDRESS_BITS; first++) {
        Expr write = steps.get(first).guard();
        Expr top = Logic.resized(level, bits);
        Expr tail = pointer(write, bits);
        Expr head = pointer(steps.get(1 - first).guard(), bits);
        for (int offset = -1; offset <= 1; offset++) {
          Constant shift = new Constant(offset, bits);
          buffers.add(new Lookup(data, write, tail, Logic.apply(Op.ADD, head, shift)));
          buffers.add(new Lookup(data, write, top, Logic.apply(Op.ADD, top, shift)));
        }
      }
    }
  }

  private static Expr pointer(Expr event, int bits) {
    return Logic.resized(Register.count(Register.Rule.step(event, 1)), bits);
  }
}
