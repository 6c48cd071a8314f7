package fsmith.format.pattern;

import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Port;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Makes a class of bytes hold both cases of each ASCII letter that it has. */
public final class CaseFolding {
  /** The bit in which the cases differ, as a position in a cube and as a value. */
  private static final int POSITION = 2;

  private static final int LOWER = 'a' - 'A';

  private CaseFolding() {}

  /** The folding for a port, which must take text. */
  public static UnaryOperator<List<Cube>> on(Port port) {
    if (!PatternText.isByte(port)) {
      throw new BadInputException(
          "--ignore-case is for text on bytes, and the input is " + port,
          "add --alphabet 'data[8]'");
    }
    Map<List<Cube>, List<Cube>> known = new HashMap<>();
    return values -> known.computeIfAbsent(values, CaseFolding::folded);
  }

  static List<Cube> folded(List<Cube> values) {
    BitSet others = new BitSet();
    BitSet capitals = new BitSet();
    for (int value = 0; value < 1 << Byte.SIZE; value++) {
      Cube own = Cube.of(Byte.SIZE, value);
      int capital = value & ~LOWER;
      if (values.stream().anyMatch(each -> each.contains(own))) {
        boolean letter = capital >= 'A' && capital <= 'Z';
        (letter ? capitals : others).set(letter ? capital : value);
      }
    }
    List<Cube> folded = new ArrayList<>(PortVocabulary.cover(others));
    PortVocabulary.cover(capitals).forEach(each -> folded.add(each.with(POSITION, Cube.FREE)));
    return folded;
  }
}
