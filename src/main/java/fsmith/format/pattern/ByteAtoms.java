package fsmith.format.pattern;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.Expression;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The characters, escapes and classes of a pattern on bytes. An escape or a class has the bytes
 * that {@link Pattern} matches with it, and a character beyond ASCII is its bytes in UTF-8.
 */
final class ByteAtoms {
  static final Pattern LITERAL = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)");
  static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:x\\p{XDigit}{2}|0(?:[0-3][0-7]{2}|[0-7]{1,2})|c[@-_]|[pP]\\{\\w++}"
              + "|[dDwWsShHvVtnrfae]|[\\p{ASCII}&&\\P{Alnum}])");

  private static final Pattern CHARACTER = Pattern.compile("[^()\\[{|*+?.^$\\\\]");
  private static final Pattern UP_TO_BRACKET = Pattern.compile("(?s)(?:\\\\.|[^]])*+]");
  private static final Pattern ESCAPED = Pattern.compile("\\\\[^uNx]");
  private static final Pattern WIDE = Pattern.compile("\\P{ASCII}|\\\\(?:u|N|x\\{)");
  private static final Pattern POSIX = Pattern.compile("\\[:\\^?[a-z]+:]");

  /** The most ] in one class. The class is compiled again at each. */
  private static final int MOST_BRACKETS = 32;

  private static final int BYTES = 1 << Byte.SIZE;

  private final Cursor cursor;
  private final int flags;
  private final Map<String, Expression> known = new HashMap<>();

  ByteAtoms(Cursor cursor, boolean ignoreCase) {
    this.flags = ignoreCase ? Pattern.CASE_INSENSITIVE : 0;
    this.cursor = cursor;
  }

  /** Takes a character that stands for itself, if one comes next. */
  Optional<Expression> character() {
    return cursor.take(CHARACTER).map(found -> text(found.group()));
  }

  /** Takes an escape or a class, if one comes next. */
  Optional<Expression> special() {
    int from = cursor.index;
    Optional<MatchResult> literal = cursor.take(LITERAL);
    if (literal.isPresent()) {
      return Optional.of(text(literal.get().group(1)));
    }
    return (cursor.isAt("[")
            ? Optional.of(takeClass())
            : cursor.take(ESCAPE).map(MatchResult::group))
        .map(atom -> known.computeIfAbsent(atom, _ -> matching(atom, from)));
  }

  /** Takes the class that comes next. As classes nest, it ends at the first ] that completes it. */
  String takeClass() {
    int from = cursor.index;
    String fault = "";
    for (int brackets = 0;
        brackets < MOST_BRACKETS && cursor.take(UP_TO_BRACKET).isPresent();
        brackets++) {
      try {
        return Pattern.compile(cursor.since(from)).pattern();
      } catch (PatternSyntaxException incomplete) {
        fault = incomplete.getDescription();
      }
    }
    throw fault.isEmpty() || fault.startsWith("Unclosed")
        ? cursor.error(from, "this [ is never closed", "add ], or write \\[ for the character")
        : cursor.error(
            from, "cannot read this class: " + fault, "write one as [a-z_] or [\\x00-\\x1F]");
  }

  private Expression matching(String atom, int from) {
    if (WIDE.matcher(ESCAPED.matcher(atom).replaceAll("")).find()) {
      throw cursor.error(
          from,
          "a class holds single bytes, and " + quote(atom) + " may not",
          "write bytes as \\xNN, and characters beyond ASCII as alternatives with |");
    }
    if (POSIX.matcher(atom).find()) {
      throw cursor.error(from, "there are no classes such as [:digit:]", "write \\p{Digit} or \\d");
    }
    BitSet bytes = new BitSet();
    try {
      Pattern form = Pattern.compile(atom, flags);
      for (int value = 0; value < BYTES; value++) {
        bytes.set(value, form.matcher(Character.toString(value)).matches());
      }
    } catch (PatternSyntaxException unknown) {
      throw cursor.error(from, "there is no class " + quote(atom), "write one such as \\p{Alpha}");
    }
    if (bytes.isEmpty()) {
      throw cursor.error(from, "no byte is in " + quote(atom), "correct the class");
    }
    return new Expression.Symbol(PortVocabulary.cover(bytes));
  }

  private static Expression text(String text) {
    return PatternParser.word(PortVocabulary.utf8(text));
  }
}
