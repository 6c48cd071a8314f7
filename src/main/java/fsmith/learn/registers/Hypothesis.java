package fsmith.learn.registers;

import fsmith.learn.registers.fit.Cost;
import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.fit.Vocabulary;
import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Slice;
import fsmith.learn.registers.signal.Table;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The outputs that are explained so far, each by a decision list that is right in all cycles. An
 * output whose key is its next value is a register. As long as there is no combinational loop, a
 * circuit that feeds its own outputs back gives the recorded ones, by induction over the cycles.
 *
 * @param outputs the pieces into which the output ports are divided
 * @param training the cycles that may be learned from
 * @param logic whether an output that can be combinational is sought in that form alone
 */
public record Hypothesis(
    Recording recording,
    Bits training,
    List<Pin> outputs,
    SequencedMap<Pin, Expr> lists,
    boolean logic) {
  static Hypothesis empty(Recording recording, Bits training) {
    return new Hypothesis(recording, training, recording.outputs(), new LinkedHashMap<>(), false);
  }

  Hypothesis with(Pin form, Expr list) {
    SequencedMap<Pin, Expr> more = new LinkedHashMap<>(lists);
    more.remove(form.ahead ? form.now() : form.next());
    more.put(form, list);
    return new Hypothesis(recording, training, outputs, more, logic);
  }

  /** With other lists for the same outputs, in their order. */
  public Hypothesis withLists(List<Expr> others) {
    SequencedMap<Pin, Expr> changed = new LinkedHashMap<>();
    lists.keySet().forEach(form -> changed.put(form, others.get(changed.size())));
    return new Hypothesis(recording, training, outputs, changed, logic);
  }

  public Hypothesis replace(Map<? extends Expr, ? extends Expr> replacements) {
    return withLists(lists.values().stream().map(list -> list.replace(replacements)).toList());
  }

  Hypothesis without(Collection<Pin> forms) {
    SequencedMap<Pin, Expr> fewer = new LinkedHashMap<>(lists);
    fewer.keySet().removeAll(forms);
    return new Hypothesis(recording, training, outputs, fewer, logic);
  }

  public Expr list(Pin form) {
    return Objects.requireNonNull(lists.get(form));
  }

  /** With an output's bits as outputs of their own. */
  Hypothesis divided(Pin output) {
    List<Pin> pieces = new ArrayList<>(outputs);
    pieces.remove(output);
    IntStream.range(0, output.width).forEach(bit -> pieces.add(output.slice(bit, 1)));
    return new Hypothesis(recording, training, pieces, lists, logic);
  }

  Hypothesis preferringLogic(boolean other) {
    return new Hypothesis(recording, training, outputs, lists, other);
  }

  /** The same lists on other values in the same cycles. */
  Hypothesis over(Recording other) {
    return new Hypothesis(other, training, outputs, lists, logic);
  }

  /** With no other output to explain. */
  Hypothesis only(Pin output) {
    return new Hypothesis(recording, training, List.of(output), lists, logic);
  }

  Hypothesis on(Bits other) {
    return new Hypothesis(recording, other, outputs, lists, logic);
  }

  public List<Pin> unexplained() {
    return outputs.stream().filter(output -> !explains(output)).toList();
  }

  private boolean explains(Pin output) {
    return lists.containsKey(output) || lists.containsKey(output.next());
  }

  /** Its description length. */
  public double bits() {
    double registers =
        lists.keySet().stream().filter(form -> form.ahead).mapToInt(form -> form.width).sum();
    return Cost.of(lists.values()) + Expr.CELL * registers;
  }

  public List<Expr> nodes() {
    return Expr.nodes(lists.values(), _ -> true);
  }

  /** Its hidden registers, memories and delay lines. */
  List<Expr> states() {
    return nodes().stream().filter(Expr::holdsState).map(Expr::line).distinct().toList();
  }

  public Target target(Pin form) {
    return new Target(recording, form, training.and(recording.known(form)));
  }

  /** The cycles in which some list is wrong. */
  public Bits errors() {
    return lists.entrySet().stream()
        .map(list -> target(list.getKey()).errors(list.getValue()))
        .reduce(training.andNot(training), Bits::or);
  }

  /** The values that an output has in the first cycles of the traces. */
  public long[] resetValues(Pin output) {
    Bits known = recording.known(output);
    return Arrays.stream(recording.sample(output, recording.starts().filter(known::has).toArray()))
        .distinct()
        .toArray();
  }

  /** An output as a register, if reset gives it one value, and as logic, unless it must be one. */
  List<Pin> forms(Pin output) {
    List<Pin> forms = new ArrayList<>();
    if (resetValues(output).length <= 1 || recording.starts().noneMatch(training::has)) {
      forms.add(output.next());
    }
    if (nodes().stream()
        .noneMatch(node -> node instanceof Pin pin && pin.ahead && pin.overlaps(output))) {
      forms.add(output);
    }
    if (forms.size() > 1 && logic && !holds(output)) {
      forms.removeFirst();
    }
    return forms;
  }

  /** Whether a word mostly keeps its value, which logic could do only with a copy of it. */
  private boolean holds(Pin output) {
    Target next = target(output.next());
    return output.width > 1
        && recording.bits(Logic.equal(output, 0)).count() < recording.length() / 2
        && next.errors(output).count() < recording.length() / 2;
  }

  /** The next values that a register of an output's list may read. */
  List<Pin> nextValues(Pin form) {
    return Stream.concat(Stream.of(form), lists.keySet().stream())
        .filter(pin -> pin.ahead)
        .toList();
  }

  /** Whether a register of an output's list may read an expression. */
  boolean allowsInGuard(Pin form, Expr expr) {
    List<Pin> readable = nextValues(form);
    return expr.nodes().stream()
        .allMatch(node ->
            !(node instanceof Pin pin && pin.ahead)
                || readable.stream().anyMatch(next -> next.covers(pin)));
  }

  /** Whether an output's list may read an expression, without a loop or a look into the future. */
  boolean allows(Pin form, Expr expr) {
    return allowsInGuard(form, expr) && !reaches(expr, form, new HashSet<>());
  }

  private boolean reaches(Expr expr, Pin form, Set<Expr> seen) {
    if (!seen.add(expr)) {
      return false;
    } else if (!(expr instanceof Pin pin)) {
      return expr.immediateParts().stream().anyMatch(part -> reaches(part, form, seen));
    } else {
      return (pin.ahead && !form.ahead)
          || (pin.ahead == form.ahead && pin.overlaps(form))
          || lists.entrySet().stream()
              .filter(list -> list.getKey().ahead == pin.ahead && list.getKey().overlaps(pin))
              .anyMatch(list -> reaches(list.getValue(), form, seen));
    }
  }

  /** The ports, the signals of the other lists, and some further ones. */
  Vocabulary vocabulary(Pin form, List<Expr> further) {
    List<Expr> signals = new ArrayList<>();
    lists.keySet().stream().filter(pin -> pin.ahead && pin.width == 1).forEach(signals::add);
    signals.addAll(recording.inputs());
    // A word that is not explained yet may well depend on this output.
    outputs.stream()
        .filter(pin -> form.ahead || pin.width == 1 || explains(pin))
        .forEach(signals::add);
    // Of a very wide port, a piece reads other places only through the terms that are proposed.
    signals.removeIf(signal ->
        signal instanceof Pin pin
            && pin.low != form.low
            && recording.width(pin) > 2 * Long.SIZE
            && recording.width(pin) == recording.width(form));
    return new Vocabulary(signals, new HashSet<>(nodes()))
        .plus(inventions(lists.values()))
        .plus(inventions(further))
        .plus(earlierStages(further))
        .where(signal -> allows(form, signal));
  }

  /** A line of bits that is there has all stages before those in use, too. */
  private static List<Expr> earlierStages(List<Expr> signals) {
    return signals.stream()
        .flatMap(signal ->
            signal instanceof Tap tap && tap.width == 1 && tap.depth <= Integer.SIZE
                ? IntStream.range(1, tap.depth).<Expr>mapToObj(tap::stage)
                : Stream.<Expr>empty())
        .toList();
  }

  /** The parts of some expressions that a tree cannot find by itself. */
  static List<Expr> inventions(Collection<Expr> exprs) {
    return Expr.nodes(exprs, _ -> true).stream().filter(Hypothesis::isInvented).toList();
  }

  private static boolean isInvented(Expr node) {
    if (node instanceof Apply apply && !node.readsSelf) {
      return (apply.op == Op.XOR
              && node.parts.stream().noneMatch(part -> part instanceof Pin pin && pin.ahead))
          || (node.width > 1 && !(apply.op == Op.ADD && apply.right() instanceof Constant));
    }
    return (node.holdsState() && !(node instanceof Register register && register.isUptime()))
        || node instanceof Affine
        || node instanceof Table
        || (node instanceof Slice slice
            && (slice.word() instanceof Apply)
            && !Logic.isCount(Logic.operands(Op.ADD, slice.word()).getFirst())
            && slice.width < slice.word().width);
  }
}
