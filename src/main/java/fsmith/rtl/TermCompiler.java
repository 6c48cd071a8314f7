package fsmith.rtl;

import fsmith.model.Operator;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Operation;
import fsmith.model.Term.Read;
import fsmith.model.Term.Signal;
import fsmith.model.Term.Slice;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    return memories.computeIfAbsent(
        name,
        _ ->
            Stream.generate(() -> new Slot(width, false))
                .limit(1L << addressBits)
                .toArray(Slot[]::new));
  }

  Runnable assignment(Slot target, Term term) {
    if (target.width > Slot.NARROW || isWide(term)) {
      Supplier<BigInteger> value = wide(term);
      return () -> target.set(value.get());
    }
    Operand value = narrow(term);
    return () -> target.low = Slot.wrapped(value.get(), target.width, target.signed);
  }

  /** The same for some of a slot's bits. */
  Runnable assignment(Slot target, Slice part, Term term) {
    Supplier<BigInteger> value = wide(term);
    int low = part.low().value();
    BigInteger mask =
        BigInteger.ONE.shiftLeft(part.width()).subtract(BigInteger.ONE).shiftLeft(low);
    return () -> target.set(target.whole().andNot(mask).or(value.get().shiftLeft(low).and(mask)));
  }

  private static boolean isWide(Term term) {
    return term.width() > Slot.NARROW;
  }

  /** A narrow value. A signal or a constant is read with no call, which halves the time. */
  record Operand(Slot slot, @Nullable LongSupplier computed) {
    static Operand of(long value) {
      Slot slot = new Slot(Slot.NARROW, true);
      slot.low = value;
      return new Operand(slot, null);
    }

    static Operand of(LongSupplier computed) {
      return new Operand(new Slot(Slot.NARROW, true), computed);
    }

    long get() {
      return computed == null ? slot.low : computed.getAsLong();
    }
  }

  /** For a term that is narrow itself. */
  Operand narrow(Term term) {
    return switch (term) {
      case Signal signal -> new Operand(slot(signal), null);
      case Operation _, Slice _, Read _ -> Operand.of(computed(term));
      default -> Operand.of(wide(term).get().longValue());
    };
  }

  private LongSupplier computed(Term term) {
    if (term instanceof Operation operation
        && operation.operands().stream().noneMatch(TermCompiler::isWide)) {
      return narrowOperation(operation);
    } else if (term instanceof Slice slice && !isWide(slice.signal())) {
      Slot slot = slot(slice.signal());
      int low = slice.low().value();
      int width = slice.width();
      return () -> Slot.wrapped(slot.low >> low, width, false);
    }
    Supplier<BigInteger> value = wide(term);
    return () -> value.get().longValue();
  }

  private LongSupplier narrowOperation(Operation operation) {
    List<Term> operands = operation.operands();
    Operand first = narrow(operands.getFirst());
    int width = operation.width();
    if (operands.size() == 1) {
      return operation.operator() == Operator.NOT
          ? () -> Slot.wrapped(~first.get(), width, false)
          : () -> Long.bitCount(first.get()) & 1;
    } else if (operation.operator() == Operator.MUX) {
      Operand then = narrow(operands.get(1));
      Operand otherwise = narrow(operands.get(2));
      return () -> (first.get() != 0 ? then : otherwise).get();
    }
    LongSupplier result =
        binary(operation, first, narrow(operands.get(1)), operands.get(1).width());
    for (Term operand : operands.subList(2, operands.size())) {
      result = binary(operation, Operand.of(result), narrow(operand), operand.width());
    }
    return result;
  }

  private static LongSupplier binary(
      Operation operation, Operand left, Operand right, int rightWidth) {
    int width = operation.width();
    boolean signed = operation.isSigned();
    return switch (operation.operator()) {
      case AND ->
          width == 1 ? () -> left.get() == 0 ? 0 : right.get() : () -> left.get() & right.get();
      case OR ->
          width == 1 ? () -> left.get() != 0 ? 1 : right.get() : () -> left.get() | right.get();
      case XOR -> () -> left.get() ^ right.get();
      case EQUAL -> () -> left.get() == right.get() ? 1 : 0;
      case UNEQUAL -> () -> left.get() != right.get() ? 1 : 0;
      case LESS -> () -> left.get() < right.get() ? 1 : 0;
      case AT_LEAST -> () -> left.get() >= right.get() ? 1 : 0;
      case GREATER -> () -> left.get() > right.get() ? 1 : 0;
      case AT_MOST -> () -> left.get() <= right.get() ? 1 : 0;
      case ADD -> () -> Slot.wrapped(left.get() + right.get(), width, signed);
      case SUBTRACT -> () -> Slot.wrapped(left.get() - right.get(), width, signed);
      case MULTIPLY -> () -> Slot.wrapped(left.get() * right.get(), width, false);
      case DIVIDE -> () -> left.get() / Math.max(1, right.get());
      case MODULO -> () -> left.get() % Math.max(1, right.get());
      case SHIFT_LEFT ->
          () -> Slot.wrapped(left.get() << Math.min(width, right.get()), width, false);
      case SHIFT_RIGHT -> () -> left.get() >>> Math.min(width, right.get());
      case CONCATENATE -> () -> (left.get() << rightWidth) | right.get();
      case SIGN_EXTEND -> left::get;
      case NOT, PARITY, MUX -> throw new IllegalStateException(operation + " is not binary");
    };
  }

  private Supplier<BigInteger> wide(Term term) {
    return switch (term) {
      case Signal signal -> slot(signal)::whole;
      case Slice slice -> {
        Slot slot = slot(slice.signal());
        yield () ->
            Slot.wrapped(slot.whole().shiftRight(slice.low().value()), slice.width(), false);
      }
      case Read read -> {
        Slot[] words = memory(read.memory(), read.address().width(), read.width());
        Operand address = narrow(read.address());
        yield () -> words[(int) address.get()].whole();
      }
      case Operation operation -> {
        List<Supplier<BigInteger>> operands =
            operation.operands().stream().map(this::wide).toList();
        int width = operation.width();
        boolean signed = operation.isSigned();
        yield width == 0
            ? () -> result(operation, operands)
            : () -> Slot.wrapped(result(operation, operands), width, signed);
      }
      case Literal literal -> literal::value;
      case Term.Constant constant -> constant.value()::value;
      case Term.DontCare _ -> () -> BigInteger.ZERO;
    };
  }

  private static BigInteger result(Operation operation, List<Supplier<BigInteger>> operands) {
    BigInteger value = operands.getFirst().get();
    if (operation.operator() == Operator.MUX) {
      return operands.get(value.signum() != 0 ? 1 : 2).get();
    } else if (operands.size() == 1) {
      return operation.operator() == Operator.NOT
          ? value.not()
          : BigInteger.valueOf(value.bitCount());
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
            case MULTIPLY -> value.multiply(other);
            case DIVIDE -> value.divide(other.max(BigInteger.ONE));
            case MODULO -> value.mod(other.max(BigInteger.ONE));
            case SHIFT_LEFT -> value.shiftLeft(other.intValue());
            case SHIFT_RIGHT -> value.shiftRight(other.intValue());
            case CONCATENATE -> value.shiftLeft(operation.operands().get(place).width()).or(other);
            case SIGN_EXTEND -> value;
            default ->
                BigInteger.valueOf(
                    binary(operation, Operand.of(order), Operand.of(0), 0).getAsLong());
          };
    }
    return value;
  }
}
