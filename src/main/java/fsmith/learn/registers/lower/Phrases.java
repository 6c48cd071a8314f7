package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Register;
import fsmith.model.Operator;
import fsmith.model.Term;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Says in a line of words what a register does. */
final class Phrases {
  /** A longer condition is left out, as the code shows it better. */
  private static final int LONGEST = 44;

  private static final Map<Operator, String> SIGNS =
      Map.of(
          Operator.AND, " and ",
          Operator.OR, " or ",
          Operator.XOR, " xor ",
          Operator.EQUAL, " == ",
          Operator.UNEQUAL, " != ",
          Operator.LESS, " < ",
          Operator.AT_LEAST, " >= ",
          Operator.ADD, " + ",
          Operator.SUBTRACT, " - ");

  private static final Map<Op, String> VERBS =
      Map.of(
          Op.LOAD, "loads",
          Op.ADD, "adds",
          Op.XOR, "flips the bits of",
          Op.OR, "sets the bits of",
          Op.AND, "keeps the bits of",
          Op.MAXIMUM, "keeps the largest",
          Op.MINIMUM, "keeps the smallest",
          Op.SHIFT_LEFT, "shifts left",
          Op.SHIFT_RIGHT, "shifts right");

  private final Function<Expr, Term> terms;

  /** {@code terms} lowers an expression of the hypothesis. */
  Phrases(Function<Expr, Term> terms) {
    this.terms = terms;
  }

  static String text(Term term) {
    return switch (term) {
      case Term.Signal signal -> signal.name();
      case Term.Constant constant -> constant.name();
      case Term.Literal literal -> literal.value().toString();
      case Term.Slice slice ->
          slice.signal().name()
              + "["
              + slice.high().value()
              + (slice.width() > 1 ? ":" + slice.low().value() : "")
              + "]";
      case Term.Operation not when not.operator() == Operator.NOT ->
          "not " + operand(not.operands().getFirst(), not);
      case Term.Operation operation when SIGNS.containsKey(operation.operator()) ->
          operation.operands().stream()
              .map(each -> operand(each, operation))
              .collect(Collectors.joining(SIGNS.get(operation.operator())));
      default -> "a computed value";
    };
  }

  private static String operand(Term term, Term.Operation outer) {
    boolean bare =
        !(term instanceof Term.Operation inner)
            || inner.operator() == Operator.NOT
            || (inner.operator().isComparison() && outer.operator() != Operator.NOT);
    return bare ? text(term) : "(" + text(term) + ")";
  }

  /** A clause for a guard, without its tests of the register's own value. */
  String when(Expr guard) {
    Expr outer =
        Logic.and(Logic.operands(Op.AND, guard).stream().filter(part -> !part.readsSelf).toList());
    return clause(" when ", outer);
  }

  private String clause(String opening, Expr expr) {
    return expr instanceof Constant ? "" : clause(opening, terms.apply(expr));
  }

  static String clause(String opening, Term term) {
    return text(term).length() > LONGEST ? "" : opening + text(term);
  }

  String of(Register register, int width) {
    if (register.isEnumerated() && register.width > 1) {
      return "holds the state of a machine";
    }
    Set<String> clauses = new LinkedHashSet<>();
    for (Register.Rule rule : register.rules) {
      boolean own = rule.guard().readsSelf && !rule.isStep() && width > 1;
      clauses.add(
          own && rule.op() == Op.LOAD
              ? "wraps around at a limit"
              : action(rule, register, width) + when(rule.guard()));
    }
    return String.join("; ", clauses);
  }

  private String action(Register.Rule rule, Register register, int width) {
    if (rule.operand() instanceof Constant constant && (rule.op() == Op.LOAD || rule.isStep())) {
      long value = constant.value;
      if (width == 1) {
        return value == 0 ? "is cleared" : "is set";
      } else if (rule.op() == Op.LOAD) {
        return register.isCount() ? "restarts" : "is cleared";
      }
      boolean alone = register.rules.stream().filter(Register.Rule::isStep).count() == 1;
      return Math.abs(value) > 1
          ? (value > 0 ? "adds " : "subtracts ") + Math.abs(value)
          : value < 0 ? "counts down" : alone ? "counts cycles" : "counts up";
    }
    return register.width == 1
        ? "toggles"
        : rule.op().isFeedback()
            ? "shifts with feedback"
            : VERBS.getOrDefault(rule.op(), "takes")
                + (rule.operand().width > 1 ? clause(" ", rule.operand()) : "");
  }
}
