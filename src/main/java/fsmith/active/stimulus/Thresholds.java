package fsmith.active.stimulus;

import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Term;
import fsmith.rtl.Evaluator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/**
 * The constants that a circuit compares with, and the moments at which its comparisons change. The
 * circuit runs along with a test, so that inputs can be made to change just then.
 */
final class Thresholds {
  /** A comparison that has been steady for so many cycles marks a rare moment when it changes. */
  private static final int STEADY = 6;

  final List<BigInteger> constants;
  private final Evaluator evaluator;
  private final List<BooleanSupplier> tests = new ArrayList<>();
  private final BitSet values = new BitSet();
  private final int[] steady;

  Thresholds(Circuit circuit) {
    evaluator = new Evaluator(circuit);
    Set<BigInteger> found = new TreeSet<>();
    Set<Term> comparisons = new LinkedHashSet<>();
    circuit.parameters().forEach(parameter -> found.add(parameter.value().value()));
    circuit.map(term -> {
      if (term instanceof Term.Operation test && test.operator().isComparison()) {
        comparisons.add(test);
        if (test.operands().getLast() instanceof Term.Literal limit) {
          found.add(limit.value());
        }
      }
      return term;
    });
    constants = found.stream().filter(each -> each.bitLength() > 2).toList();
    comparisons.forEach(test -> tests.add(evaluator.probe(test)));
    steady = new int[tests.size()];
  }

  void reset() {
    evaluator.reset();
    Arrays.fill(steady, 0);
  }

  /** Whether a steady comparison changes in this cycle, if it has some inputs. */
  boolean isRare(Cube input) {
    evaluator.apply(input);
    boolean rare = false;
    for (int place = 0; place < steady.length; place++) {
      boolean changes = tests.get(place).getAsBoolean() != values.get(place);
      rare |= changes && steady[place] >= STEADY;
      steady[place] = changes ? 0 : steady[place] + 1;
      values.set(place, values.get(place) != changes);
    }
    return rare;
  }

  /** Ends the cycle, with the inputs that it finally has. */
  void clock(Cube input) {
    evaluator.apply(input);
    evaluator.clock();
  }
}
