package fsmith.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A word-level expression over the signals of a {@link Circuit}. Sums wrap around. */
public sealed interface Term {
  /** Its bits, or 0 for an integer, which takes the width of what it meets. */
  int width();

  /** Whether its value is in two's complement. */
  default boolean isSigned() {
    return false;
  }

  /** Whether it is an integer or computes with one, which Verilog does in 32 bits or more. */
  default boolean isUnsized() {
    return width() == 0;
  }

  /** This term with each part replaced, the innermost first. */
  default Term map(UnaryOperator<Term> change) {
    return change.apply(this);
  }

  /** The terms that it is made of. */
  default List<Term> parts() {
    return this instanceof Operation operation
        ? operation.operands
        : this instanceof Slice slice
            ? List.of(slice.signal)
            : this instanceof Read read ? List.of(read.address) : List.of();
  }

  /** Shows each part to a visitor. */
  default void forEach(Consumer<Term> visitor) {
    parts().forEach(part -> part.forEach(visitor));
    visitor.accept(this);
  }

  /** How a literal is written. */
  enum Radix {
    BINARY,
    DECIMAL,
    HEX,
    CHARACTER
  }

  /** A number that fits its width. Only an integer, of width 0, can be negative. */
  record Literal(BigInteger value, int width, Radix radix) implements Term {
    public static final Literal FALSE = of(0, 1, Radix.BINARY);
    public static final Literal TRUE = of(1, 1, Radix.BINARY);

    public Literal {
      boolean printable = width == Byte.SIZE && value.intValue() >= ' ' && value.intValue() <= '~';
      if ((width > 0 && (value.signum() < 0 || value.bitLength() > width))
          || (radix == Radix.CHARACTER && !printable)) {
        throw new IllegalArgumentException(value + " does not fit its width or its radix");
      }
    }

    public static Literal of(long value, int width, Radix radix) {
      return new Literal(BigInteger.valueOf(value), width, radix);
    }

    public static Literal integer(long value) {
      return of(value, 0, Radix.DECIMAL);
    }

    public static Literal zero(int width) {
      return of(0, width, Radix.BINARY);
    }
  }

  /** A value that synthesis may choose. */
  record DontCare(int width) implements Term {}

  /** A parameter, a state's code or a symbol's. */
  record Constant(String name, Literal value) implements Term {
    @Override
    public int width() {
      return value.width();
    }
  }

  /** The number of a bit, which may be counted from the value of an integer parameter. */
  record Index(Optional<Constant> base, int offset) {
    public static Index of(int bit) {
      return new Index(Optional.empty(), bit);
    }

    public int value() {
      return offset + base.map(parameter -> parameter.value().value().intValue()).orElse(0);
    }
  }

  /** What the bits of a signal mean. */
  enum Type {
    BITS,
    UNSIGNED,
    SIGNED
  }

  /** A port, a register or a wire, whose bits are numbered from {@code top} down to 0. */
  record Signal(String name, Index top, Type type) implements Term {
    public static Signal of(String name, int width) {
      return new Signal(name, Index.of(width - 1), Type.BITS);
    }

    public static Signal of(Port port) {
      return of(port.name(), port.width());
    }

    @Override
    public int width() {
      return top.value() + 1;
    }

    @Override
    public boolean isSigned() {
      return type == Type.SIGNED;
    }

    public Signal named(String other) {
      return new Signal(other, top, type);
    }

    /** Some of its bits, or the signal itself if those are all. */
    public Term bits(int high, int low) {
      return high - low + 1 == width() ? this : new Slice(this, Index.of(high), Index.of(low));
    }
  }

  /** Neighbouring bits of a signal. */
  record Slice(Signal signal, Index high, Index low) implements Term {
    public Slice {
      if (low.value() < 0 || low.value() > high.value() || high.value() >= signal.width()) {
        throw new IllegalArgumentException(signal.name() + " has no such bits");
      }
    }

    @Override
    public int width() {
      return high.value() - low.value() + 1;
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return change.apply(new Slice((Signal) signal.map(change), high, low));
    }
  }

  /** A word of a memory. */
  record Read(String memory, int width, Term address) implements Term {
    @Override
    public Term map(UnaryOperator<Term> change) {
      return change.apply(new Read(memory, width, address.map(change)));
    }
  }

  /** An operator on operands that it {@link Operator#takes takes}. */
  record Operation(Operator operator, List<Term> operands) implements Term {
    public Operation {
      operands = List.copyOf(operands);
      if (!operator.takes(operands)) {
        throw new IllegalArgumentException(
            "the operands have the wrong number, widths or signs for their operator");
      }
    }

    @Override
    public int width() {
      return operator.width(operands);
    }

    @Override
    public boolean isSigned() {
      return operator.isNumeric() && operands.stream().anyMatch(Term::isSigned);
    }

    @Override
    public boolean isUnsized() {
      return operator.isNumeric()
          && operator != Operator.SIGN_EXTEND
          && operands.stream().anyMatch(Term::isUnsized);
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return change.apply(
          new Operation(operator, operands.stream().map(each -> each.map(change)).toList()));
    }
  }

  /** The conjunction of some conditions, with no constant or nested conjunction among them. */
  static Term and(List<? extends Term> conditions) {
    return joined(Operator.AND, conditions, Literal.TRUE, Literal.FALSE);
  }

  static Term and(Term... conditions) {
    return and(List.of(conditions));
  }

  /** The same for a disjunction. */
  static Term or(List<? extends Term> conditions) {
    return joined(Operator.OR, conditions, Literal.FALSE, Literal.TRUE);
  }

  static Term or(Term... conditions) {
    return or(List.of(conditions));
  }

  private static Term joined(
      Operator operator, List<? extends Term> conditions, Literal neutral, Literal absorbing) {
    List<Term> operands = new ArrayList<>();
    for (Term condition : conditions) {
      if (condition.equals(absorbing)) {
        return absorbing;
      } else if (condition instanceof Operation inner && inner.operator == operator) {
        operands.addAll(inner.operands);
      } else if (!condition.equals(neutral)) {
        operands.add(condition);
      }
    }
    return operands.size() > 1
        ? new Operation(operator, operands)
        : operands.isEmpty() ? neutral : operands.getFirst();
  }

  /** The complement of each bit. That of a comparison is the opposite comparison. */
  static Term not(Term term) {
    return switch (term) {
      case Operation inner when inner.operator == Operator.NOT -> inner.operands.getFirst();
      case Operation inner when inner.operator.isComparison() ->
          new Operation(inner.operator.opposite(), inner.operands);
      case Literal literal when literal.width == 1 ->
          literal.value.signum() == 0 ? Literal.TRUE : Literal.FALSE;
      default -> Operator.NOT.of(term);
    };
  }
}
