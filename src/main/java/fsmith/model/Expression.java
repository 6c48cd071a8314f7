package fsmith.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A regular expression over input values, whose repeats may be counted. */
public sealed interface Expression {
  /** The upper bound of a repeat that has none. */
  int ENDLESS = Integer.MAX_VALUE;

  /** The counter of a repeat that is not counted. */
  int UNCOUNTED = -1;

  /** The expressions directly inside this one. */
  default List<Expression> parts() {
    return List.of();
  }

  /** This expression and all inside it, each after its parts. */
  default List<Expression> flattened() {
    List<Expression> all = new ArrayList<>();
    parts().forEach(part -> all.addAll(part.flattened()));
    all.add(this);
    return all;
  }

  /** This expression with each part replaced, in the order of {@link #flattened}. */
  private Expression with(UnaryOperator<Expression> change) {
    List<Expression> parts = parts().stream().map(part -> part.with(change)).toList();
    if (this instanceof Repeat old) {
      return change.apply(new Repeat(parts.getFirst(), old.least, old.most, old.counter));
    }
    if (this instanceof Choice) {
      return change.apply(new Choice(parts));
    }
    return change.apply(this instanceof Sequence ? new Sequence(parts) : this);
  }

  default Expression withRepeats(UnaryOperator<Repeat> change) {
    return with(part -> part instanceof Repeat repeat ? change.apply(repeat) : part);
  }

  default Expression withSymbols(UnaryOperator<Cube> change) {
    return withClasses(values -> values.stream().map(change).toList());
  }

  /** This expression with the values of each symbol replaced. */
  default Expression withClasses(UnaryOperator<List<Cube>> change) {
    return with(part -> part instanceof Symbol old ? new Symbol(change.apply(old.values)) : part);
  }

  /** How many symbols it is written with. */
  default long size() {
    return this instanceof Symbol ? 1 : parts().stream().mapToLong(Expression::size).sum();
  }

  /** Whether it matches the word of no symbols. */
  default boolean matchesEmpty() {
    if (this instanceof Choice) {
      return parts().stream().anyMatch(Expression::matchesEmpty);
    }
    return (this instanceof Repeat repeat && repeat.least == 0)
        || (!(this instanceof Symbol) && parts().stream().allMatch(Expression::matchesEmpty));
  }

  /** One cycle with any of some values. */
  record Symbol(List<Cube> values) implements Expression {}

  /** One after the other. With no parts, it is the empty word. */
  record Sequence(List<Expression> parts) implements Expression {}

  /** Any one of them. */
  record Choice(List<Expression> parts) implements Expression {}

  /** The moment of reset, which takes no cycle. */
  record Reset() implements Expression {}

  /**
   * A body several times over.
   *
   * @param counter the number by which constraints know it, or {@link #UNCOUNTED}
   */
  record Repeat(Expression body, int least, int most, int counter) implements Expression {
    @Override
    public List<Expression> parts() {
      return List.of(body);
    }

    /** Whether it is more than an optional part. */
    public boolean isStar() {
      return most > 1;
    }
  }
}
