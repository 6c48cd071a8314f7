package fsmith.syntax;

import fsmith.model.Cube;
import fsmith.model.Operator;
import fsmith.model.Term;
import fsmith.model.Term.Constant;
import fsmith.model.Term.DontCare;
import fsmith.model.Term.Index;
import fsmith.model.Term.Literal;
import fsmith.model.Term.Operation;
import fsmith.model.Term.Radix;
import fsmith.model.Term.Read;
import fsmith.model.Term.Signal;
import fsmith.model.Term.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes terms by the patterns of a {@link Syntax}. It places brackets, and converts between the
 * types of a language that has patterns for that.
 */
public final class TermPrinter {
  /** Marks a place in a text at which a long line may be broken. */
  static final char BREAK = '\u0001';

  /** The type that a text has in a strongly typed language. */
  private enum Sort {
    BOOLEAN,
    BIT,
    BITS,
    UNSIGNED,
    SIGNED,
    INTEGER,
    /** Digits, which take their type from what they meet. */
    LITERAL;

    final String key = name().toLowerCase(Locale.ROOT);
  }

  /** An operand gets brackets unless its level is lower than its operator's. */
  private enum Level {
    ATOM,
    UNARY,
    SUM,
    COMPARISON,
    LOGIC
  }

  private record Text(String text, Sort sort, Level level) {
    String under(Level operator) {
      return level.compareTo(operator) < 0 ? text : "(" + text + ")";
    }
  }

  private final Syntax syntax;
  private final Function<Term, String> names;
  private final Set<String> used = new HashSet<>();

  /** {@code names} has the identifier of each signal, constant and memory that is read. */
  public TermPrinter(Syntax syntax, Function<Term, String> names) {
    this.syntax = syntax;
    this.names = names;
  }

  /** The keys of the patterns so far that may need a function of their own. */
  public Set<String> used() {
    return used;
  }

  /** A condition, on one line. */
  public String line(Term condition) {
    return condition(condition).replace(String.valueOf(BREAK), "");
  }

  public String condition(Term term) {
    return print(term, Sort.BOOLEAN).text;
  }

  /** The whole value of an assignment to a signal, a slice or a word of a memory. */
  public String value(Term term, Term target) {
    Sort wanted = sort(target);
    if (term instanceof Operation mux && mux.operator() == Operator.MUX) {
      List<Term> parts = mux.operands();
      Text high = raw(parts.get(1), wanted);
      return syntax.of(
          "mux.whole",
          condition(parts.getFirst()),
          high.sort == Sort.INTEGER ? value(parts.get(1), target) : bare(high, wanted).text,
          BREAK + value(parts.get(2), target));
    }
    Text text = raw(term, wanted);
    String whole = text.sort.key + ".to." + wanted.key + ".whole";
    if (syntax.has(whole)) {
      Index top = top(target);
      return syntax.of(whole, text.text, index(new Index(top.base(), top.offset() + 1)));
    }
    // Brackets set a comparison apart from the assignment's own sign.
    return text.level == Level.COMPARISON ? text.under(Level.SUM) : bare(text, wanted).text;
  }

  /** The operands of a single bit's disjunction, or else its whole value. */
  public List<String> products(Term term, Term target) {
    if (term instanceof Operation sum && sum.operator() == Operator.OR && sum.width() == 1) {
      List<Text> products = sum.operands().stream().map(each -> raw(each, Sort.BIT)).toList();
      if (products.stream().allMatch(each -> each.sort == Sort.BIT)) {
        return products.stream().map(each -> each.under(Level.LOGIC)).toList();
      }
    }
    return List.of(value(term, target));
  }

  /** A term in its own type. */
  public String plain(Term term) {
    return raw(term, sort(term)).text;
  }

  /** A constant as the label of a case. */
  public String label(Term term) {
    return term instanceof Literal literal && literal.width() > 0
        ? literal(literal, ".label")
        : plain(term);
  }

  /** The type of a signal or a constant, as a declaration has it. */
  public String type(Term term) {
    return syntax.of("type." + sort(term).key, index(top(term)));
  }

  private static Index top(Term term) {
    return term instanceof Signal signal ? signal.top() : Index.of(term.width() - 1);
  }

  private String address(Term term) {
    String text = print(term, Sort.UNSIGNED).text;
    return term instanceof Operation ? syntax.of("computed_address", text) : text;
  }

  private static Sort sort(Term term) {
    if (term.width() <= 1) {
      return term.width() == 0 ? Sort.INTEGER : Sort.BIT;
    }
    Term whole = term instanceof Slice slice ? slice.signal() : term;
    return whole instanceof Signal signal ? Sort.valueOf(signal.type().name()) : Sort.BITS;
  }

  private Text print(Term term, Sort wanted) {
    return converted(raw(term, wanted), wanted);
  }

  /** Beside a typed operand or signal, a literal needs no conversion. */
  private Text bare(Text text, Sort wanted) {
    return text.sort == Sort.LITERAL || text.sort == Sort.INTEGER ? text : converted(text, wanted);
  }

  private Text converted(Text text, Sort wanted) {
    if (text.sort == Sort.LITERAL && wanted == Sort.BOOLEAN && syntax.has("literal.to.bit")) {
      return converted(converted(text, Sort.BIT), wanted);
    }
    String key = text.sort.key + ".to." + wanted.key;
    if (text.sort == wanted || !syntax.has(key)) {
      return text;
    }
    used.add(key);
    return wanted == Sort.BOOLEAN
        ? new Text(syntax.of(key, text.under(Level.COMPARISON)), wanted, Level.COMPARISON)
        : new Text(syntax.of(key, text.text), wanted, Level.ATOM);
  }

  /** A term in the wanted type if that takes no conversion, and otherwise in its own. */
  private Text raw(Term term, Sort wanted) {
    return switch (term) {
      case Operation operation -> operation(operation, wanted);
      case Literal literal when literal.width() == 0 -> {
        Level level = literal.value().signum() < 0 ? Level.SUM : Level.ATOM;
        yield new Text(literal.value().toString(), Sort.INTEGER, level);
      }
      case Literal literal -> {
        Sort sort = literal.radix() == Radix.CHARACTER ? Sort.BITS : Sort.LITERAL;
        yield new Text(literal(literal, ""), sort, Level.ATOM);
      }
      case DontCare _ -> {
        String key = term.width() == 1 ? "dont_care.bit" : "dont_care";
        yield new Text(syntax.of(key, "", term.width()), Sort.LITERAL, Level.ATOM);
      }
      default -> new Text(reference(term), sort(term), Level.ATOM);
    };
  }

  private String reference(Term term) {
    if (term instanceof Slice slice) {
      String key = slice.width() == 1 ? "index" : "slice";
      return syntax.of(key, names.apply(slice), index(slice.high()), index(slice.low()));
    }
    return term instanceof Read read
        ? syntax.of("read", names.apply(read), address(read.address()))
        : names.apply(term);
  }

  private String index(Index index) {
    Constant base = index.base().orElse(null);
    int offset = index.offset();
    return base == null
        ? Integer.toString(offset)
        : names.apply(base) + (offset == 0 ? "" : offset > 0 ? "+" + offset : offset);
  }

  private String literal(Literal literal, String variant) {
    int width = literal.width();
    if (width == 1) {
      return syntax.of(literal.radix() == Radix.DECIMAL ? "bit.decimal" : "bit", literal.value());
    }
    String hex = literal.value().toString(16).toUpperCase(Locale.ROOT);
    hex = "0".repeat(Math.max(0, width / 4 - hex.length())) + hex;
    if (literal.radix() == Radix.CHARACTER) {
      String character = Character.toString(literal.value().intValue());
      used.add("character" + variant);
      boolean escaped = syntax.of("character.escaped").contains(character);
      String shown = escaped ? syntax.of("character.escape", character) : character;
      return syntax.of("character" + variant, shown, width, hex);
    }
    if (literal.radix() == Radix.DECIMAL) {
      return syntax.of("decimal", literal.value(), width);
    }
    return literal.radix() == Radix.HEX && width % 4 == 0
        ? syntax.of("hex", hex, width)
        : syntax.of("binary", Cube.of(width, literal.value()), width);
  }

  private Text operation(Operation operation, Sort wanted) {
    List<Term> operands = operation.operands();
    Term first = operands.getFirst();
    String key = operation.operator().name().toLowerCase(Locale.ROOT);
    return switch (operation.operator()) {
      case NOT, AND, OR, XOR -> logic(operation, key, wanted);
      case PARITY ->
          new Text(
              syntax.of(key, print(first, Sort.BITS).under(Level.UNARY)), Sort.BIT, Level.ATOM);
      case CONCATENATE -> {
        String parts =
            operands.stream()
                .map(each -> print(each, each.width() == 1 ? Sort.BIT : Sort.BITS).under(Level.SUM))
                .collect(Collectors.joining(syntax.of("concatenate.separator") + BREAK));
        yield new Text(syntax.of(key, parts), Sort.BITS, Level.ATOM);
      }
      case MUX -> {
        Sort sort = operation.isSigned() ? Sort.SIGNED : sort(operation);
        used.add(key + "." + sort.key);
        String high = print(operands.get(1), sort).text;
        String low = print(operands.get(2), sort).text;
        yield new Text(syntax.of(key, condition(first), high, low), sort, Level.ATOM);
      }
      case SIGN_EXTEND -> {
        Index top = ((Signal) first).top();
        String sign = plain(new Slice((Signal) first, top, top));
        String bits = plain(operands.get(1));
        yield new Text(syntax.of(key, plain(first), bits, sign), Sort.SIGNED, Level.ATOM);
      }
      case MULTIPLY, DIVIDE, MODULO, SHIFT_LEFT, SHIFT_RIGHT -> {
        String left = print(first, Sort.UNSIGNED).under(Level.SUM);
        String right = print(operands.get(1), Sort.UNSIGNED).under(Level.SUM);
        yield new Text(syntax.of(key, left, right, first.width()), Sort.UNSIGNED, Level.SUM);
      }
      default -> binary(operation, key);
    };
  }

  /** Single bits are combined as conditions if one is wanted, or if any of them is one. */
  private Text logic(Operation operation, String key, Sort wanted) {
    boolean bit = operation.width() == 1;
    Sort sort =
        !bit ? Sort.BITS : wanted == Sort.BOOLEAN || compares(operation) ? Sort.BOOLEAN : Sort.BIT;
    Term first = operation.operands().getFirst();
    String pattern = bit ? key + ".bit" : key;
    if (operation.operator() == Operator.NOT) {
      boolean low = sort == Sort.BOOLEAN && !(first instanceof Operation);
      String operand = print(first, low ? Sort.BIT : sort).under(Level.UNARY);
      return low && syntax.has("bit.to.boolean")
          ? new Text(syntax.of("low", operand), sort, Level.COMPARISON)
          : new Text(syntax.of(pattern, operand), sort, Level.UNARY);
    }
    List<String> parts = new ArrayList<>();
    boolean bitwise = operation.width() > 1;
    operation
        .operands()
        .forEach(each -> parts.add(print(each, sort).under(bitwise ? Level.SUM : Level.LOGIC)));
    return new Text(String.join(" " + BREAK + syntax.of(pattern) + " ", parts), sort, Level.LOGIC);
  }

  /** Without a type for conditions, a comparison is a bit like any other. */
  private boolean compares(Term term) {
    return syntax.has("bit.to.boolean")
        && term instanceof Operation operation
        && term.width() == 1
        && (operation.operator().isComparison()
            || (operation.operator() != Operator.MUX
                && operation.operands().stream().anyMatch(this::compares)));
  }

  private Text binary(Operation operation, String key) {
    Term first = operation.operands().getFirst();
    Term second = operation.operands().get(1);
    boolean compares = operation.operator().isComparison();
    boolean equality =
        operation.operator() == Operator.EQUAL || operation.operator() == Operator.UNEQUAL;
    Sort sort = first.isSigned() ? Sort.SIGNED : equality ? sort(first) : Sort.UNSIGNED;
    Level level = compares ? Level.COMPARISON : Level.SUM;
    String right =
        sort == Sort.UNSIGNED
                && second instanceof Literal number
                && number.radix() == Radix.DECIMAL
                && number.value().bitLength() < Integer.SIZE
            ? syntax.of("decimal.operand", number.value(), number.width())
            : bare(raw(second, sort), sort).under(level);
    boolean chain =
        !compares
            && first instanceof Operation inner
            && inner.operator() == Operator.ADD
            && !first.isSigned();
    String left =
        chain ? print(first, sort).text + " " + BREAK : print(first, sort).under(level) + " ";
    String text = left + syntax.of(key) + " " + right;
    return new Text(
        text, !compares ? sort : syntax.has("bit.to.boolean") ? Sort.BOOLEAN : Sort.BIT, level);
  }
}
