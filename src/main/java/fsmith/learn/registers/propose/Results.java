package fsmith.learn.registers.propose;

import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.fit.Leaf;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some bits of a small term, such as a carry or the upper half of a product. Its operands are the
 * present words, or the inputs as they were at one event or some stages ago, as when arithmetic
 * takes several cycles.
 */
final class Results implements Proposer {
  private static final int EVENTS = 40;
  private static final int STAGES = 8;
  private static final int MOST_ATOMS = 5;
  private static final int MOST = 1_500;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Expr> present =
        residual.vocabulary.words().stream()
            .map(word -> Logic.is(Op.REMAINDER, word) ? Logic.apply(Op.QUOTIENT, word.parts) : word)
            .distinct()
            .filter(word -> word instanceof Pin || Logic.isCount(word))
            .limit(MOST_ATOMS)
            .toList();
    List<Pin> inputs =
        residual.recording.inputs().stream()
            .filter(pin -> pin.width > 1)
            .limit(MOST_ATOMS)
            .toList();
    List<List<Expr>> choices = new ArrayList<>(List.of(present));
    for (Expr event :
        residual.lacksTerms()
            ? residual.events.orAlways(EVENTS << residual.effort)
            : List.<Expr>of()) {
      choices.add(inputs.stream().<Expr>map(input -> new Tap(input, event, 1, 0)).toList());
    }
    for (Expr event : residual.lacksTerms() ? residual.events.orAlways(2) : List.<Expr>of()) {
      for (int depth = 2; depth <= STAGES; depth++) {
        int stage = depth;
        choices.add(inputs.stream().<Expr>map(input -> new Tap(input, event, stage, 0)).toList());
      }
    }
    choices.removeIf(List::isEmpty);
    List<Expr> found = new ArrayList<>();
    for (Leaf leaf : residual.tree.impure().stream().limit(2L + residual.effort).toList()) {
      int[] rows =
          Sample.drawn(
              residual.target.width() == 1 ? leaf.cycles : leaf.exceptions(), TermEnumeration.ROWS);
      ParallelTasks.map(choices, residual.budget, atoms -> result(residual, rows, atoms))
          .forEach(term -> term.ifPresent(found::add));
    }
    return residual.best(found, 2);
  }

  /** In the narrowest width that has one: that of the operands, of a sum or of a product. */
  private static Optional<Expr> result(Residual residual, int[] rows, List<Expr> atoms) {
    int widest =
        atoms.stream().mapToInt(atom -> Logic.isCount(atom) ? 2 : atom.width).max().orElseThrow();
    return IntStream.of(widest, widest + 1, 2 * widest)
        .map(width -> Math.max(width, residual.target.width()))
        .filter(width -> width <= Long.SIZE)
        .distinct()
        .boxed()
        .flatMap(width ->
            Stream.of(atoms, atoms.stream().map(atom -> Logic.signExtended(atom, width)).toList())
                .limit(width > widest && residual.lacksTerms() ? 2 : 1)
                .map(words ->
                    new TermEnumeration(
                        residual.target, rows, words, width, atoms.size() > 2 ? 5 : 3, MOST)))
        .flatMap(enumeration -> enumeration.slice().stream())
        .findFirst();
  }
}
