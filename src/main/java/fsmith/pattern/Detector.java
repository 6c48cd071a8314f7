package fsmith.pattern;

import fsmith.model.Alphabet;
import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.Transition;
import fsmith.model.UnusedCodes;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The smallest machine that tells, for each of some patterns, where a match of at least one symbol
 * ends. A Mealy machine tells in the cycle of the last symbol, and a Moore machine in the next.
 *
 * <p>Each input code that no symbol has becomes a further symbol, which is in no match. The machine
 * comes from Thompson's automata by the subset construction and Hopcroft's minimisation, so it can
 * be exponential in the patterns.
 *
 * @param overlapping if not, a pattern forgets all symbols up to the end of each of its matches
 * @param mostStates how many may be explored, before they are minimised
 */
public record Detector(Kind kind, boolean overlapping, int mostStates) {
  private static final IntBuffer NOTHING = IntBuffer.allocate(0);

  /** Takes a pattern for each output bit. */
  public Machine of(Ports given, List<Expression> patterns) {
    Ports ports = UnusedCodes.named(given);
    Alphabet alphabet = Nfa.alphabet(ports.inputs(), patterns);
    return build(
        ports, alphabet, patterns.stream().map(each -> new Nfa(loosened(each), alphabet)).toList());
  }

  /**
   * A match may start anywhere, so a repeat at its start needs no upper bound. Without one, only
   * its most advanced copy has to be followed.
   */
  private static Expression loosened(Expression pattern) {
    if (pattern instanceof Expression.Repeat repeat && repeat.isStar()) {
      return new Expression.Repeat(
          repeat.body(), repeat.least(), Expression.ENDLESS, repeat.counter());
    }
    if (pattern instanceof Expression.Sequence && !pattern.parts().isEmpty()) {
      List<Expression> parts = new ArrayList<>(pattern.parts());
      parts.set(0, loosened(parts.getFirst()));
      return new Expression.Sequence(parts);
    }
    return pattern instanceof Expression.Choice
        ? new Expression.Choice(pattern.parts().stream().map(Detector::loosened).toList())
        : pattern;
  }

  /** Detects the words that an acceptor accepts. */
  public Machine of(Machine given) {
    Machine acceptor = given.on(UnusedCodes.named(given.ports()));
    Alphabet alphabet =
        Alphabet.covering(
            acceptor.ports().inputs(),
            acceptor.transitions().stream().map(Transition::guard).toList());
    return build(acceptor.ports(), alphabet, List.of(new Nfa(acceptor, alphabet)));
  }

  /** The smallest acceptor of an expression's words, with no regard to counters. */
  public static Machine acceptor(Ports ports, Expression expression) {
    Alphabet alphabet = Nfa.alphabet(ports.inputs(), List.of(expression));
    SubsetConstruction subsets = new SubsetConstruction(new Nfa(expression, alphabet));
    return StateExploration.acceptor(
        ports,
        alphabet,
        subsets.start(true),
        (set, letter) -> subsets.step(letter, set),
        subsets::accepts);
  }

  /** A state has, for each pattern, the set of nodes of the matches that are under way. */
  private Machine build(Ports ports, Alphabet alphabet, List<Nfa> automata) {
    List<SubsetConstruction> subsets = automata.stream().map(SubsetConstruction::new).toList();
    // A match may start in any cycle, so these nodes are added in each step, and never stored.
    List<IntBuffer> fresh = subsets.stream().map(each -> each.start(false)).toList();
    return StateExploration.minimal(
        kind,
        ports.withPulses(true),
        alphabet,
        subsets.stream().map(Detector::atReset).toList(),
        (sets, letter) -> {
          List<IntBuffer> next = new ArrayList<>(sets.size());
          for (IntBuffer set : sets) {
            SubsetConstruction own = subsets.get(next.size());
            boolean kept = overlapping || !own.accepts(set);
            next.add(own.step(letter, fresh.get(next.size()), kept ? set : NOTHING));
          }
          return next;
        },
        sets -> {
          StringBuilder bits = new StringBuilder();
          sets.forEach(set -> bits.append(subsets.get(bits.length()).accepts(set) ? 1 : 0));
          return Cube.parse(bits);
        },
        mostStates);
  }

  /** The nodes at reset but for the accepting one, as a match of no symbols does not count. */
  private static IntBuffer atReset(SubsetConstruction subsets) {
    IntBuffer all = subsets.start(true);
    int empty = subsets.accepts(all) ? 1 : 0;
    return IntBuffer.wrap(Arrays.copyOfRange(all.array(), empty, all.capacity()));
  }
}
