package fsmith.format.pattern;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import fsmith.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads one pattern by recursive descent. docs/patterns.md gives the syntax. */
final class PatternParser {
  /** Limits nesting, so that the recursive descent cannot overflow the stack. */
  private static final int DEEPEST = 100;

  private static final String OPERATORS = "()[]{}|*+?.^$\\\"";
  private static final Pattern WHERE = Pattern.compile("(?i)(?<=[\\s,])where\\s|,\\s*where\\s");
  private static final Pattern RUN = Pattern.compile("(?s)[\\p{L}\\p{N}_]{1,8192}+|.");
  private static final Pattern BITS = Pattern.compile("[01-]{1,8192}+(?![\\p{L}2-9_])");
  private static final Pattern QUOTED =
      Pattern.compile(
          "\"([^\"]*+)\"|\\\\([^\\p{L}\\p{N}\\\\])|(\\\\(?:[rnt\\\\]|x\\p{XDigit}{2}))");
  private static final Pattern BOUNDS = Pattern.compile("\\{ *(\\d+)? *(, *(\\d+)? *)?}");
  // Where the symbols are digits, those after a name are symbols again, as in 0^n1^n.
  private static final Pattern SHORT_EXPONENT = Pattern.compile("(?=[\\p{L}\\d])(\\d+)?(\\p{L})?");
  private static final Pattern EXPONENT = Pattern.compile("(?=[\\p{L}\\d])(\\d+)?(\\p{L}\\d*)?");

  private static final Pattern COUNTS =
      Pattern.compile("(?is)\\swhere\\s.*|\\^(\\d*\\p{L}|[({][^^]*?[)}])");

  private final Cursor cursor;
  private final Vocabulary vocabulary;
  private final Pattern exponent;
  final Exponents exponents;
  private final ByteAtoms bytes;
  private final boolean ignoreCase;
  private boolean isText;
  private int depth;

  PatternParser(String text, Position where, Vocabulary vocabulary, boolean ignoreCase) {
    this.ignoreCase = ignoreCase;
    this.cursor = new Cursor(text, where);
    this.bytes = new ByteAtoms(cursor, ignoreCase);
    this.vocabulary = vocabulary;
    this.exponents = new Exponents(cursor);
    String symbols = COUNTS.matcher(text).replaceAll("");
    this.exponent = symbols.codePoints().anyMatch(Character::isLetter) ? EXPONENT : SHORT_EXPONENT;
  }

  /** Switches to reading text if the pattern, which starts at an index, is written as text. */
  boolean allowText(int start) {
    cursor.index = start;
    isText = vocabulary.bytePort().filter(port -> ByteNotation.isText(cursor, port)).isPresent();
    return isText;
  }

  private boolean skipBlanks() {
    return !isText && cursor.skipBlanks();
  }

  Expression read() {
    skipBlanks();
    if (cursor.isAtEnd()) {
      throw cursor.error(0, "the pattern is empty", "write one such as 1011 or 1(01)+1");
    }
    Expression expression = choice();
    boolean clause = cursor.take(WHERE).isPresent();
    if (!clause && !cursor.isAtEnd()) {
      throw cursor.unexpected("open each bracket that is closed");
    }
    return exponents.resolve(expression, clause);
  }

  private Expression choice() {
    List<Expression> options = new ArrayList<>();
    do {
      options.add(sequence());
    } while (cursor.take("|"));
    return options.size() == 1 ? options.getFirst() : new Expression.Choice(options);
  }

  private Expression sequence() {
    List<Expression> items = new ArrayList<>();
    skipBlanks();
    if (cursor.take("^")) {
      items.add(new Expression.Reset());
    }
    boolean afterWord = false;
    while (true) {
      boolean blank = skipBlanks();
      if (cursor.isAtEnd() || cursor.isAt("|)") || (!isText && cursor.peek(WHERE).isPresent())) {
        return items.size() == 1 ? items.getFirst() : new Expression.Sequence(items);
      }
      boolean word = !cursor.isAt(OPERATORS);
      if (blank && !items.isEmpty()) {
        vocabulary.blank(word && afterWord);
      }
      int from = cursor.index;
      items.add(repeated(atom(), from));
      afterWord = word && items.getLast() instanceof Expression.Symbol;
    }
  }

  private Expression repeated(Expression body, int from) {
    int at = cursor.index;
    Expression repeat;
    if (!isText && cursor.take("^")) {
      repeat = counted(body, from);
    } else if (cursor.take("*") || cursor.take("+")) {
      repeat = plain(body, cursor.since(at).equals("+") ? 1 : 0, Expression.ENDLESS);
    } else if (cursor.take("?")) {
      repeat = plain(body, 0, 1);
    } else if (cursor.isAt("{")) {
      repeat = bounded(body);
    } else {
      return body;
    }
    // A lazy repeat has the same matches.
    if (cursor.since(at).charAt(0) != '^') {
      cursor.take("?");
    }
    if (cursor.isAt("*+?{^")) {
      throw cursor.error(
          cursor.index, "this repeats a repeat", "put the first in brackets, as in (1{2})+");
    }
    return repeat;
  }

  private static Repeat plain(Expression body, long least, long most) {
    return new Repeat(body, (int) least, (int) most, Expression.UNCOUNTED);
  }

  private Expression bounded(Expression body) {
    MatchResult bounds =
        cursor
            .take(BOUNDS)
            .filter(found -> found.group(1) != null || found.group(3) != null)
            .orElseThrow(() -> cursor.unexpected("write a repeat as {3}, {3,} or {3,8}"));
    long least = bounds.group(1) == null ? 0 : LinearForm.number(cursor, bounds, 1);
    long open = bounds.group(2) == null ? least : Expression.ENDLESS;
    long most = bounds.group(3) == null ? open : LinearForm.number(cursor, bounds, 3);
    if (most < least) {
      throw cursor.error(bounds.start(), "the bounds are the wrong way round", "swap them");
    }
    return plain(body, least, most);
  }

  private Expression counted(Expression body, int from) {
    int opened = cursor.index;
    LinearForm formula;
    if (cursor.take("(") || cursor.take("{")) {
      String closing = cursor.since(opened).equals("(") ? ")" : "}";
      formula = LinearForm.read(cursor);
      cursor.close(closing, opened);
    } else {
      MatchResult bare =
          cursor
              .take(exponent)
              .orElseThrow(() -> cursor.unexpected("write an exponent as ^n, ^2n or ^(m+n)"));
      long factor = bare.group(1) == null ? 1 : LinearForm.number(cursor, bare, 1);
      formula =
          (bare.group(2) == null ? LinearForm.of(1) : LinearForm.of(bare.group(2))).times(factor);
    }
    if (formula.weights().isEmpty() && formula.divisor() == 1 && formula.constant() >= 0) {
      return plain(body, formula.constant(), formula.constant());
    }
    return new Repeat(body, 0, Expression.ENDLESS, exponents.add(formula, from));
  }

  private Expression atom() {
    int from = cursor.index;
    if (cursor.take("(?:") || cursor.take("(")) {
      if (++depth > DEEPEST) {
        throw cursor.error(from, "brackets nest more than " + DEEPEST + " deep", "use fewer");
      }
      Expression group = choice();
      cursor.close(")", from);
      depth--;
      return group;
    }
    if (cursor.take(".")) {
      return new Expression.Symbol(vocabulary.allBut(List.of()));
    }
    boolean takesText =
        vocabulary
            .bytePort()
            .filter(port -> isText || !ByteNotation.isAtValues(cursor, port))
            .isPresent();
    Optional<Expression> special = takesText ? bytes.special() : Optional.empty();
    if (isText || special.isPresent()) {
      return special
          .or(bytes::character)
          .orElseThrow(() ->
              cursor.unexpected(
                  "put a backslash before a character such as $, ? or {; there are no"
                      + " back-references, look-arounds, flags, \\b or $"));
    }
    if (cursor.take("[")) {
      return new Expression.Symbol(symbolClass(from));
    }
    if (cursor.take("\\d")) {
      return new Expression.Symbol(known(vocabulary.range("0", "9"), from));
    }
    return word(symbols(false));
  }

  /** Some values, one after the other. */
  static Expression word(List<Cube> values) {
    List<Expression> symbols = new ArrayList<>();
    values.forEach(each -> symbols.add(new Expression.Symbol(List.of(each))));
    return symbols.size() == 1 ? symbols.getFirst() : new Expression.Sequence(symbols);
  }

  private List<Cube> symbolClass(int opened) {
    boolean negated = cursor.take("^");
    List<Cube> values = new ArrayList<>();
    cursor.skipBlanks();
    while (!cursor.isAtEnd() && !cursor.isAt("]")) {
      int from = cursor.index;
      List<Cube> single = cursor.isAt("\"\\") ? symbols(true) : List.of();
      if (single.isEmpty()) {
        String first = name(true);
        single =
            cursor.take("-") && !cursor.isAtEnd()
                ? known(vocabulary.range(first, name(true)), from)
                : List.of(known(vocabulary.value(first), from));
      }
      values.addAll(single);
      boolean apart = cursor.take(",");
      if ((cursor.skipBlanks() || apart) && !cursor.isAt("]")) {
        vocabulary.blank(false);
      }
    }
    cursor.close("]", opened);
    List<Cube> matching =
        negated ? vocabulary.allBut(ignoreCase ? CaseFolding.folded(values) : values) : values;
    if (matching.isEmpty()) {
      throw cursor.error(
          opened,
          "no symbol is in " + quote(cursor.since(opened)),
          "list all of the input's symbols, as in --alphabet a,b,c");
    }
    return matching;
  }

  /** A symbol, or the several that a text in quotes may stand for. */
  private List<Cube> symbols(boolean inClass) {
    int from = cursor.index;
    Optional<MatchResult> quoted = cursor.take(QUOTED);
    if (quoted.isPresent()) {
      MatchResult found = quoted.get();
      int group = found.start(1) >= 0 ? 1 : found.start(2) >= 0 ? 2 : 3;
      return known(vocabulary.quoted(found.group(group)), from);
    }
    if (cursor.isAt(OPERATORS)) {
      throw cursor.unexpected(
          "put a symbol such as \"$\" in quotes; a repeat follows its symbol with no blank, and"
              + " there are no back-references, look-arounds or $");
    }
    return List.of(known(vocabulary.value(name(inClass)), from));
  }

  private String name(boolean inClass) {
    String run = cursor.peek(inClass ? RUN : BITS).or(() -> cursor.peek(RUN)).orElseThrow().group();
    int length = vocabulary.length(run);
    cursor.index += length;
    return run.substring(0, length);
  }

  private <T> T known(Optional<T> meaning, int from) {
    return meaning.orElseThrow(() ->
        cursor.error(
            from,
            quote(cursor.since(from)) + " does not fit the input: " + vocabulary.describe(),
            vocabulary.bytePort().isPresent()
                ? "beside quotes, values or exponents, put all text but letters in quotes; or"
                    + " write the whole pattern as text, with \\xNN for a value and \\\" for"
                    + " a quote"
                : "correct the pattern or --alphabet; numbers need blanks between them, and"
                    + " text needs 'data[8]'"));
  }
}
