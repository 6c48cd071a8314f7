package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.TableRows;
import fsmith.format.trace.ExampleDraft;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the cells of one column mean: bits, numbers in some radix, or symbols. Cells that could be
 * read in two ways are refused.
 */
final class ColumnValues {
  static final Pattern PREFIXED =
      Pattern.compile("(?:0(?<c>[xb])|(?<width>\\d{1,4})?'(?<v>[bhd]))(?<digits>[0-9a-fxz?_]+)");
  private static final Pattern UNKNOWN = Pattern.compile("x*|z+|u+|#.*|n/a|nan");
  private static final Pattern BINARY = Pattern.compile("[01xz?_-]+");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+");
  private static final Pattern WHOLE =
      Pattern.compile("-?\\d{1,18}([.,]0+|(\\.\\d{1,20})?e\\+[01]?\\d)");

  // Two ways of writing values that are no radix of numbers.
  private static final int SYMBOLS = -1;
  private static final int ASCII = -2;

  /** Where a cell first stands, and how often. */
  static final class Occurrences {
    final Position first;
    long count;

    Occurrences(Position first) {
      this.first = first;
    }
  }

  private final Signal signal;
  private final Map<String, Occurrences> cells = new LinkedHashMap<>();
  private final Map<String, String> meanings = new HashMap<>();

  private int radix;

  /**
   * Takes the radix from the options for this column, or else from the file, or else from the
   * options for all columns.
   *
   * @param stated the word by which the file gives the radix, or empty
   * @param usual the radix if neither the file nor an option gives one, or 0
   * @param options gains the options that apply
   */
  ColumnValues(Signal signal, String stated, int usual, Sampling sampling, Set<String> options) {
    this.signal = signal;
    int forAll = usual;
    for (String option : sampling.radixes()) {
      String name = option.substring(0, Math.max(0, option.lastIndexOf('=')));
      int chosen = radix(option.substring(option.lastIndexOf('=') + 1));
      if (chosen == 0) {
        throw new BadInputException(
            quote(option) + " names no radix", "use bin, dec, hex or symbols, or NAME=bin");
      }
      if (name.isEmpty() && stated.isEmpty()) {
        forAll = chosen;
        options.add(option);
      } else if (Stream.of(signal.name(), signal.path(), signal.toString())
          .anyMatch(name::equalsIgnoreCase)) {
        radix = chosen;
        options.add(option);
      }
    }
    radix = radix != 0 ? radix : stated.isEmpty() ? forAll : radix(stated);
    if (radix == 0 && !stated.isEmpty()) {
      throw new BadInputException(
          signal.where(),
          quote(signal.name()) + " is in the radix " + quote(stated),
          "export it as binary, decimal or hexadecimal");
    }
  }

  /** The radix that a word names, or 0. */
  private static int radix(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "bin", "binary", "2" -> 2;
      case "oct", "octal", "8" -> 8;
      case "dec", "decimal", "unsigned", "signed", "10" -> 10;
      case "hex", "hexadecimal", "16" -> 16;
      case "ascii" -> ASCII;
      case "symbol", "symbols" -> SYMBOLS;
      default -> 0;
    };
  }

  void see(String cell, Position where) {
    cells.computeIfAbsent(cell, _ -> new Occurrences(where)).count++;
  }

  /** The same for this column's cell in the current row. */
  void see(TableRows rows) {
    cells.computeIfAbsent(cell(rows), _ -> new Occurrences(rows.where(signal.channel()))).count++;
  }

  /** This column's cell in the current row. In ASCII, a blank is a value. */
  String cell(TableRows rows) {
    return radix == ASCII ? rows.unstripped(signal.channel()) : rows.cell(signal.channel());
  }

  /** A cell that was seen, in the coding that {@link #settle} gave. */
  String meaning(String cell) {
    return meanings.getOrDefault(cell, Waveform.UNKNOWN);
  }

  /** A cell in lower case, with a spreadsheet's ways of writing a number undone. */
  static String plain(String cell) {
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

  /** Takes each character as a byte. */
  private Waveform.Coding characters() {
    int length = Math.max(1, (signal.width() + 7) / 8);
    int width = signal.width() > 0 ? signal.width() : Byte.SIZE;
    cells.forEach((cell, seen) -> {
      if (cell.length() != length || cell.chars().anyMatch(each -> each < ' ' || each > '~')) {
        throw new BadInputException(
            seen.first,
            "in ASCII, " + quote(cell) + " does not give all bits of " + quote(signal.name()),
            "set its radix to hexadecimal, and export it again");
      }
      StringBuilder bits = new StringBuilder();
      cell.chars().forEach(each -> bits.append(Cube.of(Byte.SIZE, each)));
      meanings.put(cell, fitted(bits.toString(), width, cell, seen.first));
    });
    return new Waveform.Coding(Port.Type.BITS, width);
  }

  /** Decides the radix and the width from all the cells that were seen. */
  Waveform.Coding settle() {
    Waveform.Coding coding = values();
    List<String> labels =
        cells.keySet().stream()
            .filter(cell -> !isBlank(plain(cell)) && !plain(cell).equals("0"))
            .toList();
    if (radix != 0 || !areLabels(labels)) {
      return coding;
    }
    Map<String, String> written = new HashMap<>();
    labels.forEach(label -> written.put(meaning(label), label));
    return new Waveform.Coding(
        coding.type(),
        coding.width(),
        Optional.of(new ExampleDraft.LabelledBus(signal.width(), written)));
  }

  /** Hexadecimal numbers are no labels, unless they are single letters or one letter's series. */
  private boolean areLabels(List<String> texts) {
    List<String> plain = texts.stream().map(ColumnValues::plain).toList();
    return signal.width() != 1
        && plain.stream().allMatch(text -> Character.isLetter(text.charAt(0)))
        && !(!plain.isEmpty() && Set.of("h", "l").containsAll(plain))
        && (!plain.stream().allMatch(text -> text.matches("[0-9a-f]+"))
            || plain.stream().allMatch(text -> text.length() == 1)
            || plain.stream().allMatch(text -> text.matches(plain.getFirst().charAt(0) + "\\d")));
  }

  private Waveform.Coding values() {
    if (radix == SYMBOLS || radix == ASCII) {
      return radix == ASCII ? characters() : verbatim();
    }
    new StrayText(signal, cells, radix == 16).refuse();
    List<String> known = plainCells().filter(text -> !isBlank(text)).toList();
    List<String> bare = known.stream().filter(text -> !PREFIXED.matcher(text).matches()).toList();
    boolean levels = !bare.isEmpty() && Set.of("h", "l").containsAll(bare) && radix == 0;
    int base =
        radix != 0 && bare.stream().allMatch(t -> t.matches("[0-9a-fxz?_-]+")) ? radix : base(bare);
    if (base == 0 && !levels) {
      return verbatim();
    }
    Map<String, String> bits = new LinkedHashMap<>();
    cells.forEach((cell, seen) -> {
      String text = levels ? plain(cell).replace('h', '1').replace('l', '0') : plain(cell);
      if (!isBlank(text)) {
        bits.put(cell, bits(text, levels ? 2 : base, seen.first));
      }
    });
    int width =
        signal.width() > 0
            ? signal.width()
            : bits.values().stream().mapToInt(String::length).max().orElse(1);
    boolean number = base == 10 && width > 1 && bare.size() == known.size();
    cells.forEach((cell, seen) -> {
      String value =
          bits.containsKey(cell) ? fitted(bits.get(cell), width, cell, seen.first) : null;
      String blank = Port.isAny(cell) ? "*" : Waveform.UNKNOWN;
      meanings.put(
          cell, value == null ? blank : number ? new BigInteger(value, 2).toString() : value);
    });
    // A column of 0 and 1 may be a number in another file, so its values alone are to tell.
    boolean open = width == 1 && signal.width() == 0;
    return new Waveform.Coding(
        open ? null : number ? Port.Type.NUMBER : Port.Type.BITS, number ? signal.width() : width);
  }

  private Stream<String> plainCells() {
    return cells.keySet().stream().map(ColumnValues::plain).distinct();
  }

  static boolean isBlank(String text) {
    return Port.isAny(text) || UNKNOWN.matcher(text).matches();
  }

  /** The radix of values without a prefix, or 0 for symbols. */
  private int base(List<String> values) {
    // Beside each other and with no number, x, z and u are symbols and not unknown values.
    if (values.isEmpty() && plainCells().filter(text -> text.matches("[xzu]")).count() > 1) {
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
    for (Map.Entry<String, Occurrences> cell : cells.entrySet()) {
      if (values.contains(plain(cell.getKey())) && plain(cell.getKey()).length() > 1) {
        throw new BadInputException(
            cell.getValue().first,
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
    if (!prefixed.matches() || (base == 16 && text.matches("0b[0-9a-f]*"))) {
      return binary(text, base, text, where);
    }
    String mark = Objects.requireNonNullElse(prefixed.group("c"), prefixed.group("v"));
    int own = mark.equals("b") ? 2 : mark.equals("d") ? 10 : 16;
    String bits = binary(prefixed.group("digits"), own, text, where);
    int width = prefixed.group("width") == null ? 0 : Integer.parseInt(prefixed.group("width"));
    return width > 0 ? fitted(bits, width, text, where) : bits;
  }

  private String binary(String written, int base, String cell, Position where) {
    String digits = written.replace("_", "");
    IntPredicate valid = digit -> Character.digit(digit, base) >= 0 || "xz?-".indexOf(digit) >= 0;
    if (digits.isEmpty()
        || digits.length() > Port.WIDEST
        || !(base == 10 ? DECIMAL.matcher(digits).matches() : digits.chars().allMatch(valid))) {
      throw new BadInputException(
          where, quote(cell) + " is no number in radix " + base, "correct it, or give --radix");
    }
    if (base == 10) {
      BigInteger value = new BigInteger(digits);
      if (value.signum() < 0 && signal.width() == 0) {
        throw new BadInputException(
            where,
            quote(cell) + " is negative, so its bits depend on the width",
            "give the width in the name, as in " + quote(signal.name() + "[7:0]"));
      }
      int signed = Math.max(value.bitLength() + 1, signal.width());
      return Cube.of(value.signum() < 0 ? signed : Math.max(1, value.bitLength()), value)
          .toString();
    }
    int each = Integer.numberOfTrailingZeros(base);
    StringBuilder bits = new StringBuilder();
    for (int place = 0; place < digits.length(); place++) {
      char digit = digits.charAt(place);
      int value = Character.digit(digit, base);
      String open = digit == 'x' || digit == 'z' ? "x" : "-";
      bits.append(value < 0 ? open.repeat(each) : Cube.of(each, value));
    }
    return bits.toString();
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
