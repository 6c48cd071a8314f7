package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Apply;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.model.Operator;
import fsmith.model.Port;
import fsmith.model.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Joins the terms of a wide output's pieces into one term, as far as they have one shape. */
record WideWords(TermLowering terms) {
  /** The pieces come with the highest first. */
  Term of(List<Expr> pieces) {
    Expr first = pieces.getFirst();
    if (first instanceof Choice choice && allAlike(pieces, WideWords::guards)) {
      Term result = of(each(pieces, Choice::otherwise));
      for (int index = choice.cases.size() - 1; index >= 0; index--) {
        int own = index;
        Term value = of(each(pieces, piece -> Choice.cases(piece).get(own).value()));
        result = Operator.MUX.of(terms.of(choice.cases.get(index).guard()), value, result);
      }
      return result;
    } else if (first instanceof Apply apply
        && apply.op.isBitwise()
        && allAlike(pieces, WideWords::shape)) {
      List<Term> operands =
          IntStream.range(0, first.parts.size())
              .mapToObj(index -> of(each(pieces, piece -> sorted(piece).get(index))))
              .toList();
      return new Term.Operation(Operator.valueOf(apply.op.name()), operands);
    }
    return joined(pieces.stream().map(terms::spelledOut).toList());
  }

  private static List<Expr> each(List<Expr> pieces, UnaryOperator<Expr> part) {
    return pieces.stream().map(part).toList();
  }

  private static boolean allAlike(List<Expr> pieces, Function<Expr, Object> key) {
    return pieces.stream().map(key).distinct().count() == 1;
  }

  private static Object guards(Expr list) {
    return Choice.cases(list).stream().map(Choice.Case::guard).toList();
  }

  private static String shape(Expr expr) {
    return expr instanceof Apply apply && apply.op.isBitwise()
        ? apply.op + expr.parts.stream().map(WideWords::shape).sorted().toList().toString()
        : "";
  }

  /** Operands that stand for one another come at the same place in each piece. */
  private static List<Expr> sorted(Expr piece) {
    return piece.parts.stream()
        .sorted(Comparator.comparing(WideWords::shape).thenComparingLong(WideWords::origin))
        .toList();
  }

  /** Tells from which port and place the middle bits come. */
  private static long origin(Expr expr) {
    return switch (expr) {
      case Pin pin ->
          Port.WIDEST * (2L * pin.port + (pin.output ? 1 : 0)) + pin.low + pin.width / 2;
      case Affine map ->
          map.sources(map.width / 2).stream()
              .mapToLong(source -> origin(Logic.bit(source.word(), source.bit())))
              .sum();
      default -> expr.parts.stream().mapToLong(WideWords::origin).sum();
    };
  }

  /** A concatenation in which neighbouring slices and neighbouring literals are one. */
  private static Term joined(List<Term> parts) {
    List<Term> fields = new ArrayList<>();
    for (Term part : parts) {
      for (Term field :
          part instanceof Term.Operation inner && inner.operator() == Operator.CONCATENATE
              ? inner.operands()
              : List.of(part)) {
        Term above = fields.isEmpty() ? null : fields.getLast();
        if (above instanceof Term.Slice high
            && field instanceof Term.Slice low
            && high.signal().equals(low.signal())
            && high.low().value() == low.high().value() + 1) {
          fields.set(fields.size() - 1, high.signal().bits(high.high().value(), low.low().value()));
        } else if (above instanceof Term.Literal high && field instanceof Term.Literal low) {
          fields.set(fields.size() - 1, joined(high, low));
        } else {
          fields.add(field);
        }
      }
    }
    return fields.size() == 1
        ? fields.getFirst()
        : new Term.Operation(Operator.CONCATENATE, fields);
  }

  static Term.Literal joined(Term.Literal high, Term.Literal low) {
    BigInteger value = high.value().shiftLeft(low.width()).or(low.value());
    return new Term.Literal(
        value,
        high.width() + low.width(),
        value.signum() == 0 ? Term.Radix.DECIMAL : Term.Radix.HEX);
  }
}
