package fsmith.format.trace;

import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a line of trace text into words. Blanks and semicolons end a word, except around a slash.
 * Double quotes, and brackets that open inside a value as in {@code ACK(1,0)}, protect what they
 * enclose. Brackets around steps, as in Choi's notation, are skipped.
 */
public final class TraceTokenizer {
  /** A text in quotes, in which two quotes stand for one. The closing quote may be missing. */
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"?");

  private final String line;
  private final Position place;
  private int start;
  private int end;
  private int previous;
  private boolean counts;

  TraceTokenizer(String line, Position place) {
    this.line = line;
    this.place = place;
  }

  /** The values of a list that blanks or commas separate. */
  static List<String> values(String text, Position place) {
    List<String> values = new ArrayList<>();
    for (TraceTokenizer words = new TraceTokenizer(text, place); words.next(); ) {
      values.addAll(fields(words.word()));
    }
    return values;
  }

  static boolean isBlank(char character) {
    return character <= ' '
        || (character > 127 && (Character.isSpaceChar(character) || character == 0xFEFF));
  }

  /** Moves to the next word, unless the line ends or a comment starts. */
  boolean next() {
    start = end;
    previous = end;
    while (start < line.length()
        && (isBlank(line.charAt(start)) || ",;()".indexOf(line.charAt(start)) >= 0)) {
      start++;
    }
    end = countEnd(start);
    if (end > start) {
      return true;
    }
    while (end < line.length() && countEnd(end) == end && advance()) {
      end++;
    }
    while (end > start && line.charAt(end - 1) == ',') {
      end--;
    }
    return end > start;
  }

  /** The end of a count that starts at some index, or that index. */
  private int countEnd(int index) {
    Matcher count =
        counts && line.startsWith("{", index)
            ? Repeats.COUNT.matcher(line).region(index, line.length())
            : null;
    return count != null && count.lookingAt() ? count.end() : index;
  }

  /** The same, where counts are words. */
  TraceTokenizer withCounts() {
    counts = true;
    return this;
  }

  /** What was skipped before the word. */
  String gap() {
    return line.substring(previous, start);
  }

  /** Whether the word goes on at {@code end}, which it moves to the end of a protected part. */
  private boolean advance() {
    char character = line.charAt(end);
    if (character == '"' || (character == '(' && line.charAt(end - 1) != ',')) {
      int closing = closing(line, end);
      if (closing < 0) {
        throw new BadInputException(
            place.at(end + 1), "this " + character + " is never closed", "close it on this line");
      }
      end = closing;
      return true;
    }
    if (!isBlank(character)) {
      return character != '#' && character != ';' && character != '(' && character != ')';
    }
    int after = end;
    while (after < line.length() && isBlank(line.charAt(after))) {
      after++;
    }
    if (after < line.length() && (line.charAt(after) == '/' || line.charAt(end - 1) == '/')) {
      end = after - 1;
      return true;
    }
    return false;
  }

  /** The index of what closes the quote or bracket at {@code open}, or -1. */
  private static int closing(String text, int open) {
    if (text.charAt(open) == '"') {
      return text.indexOf('"', open + 1);
    }
    int depth = 0;
    for (int index = open; index < text.length(); index++) {
      if (text.charAt(index) == '(') {
        depth++;
      } else if (text.charAt(index) == ')' && --depth == 0) {
        return index;
      }
    }
    return -1;
  }

  String word() {
    return line.substring(start, end);
  }

  /** The word's index in the line. */
  int start() {
    return start;
  }

  /** The parts of a word between its unprotected separators. */
  public static List<String> split(String word, char separator) {
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (int index = 0; index < word.length(); index++) {
      char character = word.charAt(index);
      if (character == '"' || character == '(') {
        index = Math.max(index, closing(word, index));
      } else if (character == separator) {
        parts.add(word.substring(from, index));
        from = index + 1;
      }
    }
    parts.add(word.substring(from));
    return parts;
  }

  /** The values between the unprotected commas of a word. */
  public static List<String> fields(String word) {
    List<String> fields = split(word, ',');
    fields.replaceAll(TraceTokenizer::plain);
    return fields;
  }

  /** A value without its quotes and the blanks around it. */
  public static String plain(String value) {
    int from = 0;
    int to = value.length();
    while (from < to && isBlank(value.charAt(from))) {
      from++;
    }
    while (from < to && isBlank(value.charAt(to - 1))) {
      to--;
    }
    String text = value.substring(from, to);
    return text.indexOf('"') < 0
        ? text
        : QUOTED
            .matcher(text)
            .replaceAll(part -> Matcher.quoteReplacement(part.group(1).replace("\"\"", "\"")));
  }

  /** The word that {@link #plain} reads as a text. */
  public static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }

  /** A text as it is if it matches {@code plain}, and otherwise in quotes. */
  public static String quotedUnless(Pattern plain, String text) {
    return plain.matcher(text).matches() ? text : quoted(text);
  }
}
