package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Builds expressions in a normal form, and takes conditions apart. */
public final class Logic {
  private Logic() {}

  public static Expr apply(Op op, Expr... operands) {
    return apply(op, List.of(operands));
  }

  public static Expr apply(Op op, List<Expr> operands) {
    Expr left = operands.getFirst();
    Expr right = operands.getLast();
    if (op == Op.AND || op == Op.OR) {
      return joined(op, operands, left.width);
    } else if (op == Op.LOAD) {
      return right;
    } else if (left instanceof Constant one && right instanceof Constant two) {
      int width = op.isComparison() ? 1 : left.width;
      return new Constant(op.apply(one.value, two.value, width), width);
    } else if (op.isFeedback() && right instanceof Constant taps) {
      return Affine.of(left, value -> op.apply(value, taps.value, left.width));
    } else if (op == Op.NOT && is(Op.NOT, left)) {
      return left.parts.getFirst();
    } else if (op == Op.EQUAL && left.width == 1 && right.width == 1) {
      return not(apply(Op.XOR, left, right));
    } else if (op == Op.XOR) {
      return differing(left, right);
    } else if (op.isComparison() && left.equals(right)) {
      return op == Op.EQUAL ? Constant.TRUE : Constant.FALSE;
    } else if (op == Op.ADD && right instanceof Constant zero && zero.value == 0) {
      return left;
    }
    return new Apply(op, List.copyOf(operands));
  }

  private static Expr differing(Expr left, Expr right) {
    if (left instanceof Constant || (is(Op.NOT, left) && !(right instanceof Constant))) {
      return left instanceof Constant ? differing(right, left) : not(differing(not(left), right));
    } else if (is(Op.NOT, right) || right.equals(new Constant(-1, right.width))) {
      return not(differing(left, not(right)));
    } else if (right.equals(new Constant(0, right.width))) {
      return left;
    } else if (left.equals(right)) {
      return new Constant(0, left.width);
    }
    boolean ordered = right instanceof Constant || left.compareTo(right) < 0;
    return new Apply(Op.XOR, ordered ? List.of(left, right) : List.of(right, left));
  }

  private static Expr joined(Op op, List<Expr> operands, int width) {
    Constant neutral = new Constant(op == Op.AND ? -1 : 0, width);
    List<Expr> flat = new ArrayList<>();
    for (Expr operand : operands) {
      for (Expr part : operands(op, operand)) {
        if (!part.equals(neutral) && !flat.contains(part)) {
          flat.add(part);
        }
      }
    }
    for (Expr part : flat) {
      if ((part instanceof Constant constant
              && (constant.value ^ neutral.value) == Expr.mask(width))
          || (is(Op.NOT, part) && flat.contains(part.parts.getFirst()))) {
        return not(neutral);
      }
    }
    Collections.sort(flat);
    return flat.isEmpty() ? neutral : flat.size() == 1 ? flat.getFirst() : new Apply(op, flat);
  }

  public static Expr and(Expr... conditions) {
    return and(List.of(conditions));
  }

  public static Expr and(List<Expr> conditions) {
    return joined(Op.AND, conditions, conditions.isEmpty() ? 1 : conditions.getFirst().width);
  }

  public static Expr or(Expr... conditions) {
    return or(List.of(conditions));
  }

  public static Expr or(List<Expr> conditions) {
    return joined(Op.OR, conditions, conditions.isEmpty() ? 1 : conditions.getFirst().width);
  }

  public static Expr not(Expr operand) {
    return apply(Op.NOT, operand);
  }

  public static Expr equal(Expr word, long value) {
    return apply(Op.EQUAL, word, new Constant(value, word.width));
  }

  public static Expr less(Expr word, long value) {
    return apply(Op.LESS, word, new Constant(value, word.width));
  }

  public static Expr bit(Expr word, int place) {
    return Slice.of(word, place, 1);
  }

  /** A word in another width, cut at the top or filled with zeros. */
  public static Expr resized(Expr word, int width) {
    return Slice.of(word, 0, width);
  }

  /** A word in a greater width, filled with its top bit. */
  public static Expr signExtended(Expr word, int width) {
    return word.width >= width
        ? resized(word, width)
        : Affine.of(
            IntStream.range(0, width)
                .mapToObj(bit -> List.of(new Affine.Source(word, Math.min(bit, word.width - 1))))
                .toList(),
            0);
  }

  public static boolean is(Op op, Expr expr) {
    return expr instanceof Apply apply && apply.op == op;
  }

  /** Whether it is a count, or a count's remainder or quotient. */
  public static boolean isCount(Expr expr) {
    return (expr instanceof Register register && register.isCount())
        || is(Op.REMAINDER, expr)
        || is(Op.QUOTIENT, expr);
  }

  public static Expr remainder(Expr count, long modulus) {
    return apply(Op.REMAINDER, count, new Constant(modulus, count.width));
  }

  /** The operands if it applies that operator, and otherwise itself. */
  public static List<Expr> operands(Op op, Expr expr) {
    return is(op, expr) ? expr.parts : List.of(expr);
  }

  /** The tests that a condition joins by and, or and not. */
  public static List<Expr> tests(Expr condition) {
    return Expr.nodes(List.of(condition), Logic::isConnective).stream()
        .filter(node -> !isConnective(node) && !(node instanceof Constant))
        .toList();
  }

  private static boolean isConnective(Expr expr) {
    return is(Op.AND, expr) || is(Op.OR, expr) || is(Op.NOT, expr);
  }

  /** The constant with which an expression compares a word, if it does. */
  public static OptionalLong threshold(Expr expr, Expr word) {
    return expr instanceof Apply test
            && test.op.isComparison()
            && test.left().equals(word)
            && test.right() instanceof Constant limit
        ? OptionalLong.of(limit.value)
        : OptionalLong.empty();
  }
}
