package fsmith.format.pattern;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Port;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides how a pattern on bytes is written. With quotes, values or exponents, it is a list of
 * symbols that blanks separate, as on any other port. Otherwise it is text, in which a blank and a
 * digit are bytes. What is likely to be meant either way is refused.
 */
final class ByteNotation {
  private static final String HEX = "0[xX]\\p{XDigit}++";
  private static final String ONE_BYTE = "\\\\(?:[rnt]|x\\p{XDigit}{2}|\\p{Punct})";
  private static final String VALUE = "(?:" + HEX + "|[01]{8}|[A-Za-z])";
  private static final String ITEM =
      "(?:\"(?:]|[^\"\\]]++)\"|" + ONE_BYTE + "|" + VALUE + "(?:-" + VALUE + ")?)";
  private static final String ITEMS = ITEM + "(?:[\\s,]*+" + ITEM + ")*+";

  /** A class that lists symbols, such as {@code [a, b]} or {@code [0x30-0x39]}. */
  private static final Pattern LIST =
      Pattern.compile(
          "\\[\\^?+(?:" + ITEMS + "| ++" + ITEMS + " ++|[^]]*?0[xX]\\p{XDigit}[^]]*+)]");

  private static final Pattern DECIMAL_LIST = Pattern.compile("\\[\\^?+[\\s,-]*+\\d[\\d\\s,-]*+]");
  private static final Pattern LISTED_VALUE = Pattern.compile("\"|0[xX]\\p{XDigit}|[01]{8}");
  private static final Pattern SEPARATOR = Pattern.compile("[\\s,]");
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
  private static final Pattern NUMBER =
      Pattern.compile("(?<!\\d)" + HEX + "|(?<![\\d-])(?:[01-]{8})++(?![\\d-])");
  private static final Pattern DECIMAL = Pattern.compile("\\d++|\\\\d");
  private static final Pattern EXPONENT = Pattern.compile("(?<![\\s(|:])\\^|(?<=\\\\.)\\^");
  private static final Pattern START = Pattern.compile("\\s*+\\^");

  /**
   * What tells nothing of the notation: an escape, a repeat's bounds, an anchor, or a character.
   */
  private static final Pattern OTHER =
      Pattern.compile(
          ByteAtoms.LITERAL
              + "|"
              + ByteAtoms.ESCAPE
              + "|\\{[\\d ,]*+}|(?:\\(\\?:|[(|])(?:\\s*+\\^)?|.");

  private static final Pattern WORD = Pattern.compile("\\p{L}++");
  private static final Pattern SPACED_BAR = Pattern.compile("\\s\\|\\s");
  private static final String SINGLE =
      "\\(*+(?:[A-Za-z]|" + ONE_BYTE + ")(?:[*+?)]|\\{[\\d,]*+})*+";
  private static final Pattern SPACED_SYMBOLS =
      Pattern.compile("\\^?" + SINGLE + "(?: ++" + SINGLE + ")++\\s*+\\z");

  private final Cursor cursor;
  private final boolean decimal;
  private boolean symbols;
  private boolean letters;
  private @Nullable MatchResult number;
  private @Nullable BadInputException notText;

  private ByteNotation(Cursor cursor, Port port) {
    this.cursor = cursor;
    this.decimal = port.type() == Port.Type.NUMBER;
  }

  /**
   * Whether the rest of a pattern is text. The cursor stays where it is.
   *
   * @throws BadInputException if it may be meant either way
   */
  static boolean isText(Cursor cursor, Port port) {
    int start = cursor.index;
    boolean text = new ByteNotation(cursor, port).scan();
    cursor.index = start;
    return text;
  }

  /** Whether a list of symbols has one of its own classes here, and none of those of text. */
  static boolean isAtValues(Cursor cursor, Port port) {
    return cursor.peek(LIST).isPresent()
        || (port.type() == Port.Type.NUMBER
            && cursor.peek(DECIMAL_LIST).or(() -> cursor.peek(DECIMAL)).isPresent());
  }

  private boolean scan() {
    if (cursor.peek(SPACED_SYMBOLS).isPresent() || (cursor.index > 0 && cursor.isAt(" "))) {
      notText = blanks(cursor.index);
    }
    cursor.take(START);
    while (!cursor.isAtEnd()) {
      if (cursor.peek(EXPONENT).isPresent()) {
        return false;
      }
      part();
    }
    if (number != null && letters) {
      throw ambiguous(number);
    }
    if (!symbols && notText != null) {
      throw notText;
    }
    return !symbols;
  }

  private void part() {
    int from = cursor.index;
    Optional<MatchResult> value = cursor.take(NUMBER);
    if (value.isPresent()) {
      if (!value.get().group().matches(".*\\d.*") || cursor.isBesideLetter(from)) {
        throw ambiguous(value.get());
      }
      symbols = true;
    } else if (decimal && cursor.peek(DECIMAL_LIST).or(() -> cursor.peek(DECIMAL)).isPresent()) {
      number = cursor.take(DECIMAL_LIST).or(() -> cursor.take(DECIMAL)).orElseThrow();
      symbols = true;
    } else if (cursor.isAt("[")) {
      symbolClass();
    } else if (cursor.take(QUOTED).isPresent()) {
      symbols = true;
    } else if (cursor.isAt("\"")) {
      throw cursor.error(from, "this quote is never closed", "write \\\" for the character");
    } else if (cursor.take(SPACED_BAR).isPresent()) {
      notText = blanks(from);
    } else if (cursor.take(WORD).isPresent()) {
      letters = true;
    } else {
      cursor.take(OTHER);
    }
  }

  private void symbolClass() {
    int from = cursor.index;
    Optional<MatchResult> list = cursor.take(LIST);
    if (list.isEmpty()) {
      new ByteAtoms(cursor, false).takeClass();
    } else if (LISTED_VALUE.matcher(list.get().group().replaceAll("\\\\.", "")).find()) {
      symbols = true;
    } else if (SEPARATOR.matcher(list.get().group().replaceAll("\\\\.", "")).find()) {
      notText =
          cursor.error(
              from,
              "the blanks or commas in "
                  + quote(list.get().group())
                  + " may be bytes, or separators",
              "for the bytes, write \\x20 and \\x2C; otherwise leave them out");
    }
  }

  private BadInputException blanks(int at) {
    return cursor.error(
        at,
        "the blanks here may be bytes, or separators",
        "for the byte, write \\x20; otherwise leave them out");
  }

  private BadInputException ambiguous(MatchResult found) {
    return cursor.error(
        found.start(),
        quote(found.group()) + " may be text, or the value of a byte",
        decimal
            ? "for text, declare the port as 'data[8]'; for a value, put the letters in quotes"
            : "put text in quotes, and write a value as \\xNN");
  }
}
