package fsmith.format.wave;

import fsmith.model.BadInputException;
import fsmith.model.Diagnostic;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time such as {@code 10ns}. */
final class Times {
  private static final List<String> UNITS = List.of("fs", "ps", "ns", "us", "ms", "s");
  private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([fpnum]?s)");

  private Times() {}

  /** The length in femtoseconds, or -1 if the text is not one. */
  static long femtoseconds(String text) {
    Matcher time = TIME.matcher(text.toLowerCase(Locale.ROOT));
    if (!time.matches()) {
      return -1;
    }
    BigDecimal length =
        new BigDecimal(time.group(1)).movePointRight(3 * UNITS.indexOf(time.group(2)));
    return length.toBigInteger().bitLength() < Long.SIZE ? length.longValue() : -1;
  }

  /** A sampling period in the file's units of time. A bare number already is. */
  static double period(String text, long timescale) {
    boolean bare = text.matches("\\d{1,18}(\\.\\d+)?");
    double period = bare ? Double.parseDouble(text) : (double) femtoseconds(text) / timescale;
    if (!(period >= 1) || Double.isInfinite(period)) {
      throw new BadInputException(
          "cannot use the period " + Diagnostic.quote(text),
          "give at least one of the file's units of time or rows, as in --period 20, or for VCD"
              + " a time such as 10ns");
    }
    return period;
  }
}
