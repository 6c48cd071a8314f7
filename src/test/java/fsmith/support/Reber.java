package fsmith.support;

import fsmith.check.ProductSearch;
import fsmith.format.pattern.PatternText;
import fsmith.model.Ambiguity;
import fsmith.model.Machine;
import fsmith.model.Position;
import fsmith.pattern.Detector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Reber's grammar, and the embedded one, whose last choice repeats its first. */
public final class Reber {
  public static final String LETTERS = "BEPSTVX";
  public static final String REGEX = "B(TS*X|PT*VP)(XT*VP)*(S|XT*VV)E|BPT*VVE";
  public static final String EMBEDDED = "BT(" + REGEX + ")TE|BP(" + REGEX + ")PE";

  /** For each state from 1, its two ways out, each a symbol and a state. */
  private static final List<String> WAYS = List.of("T2P3", "S2X4", "T3V5", "X3S6", "P4V6");

  private Reber() {}

  public static List<String> words(Random random, int count, boolean embedded) {
    List<String> words = new ArrayList<>();
    while (words.size() < count) {
      StringBuilder word = new StringBuilder("B");
      for (int state = 1; state < 6; ) {
        int way = 2 * random.nextInt(2);
        word.append(WAYS.get(state - 1).charAt(way));
        state = WAYS.get(state - 1).charAt(way + 1) - '0';
      }
      String frame = random.nextBoolean() ? "T" : "P";
      words.add(embedded ? "B" + frame + word + "E" + frame + "E" : word + "E");
    }
    return words;
  }

  /** Whether an acceptor has just the grammar's words. */
  public static boolean isRecoveredBy(Machine machine, boolean embedded) {
    PatternText text =
        PatternText.read(
            List.of(new PatternText.Line(embedded ? EMBEDDED : REGEX, Position.of("Reber"))),
            Optional.empty(),
            false);
    Machine grammar = Detector.acceptor(text.ports(), text.patterns().getFirst().expression());
    return ProductSearch.difference(machine, grammar, Ambiguity.Cause.OTHER_MACHINE).isEmpty();
  }
}
