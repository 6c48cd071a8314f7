package fsmith.rtl;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.Map;
import fsmith.model.Operator;
import java.util.stream.Stream;
import java.util.function.Supplier;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Read;
import fsmith.model.Term.Operation;
import fsmith.model.Term.Slice;
import fsmith.model.Term.Signal;

/**
 * Compiles terms to closures over the slots of an {@link Evaluator}. An operation on narrow values
 * computes in a long, and any other in big integers.
 */
final class TermCompiler {
  private final Map<String, Slot> slots = new HashMap<>();
  private final Map<String, Slot[]> memories = new HashMap<>();

  Slot slot(Signal signal) {
    return slots.computeIfAbsent(signal.name(), _ -> new Slot(signal.width(), signal.isSigned()));
  }

  Slot[] memory(String name, int addressBits, int width) {
    return memories.computeIfAbsent(name, _ -> Stream.generate(() -> new Slot(width, false)).limit(1L << addressBits).toArray(Slot[]::new));
  }

  Runnable assignment(Slot target, Term term) {
    if (target.width > Slot.NARROW || isWide(term)) {
      Supplier<BigInteger> value = wide(term);
      return () -> target.set(value.get());
    }
    LongSupplier value = narrow(term);
    return () -> target.low = Slot.wrapped(value.getAsLong(), target.width, target.signed);
  }

  /** The same for some of a slot's bits. */
  Runnable assignment(Slot target, Slice part, Term term) {
    Supplier<BigInteger> value = wide(term);
    int low = part.low().value();
    BigInteger mask = BigInteger.ONE.shiftLeft(part.width()).subtract(BigInteger.ONE).shiftLeft(low);
    return () -> target.set(target.whole().andNot(mask).or(value.get().shiftLeft(low).and(mask)));
  }

  private static boolean isWide(Term term) {
    return term.width() > Slot.NARROW;
  }

  /** For a term that is narrow itself. */
  LongSupplier narrow(Term term) {
    switch (term) {
      case Signal signal -> {
        Slot slot = slot(signal);
        return () -> slot.low;
      }
      case Slice slice when !isWide(slice.signal()) -> {
        Slot slot = slot(slice.signal());
        int low = slice.low().value();
        int width = slice.width();
        return () -> Slot.wrapped(slot.low >> low, width, false);
      }
      case Operation operation when operation.operands().stream().noneMatch(TermCompiler::isWide) -> {
        return narrowOperation(operation);
      }
      case Operation _, Slice _, Read _ -> {
        Supplier<BigInteger> value = wide(term);
        return () -> value.get().longValue();
      }
      default -> {
        long value = wide(term).get().longValue();
        return () -> value;
      }
    }
  }

  private LongSupplier narrowOperation(Operation operation) {
    List<Term> operands = operation.operands();
    LongSupplier first = narrow(operands.getFirst());
    int width = operation.width();
    if (operands.size() == 1) {
      return operation.operator() == Operator.NOT
          ? () -> Slot.wrapped(~first.getAsLong(), width, false)
          : () -> Long.bitCount(first.getAsLong()) & 1;
    } else if (operation.operator() == Operator.MUX) {
      LongSupplier then = narrow(operands.get(1));
      LongSupplier otherwise = narrow(operands.get(2));
      return () -> (first.getAsLong() != 0 ? then : otherwise).getAsLong();
    }
    LongSupplier result = first;
    for (Term operand : operands.subList(1, operands.size())) {
      result = binary(operation, result, narrow(operand), operand.width());
    }
    return result;
  }

  private static LongSupplier binary(Operation operation, LongSupplier left, LongSupplier right, int rightWidth) {
    int width = operation.width();
    boolean signed = operation.isSigned();
    return switch (operation.operator()) {
      case AND -> width == 1 ? () -> left.getAsLong() == 0 ? 0 : right.getAsLong() : () -> left.getAsLong() & right.getAsLong();
      case OR -> width == 1 ? () -> left.getAsLong() != 0 ? 1 : right.getAsLong() : () -> left.getAsLong() | right.getAsLong();
      case XOR -> () -> left.getAsLong() ^ right.getAsLong();
      case EQUAL -> () -> left.getAsLong() == right.getAsLong() ? 1 : 0;
      case UNEQUAL -> () -> left.getAsLong() != right.getAsLong() ? 1 : 0;
      case LESS -> () -> left.getAsLong() < right.getAsLong() ? 1 : 0;
      case AT_LEAST -> () -> left.getAsLong() >= right.getAsLong() ? 1 : 0;
      case GREATER -> () -> left.getAsLong() > right.getAsLong() ? 1 : 0;
      case AT_MOST -> () -> left.getAsLong() <= right.getAsLong() ? 1 : 0;
      case ADD -> () -> Slot.wrapped(left.getAsLong() + right.getAsLong(), width, signed);
      case SUBTRACT -> () -> Slot.wrapped(left.getAsLong() - right.getAsLong(), width, signed);
      case CONCATENATE -> () -> (left.getAsLong() << rightWidth) | right.getAsLong();
      case SIGN_EXTEND -> left;
      case NOT, PARITY, MUX -> throw new IllegalStateException(operation + " is not binary");
    };
  }

  private Supplier<BigInteger> wide(Term term) {
    switch (term) {
      case Signal signal -> {
        return slot(signal)::whole;
      }
      case Slice slice -> {
        Slot slot = slot(slice.signal());
        return () -> Slot.wrapped(slot.whole().shiftRight(slice.low().value()), slice.width(), false);
      }
      case Read read -> {
        Slot[] words = memory(read.memory(), read.address().width(), read.width());
        LongSupplier address = narrow(read.address());
        return () -> words[(int) address.getAsLong()].whole();
      }
      case Operation operation -> {
        List<Supplier<BigInteger>> operands = operation.operands().stream().map(this::wide).toList();
        int width = operation.width();
        return width == 0
            ? () -> result(operation, operands)
            : () -> Slot.wrapped(result(operation, operands), width, operation.isSigned());
      }
      case Literal literal -> {
        return literal::value;
      }
      case Term.Constant constant -> {
        return constant.value()::value;
      }
      case Term.DontCare _ -> {
        return () -> BigInteger.ZERO;
      }
    }
  }

  private static BigInteger result(Operation operation, List<Supplier<BigInteger>> operands) {
    BigInteger value = operands.getFirst().get();
    if (operation.operator() == Operator.MUX) {
      return operands.get(value.signum() != 0 ? 1 : 2).get();
    } else if (operands.size() == 1) {
      return operation.operator() == Operator.NOT ? value.not() : BigInteger.valueOf(value.bitCount());
    }
    for (int place = 1; place < operands.size(); place++) {
      BigInteger other = operands.get(place).get();
      long order = value.compareTo(other);
      value =
          switch (operation.operator()) {
            case AND -> value.and(other);
            case OR -> value.or(other);
            case XOR -> value.xor(other);
            case ADD -> value.add(other);
            case SUBTRACT -> value.subtract(other);
            case CONCATENATE -> value.shiftLeft(operation.operands().get(place).width()).or(other);
            case SIGN_EXTEND -> value;
            default -> BigInteger.valueOf(binary(operation, () -> order, () -> 0, 0).getAsLong());
          };
    }
    return value;
  }
}
