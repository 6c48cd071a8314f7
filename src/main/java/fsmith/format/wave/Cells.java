package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Position;
import fsmith.model.Sampling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the cells of one column mean: bits, numbers in some radix, or symbols. It never guesses. */
final class Cells {
  private static final Pattern PREFIXED =
      Pattern.compile("(?:0(?<c>[xb])|(?<width>\\d{1,4})?'(?<v>[bhd]))(?<digits>[0-9a-fxz?_]+)");
  private static final Pattern UNKNOWN = Pattern.compile("x*|z+|u+|#.*|n/a|nan");
  private static final Pattern BINARY = Pattern.compile("[01xz?_-]+");
  private static final Pattern WHOLE =
      Pattern.compile("-?\\d{1,18}([.,]0+|(\\.\\d{1,20})?e\\+[01]?\\d)");

  private final Signal signal;
  private final Map<String, Position> cells = new LinkedHashMap<>();
  private final Map<String, String> meanings = new HashMap<>();
  private int radix;

  /** Takes the radix that the file gives, or 0. */
  Cells(Signal signal, int radix, Sampling sampling) {
    this.signal = signal;
    this.radix = radix;
    for (String option : sampling.radixes()) {
      String name = option.substring(0, Math.max(0, option.lastIndexOf('=')));
      int chosen = radix(option.substring(option.lastIndexOf('=') + 1));
      if (chosen == 0) {
        throw new BadInputException(
            quote(option) + " names no radix", "use bin, dec or hex, or NAME=bin");
      }
      if (name.isEmpty() ? this.radix == 0 : name.equalsIgnoreCase(signal.name())) {
        this.radix = chosen;
      }
    }
  }

  /** The radix that a word names, or 0. */
  static int radix(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "bin", "binary", "2" -> 2;
      case "oct", "octal", "8" -> 8;
      case "dec", "decimal", "unsigned", "signed", "10" -> 10;
      case "hex", "hexadecimal", "16" -> 16;
      default -> 0;
    };
  }

  void see(String cell, Position where) {
    cells.putIfAbsent(cell, where);
  }

  boolean has(String cell) {
    return cells.containsKey(cell);
  }

  /** A cell that was seen, in the coding that {@link #settle} gave. */
  String meaning(String cell) {
    return meanings.getOrDefault(cell, Waveform.UNKNOWN);
  }

  private static String plain(String cell) {
    String text = cell.toLowerCase(Locale.ROOT);

    return switch (text) {
      case "true", "high" -> "1";
      case "false", "low" -> "0";
      default ->
          WHOLE.matcher(text).matches()
              ? new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString()
              : text;
    };
  }

  /** Takes the cells as symbols. */
  Waveform.Coding verbatim() {
    cells.keySet().forEach(cell -> meanings.put(cell, Port.isAny(cell) ? "*" : cell));
    return new Waveform.Coding(Port.Type.SYMBOLS, 0);
  }

  Waveform.Coding settle() {
    List<String> known =
        cells.keySet().stream()
            .map(Cells::plain)
            .filter(text -> !isBlank(text))
            .distinct()
            .toList();
    List<String> bare = known.stream().filter(text -> !PREFIXED.matcher(text).matches()).toList();
    boolean levels = !bare.isEmpty() && Set.of("h", "l").containsAll(bare) && radix == 0;
    int base =
        radix != 0 && bare.stream().allMatch(t -> t.matches("[0-9a-fxz?_-]+")) ? radix : base(bare);
    if (base == 0 && !levels) {
      return verbatim();
    }
    Map<String, String> bits = new LinkedHashMap<>();
    cells.forEach(
        (cell, where) -> {
          String text = levels ? plain(cell).replace('h', '1').replace('l', '0') : plain(cell);
          if (!isBlank(text)) {
            bits.put(cell, bits(text, levels ? 2 : base, where));
          }
        });
    int width =
        signal.width() > 0
            ? signal.width()
            : bits.values().stream().mapToInt(String::length).max().orElse(1);
    boolean number = base == 10 && width > 1 && bare.size() == known.size();
    cells.forEach(
        (cell, where) -> {
          String value = bits.containsKey(cell) ? fitted(bits.get(cell), width, cell, where) : null;
          String blank = Port.isAny(cell) ? "*" : Waveform.UNKNOWN;
          meanings.put(
              cell, value == null ? blank : number ? new BigInteger(value, 2).toString() : value);
        });
    // A column of 0 and 1 may be a number in another file, so its values alone are to tell.
    boolean open = width == 1 && signal.width() == 0;
    return new Waveform.Coding(
        open ? null : number ? Port.Type.NUMBER : Port.Type.BITS, number ? signal.width() : width);
  }

  private static boolean isBlank(String text) {
    return Port.isAny(text) || UNKNOWN.matcher(text).matches();
  }

  /** The radix of values without a prefix, or 0 for symbols. */
  private int base(List<String> values) {
    if (values.isEmpty()
        && cells.keySet().stream()
                .map(Cells::plain)
                .filter(t -> t.matches("[xzu]"))
                .distinct()
                .count()
            > 1) {
      return 0;
    }
    if (values.stream().allMatch(text -> BINARY.matcher(text).matches() && !text.equals("-1"))) {
      return binaryOrDecimal(values);
    }
    if (values.stream().allMatch(text -> text.matches(signal.width() > 0 ? "-?\\d+" : "\\d+"))) {
      return 10;
    }
    boolean digits =
        signal.width() > 0 || values.stream().anyMatch(text -> text.matches(".*\\d.*"));
    return digits && values.stream().allMatch(text -> text.matches("[0-9a-f]+")) ? 16 : 0;
  }

  private int binaryOrDecimal(List<String> values) {
    for (String text : values) {
      boolean tooLarge =
          signal.width() > 0
              && text.matches("\\d{1,2400}")
              && new BigInteger(text).bitLength() > signal.width();
      if (tooLarge || (text.length() > 1 && !text.matches("1[01]*"))) {
        return 2;
      }
    }
    for (Map.Entry<String, Position> cell : cells.entrySet()) {
      if (values.contains(plain(cell.getKey())) && plain(cell.getKey()).length() > 1) {
        throw new BadInputException(
            cell.getValue(),
            quote(cell.getKey()) + " in " + quote(signal.name()) + " could be binary or decimal",
            "add --radix " + signal.name() + "=bin or --radix " + signal.name() + "=dec");
      }
    }
    return 2;
  }

  /** A value's binary digits, with as many leading zeros as it was written with. */
  private String bits(String text, int base, Position where) {
    Matcher prefixed = PREFIXED.matcher(text);
    // In a hexadecimal column, 0b is eleven and no prefix.
    boolean marked = prefixed.matches() && !(base == 16 && text.matches("0b[0-9a-f]*"));
    String mark =
        !marked ? "" : prefixed.group("c") == null ? prefixed.group("v") : prefixed.group("c");
    int own = mark.isEmpty() ? base : mark.equals("b") ? 2 : mark.equals("d") ? 10 : 16;
    String digits = (marked ? prefixed.group("digits") : text).replace("_", "");
    StringBuilder bits = new StringBuilder();
    try {
      if (digits.length() > Port.WIDEST || digits.isEmpty()) {
        throw new NumberFormatException();
      }
      if (own == 10) {
        BigInteger value = new BigInteger(digits);
        int length =
            value.signum() < 0
                ? Math.max(value.bitLength() + 1, signal.width())
                : value.bitLength();
        bits.append(Cube.of(Math.max(1, length), value));
      }
      for (int index = 0; own != 10 && index < digits.length(); index++) {
        char digit = digits.charAt(index);
        int each = Integer.numberOfTrailingZeros(own);
        String blank = digit == 'x' || digit == 'z' ? "x" : digit == '?' || digit == '-' ? "-" : "";
        bits.append(
            blank.isEmpty()
                ? Cube.of(each, Integer.parseInt("" + digit, own)).toString()
                : blank.repeat(each));
      }
    } catch (NumberFormatException notDigits) {
      throw new BadInputException(
          where, quote(text) + " is no number in radix " + own, "correct it, or give --radix");
    }
    int width =
        marked && prefixed.group("width") != null ? Integer.parseInt(prefixed.group("width")) : 0;
    return width > 0 ? fitted(bits.toString(), width, text, where) : bits.toString();
  }

  private String fitted(String bits, int width, String cell, Position where) {
    String padded = "0".repeat(Math.max(0, width - bits.length())) + bits;
    if (padded.lastIndexOf('1', padded.length() - width - 1) >= 0) {
      throw new BadInputException(
          where,
          quote(cell) + " does not fit the " + width + " bits of " + quote(signal.name()),
          "correct it, or give --radix");
    }
    return padded.substring(padded.length() - width);
  }
}
