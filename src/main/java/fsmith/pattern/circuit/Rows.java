package fsmith.pattern.circuit;

import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import fsmith.model.Expression.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes an expression as a row of parts, most of which are single symbols. */
final class Rows {
  private Rows() {}

  static Repeat repeat(Expression body, int least, int most) {
    return new Repeat(body, least, most, Expression.UNCOUNTED);
  }

  /**
   * The parts of a pattern that may match anywhere. Neighbouring repeats of one class are joined,
   * and then written out, but for what a counter can do.
   */
  static List<Expression> of(Expression pattern, Lanes lanes) {
    List<Expression> parts = new ArrayList<>();
    add(pattern, parts);
    while (parts.size() > 1
        && Positions.isOptional(parts.getFirst())
        && !parts.stream().allMatch(Positions::isOptional)) {
      parts.removeFirst();
    }
    List<Expression> row = new ArrayList<>();
    for (Expression part : parts) {
      if (part instanceof Repeat repeat
          && repeat.body() instanceof Symbol symbol
          && repeat.least() > 0) {
        addRepeat(symbol, repeat, lanes, row);
      } else {
        row.add(part);
      }
    }
    return row;
  }

  private static void addRepeat(Symbol symbol, Repeat repeat, Lanes lanes, List<Expression> row) {
    int least = repeat.least();
    boolean endless = repeat.most() == Expression.ENDLESS;
    // As a match may start anywhere, a repeat at its start needs no upper bound, and no more than
    // its lower one.
    if ((endless || row.isEmpty()) && Positions.isCounted(least, lanes)) {
      row.add(repeat(symbol, least, Expression.ENDLESS));
    } else if (row.isEmpty()) {
      row.addAll(Collections.nCopies(least, symbol));
    } else {
      row.addAll(Collections.nCopies(least - 1, symbol));
      row.add(
          repeat.most() == least
              ? symbol
              : repeat(symbol, 1, endless ? Expression.ENDLESS : repeat.most() - least + 1));
    }
  }

  private static void add(Expression expression, List<Expression> parts) {
    if (expression instanceof Expression.Sequence sequence) {
      sequence.parts().forEach(part -> add(part, parts));
      return;
    }
    Repeat own = asRepeat(expression);
    Repeat last = parts.isEmpty() ? null : asRepeat(parts.getLast());
    if (last != null && own.body() instanceof Symbol && own.body().equals(last.body())) {
      parts.set(
          parts.size() - 1,
          repeat(
              own.body(),
              own.least() + last.least(),
              (int) Math.min(Expression.ENDLESS, (long) own.most() + last.most())));
    } else {
      parts.add(expression);
    }
  }

  private static Repeat asRepeat(Expression expression) {
    return expression instanceof Repeat repeat ? repeat : repeat(expression, 1, 1);
  }

  /**
   * The fewest first bits of a row that occur nowhere else in it, so that only one match at a time
   * can be past them; or the row's length.
   */
  static int uniquePrefix(List<Symbol> row) {
    int length = 1;
    for (int shift = 1; shift + length < row.size(); shift++) {
      while (shift + length < row.size()
          && row.subList(shift, shift + length).equals(row.subList(0, length))) {
        length++;
      }
    }
    return length;
  }
}
