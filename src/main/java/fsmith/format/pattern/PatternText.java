package fsmith.format.pattern;

import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Counting;
import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Search;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Some patterns as read, each with an output.
 *
 * @param counting present if the only pattern has exponents
 * @param remarks how a pattern on bytes was read, where it has a second reading
 */
public record PatternText(
    Ports ports,
    List<Search.Alternative> patterns,
    Optional<Counting> counting,
    List<String> remarks) {
  /** A text such as {@code 1011} or {@code flag=01{6}0}, and where it stands. */
  public record Line(String text, Position where) {
    /** The name of its output. */
    public String output() {
      Matcher named = NAMED.matcher(text);
      return named.lookingAt() ? named.group(1) : Ports.OUTPUT;
    }

    private int start() {
      Matcher named = NAMED.matcher(text);
      return named.lookingAt() ? named.end() : 0;
    }

    /** With blanks for its name, so that its columns stay. */
    private String body() {
      return " ".repeat(start()) + text.substring(start());
    }
  }

  /** The most characters in a pattern, which bounds the time to parse it. */
  private static final int LONGEST = 1_000_000;

  private static final Pattern NAMED = Pattern.compile("\\s*+([\\p{L}_][\\p{L}\\p{N}_]*+)\\s*+=");
  private static final Pattern QUOTED = Pattern.compile("\\\\.|\"[^\"]*+\"");
  private static final Pattern BLANK_OR_DIGIT = Pattern.compile("[\\s\\d]");

  /** Reads patterns on a given input or on their own. Those of one name share an output. */
  public static PatternText read(List<Line> lines, Optional<Port> declared, boolean ignoreCase) {
    return read(lines, declared, declared.isPresent(), ignoreCase);
  }

  private static PatternText read(
      List<Line> lines, Optional<Port> declared, boolean mayBeText, boolean ignoreCase) {
    Map<String, Integer> outputs = new LinkedHashMap<>();
    for (Line line : lines) {
      if (line.text.length() > LONGEST) {
        throw new BadInputException(
            line.where, "the pattern has more than " + LONGEST + " characters", "shorten it");
      }
      outputs.putIfAbsent(line.output(), outputs.size());
    }
    PortVocabulary vocabulary =
        declared
            .map(port -> new PortVocabulary(port, false))
            .orElseGet(() -> inferred(lines, false));
    Port input = vocabulary.port();
    UnaryOperator<List<Cube>> folding =
        ignoreCase ? CaseFolding.on(input) : UnaryOperator.identity();
    Ports ports =
        new Ports(
            Bus.of(input),
            new Bus(outputs.keySet().stream().map(name -> Port.bits(name, 1)).toList()));
    List<Search.Alternative> patterns = new ArrayList<>();
    Set<String> remarks = new LinkedHashSet<>();
    for (Line line : lines) {
      String body = line.body();
      PatternParser parser = new PatternParser(body, line.where, vocabulary, ignoreCase);
      if (mayBeText && isByte(input)) {
        remarks.addAll(readings(line, parser.allowText(line.start())));
      }
      Expression expression = ignoreCase ? parser.read().withClasses(folding) : parser.read();
      patterns.add(
          new Search.Alternative(expression, outputs.getOrDefault(line.output(), 0), body.strip()));
      if (!parser.exponents.isEmpty()) {
        if (lines.size() > 1) {
          throw new BadInputException(
              "a pattern that counts stands alone", "make a module of its own from it");
        }
        Counting counting =
            new Counting(ports, expression, parser.exponents.constraints(), body.strip());
        return new PatternText(ports, patterns, Optional.of(counting), List.of());
      }
    }
    return new PatternText(ports, patterns, Optional.empty(), List.copyOf(remarks));
  }

  private static List<String> readings(Line line, boolean text) {
    List<String> remarks = new ArrayList<>();
    String bare = QUOTED.matcher(line.text.substring(line.start())).replaceAll("");
    if (!text && BLANK_OR_DIGIT.matcher(bare).find()) {
      remarks.add(
          "beside quotes or values, a number is one byte's value and a blank only separates");
    } else if (text && bare.contains(" ")) {
      remarks.add("the pattern is text, so each blank in it is a byte");
    }
    if (text && line.start() > 0) {
      remarks.add("what stands before = names the output; \\= is the character");
    }
    return remarks;
  }

  /** The bytes of a class such as {@code [a-z]}. */
  public static List<Cube> bytesOf(String form) {
    Cursor cursor = new Cursor(form, Position.of(form));
    return ((Expression.Symbol) new ByteAtoms(cursor, false).special().orElseThrow()).values();
  }

  /** Whether a port takes text. */
  public static boolean isByte(Port port) {
    return port.type() != Port.Type.SYMBOLS && port.width() == Byte.SIZE;
  }

  /** The bytes of what stands between quotes, unless it has an unknown escape. */
  public static Optional<List<Cube>> bytes(String quoted, Port port) {
    return new PortVocabulary(port, false).quoted(quoted);
  }

  /** Reads an expression that judges whole words, whether or not it has exponents. */
  public static Counting counting(String text, Optional<Port> declared, Position where) {
    List<Line> lines = List.of(new Line(text, where));
    // A stored text is read again on the stored port, so it must mean the same there.
    Port input = declared.orElseGet(() -> inferred(lines, true).port());
    PatternText read = read(lines, Optional.of(input), false, false);
    return read.counting.orElseGet(() ->
        new Counting(read.ports, read.patterns.getFirst().expression(), List.of(), text.strip()));
  }

  /** The same, for a model whose ports are settled. */
  public static Counting counting(String text, Ports ports, Position where) {
    Counting read = counting(text, Optional.of(ports.inputs().ports().getFirst()), where);
    return new Counting(ports, read.expression(), read.constraints(), read.text());
  }

  private static PortVocabulary inferred(List<Line> lines, boolean wholeWords) {
    InferredVocabulary inferred = new InferredVocabulary();
    boolean counts = wholeWords;
    for (Line line : lines) {
      PatternParser parser = new PatternParser(line.body(), line.where, inferred, false);
      parser.read();
      counts |= !parser.exponents.isEmpty();
    }
    Port port = inferred.port();
    // A detector on digits takes a number, so that it is right on the codes above its digits too.
    boolean digits =
        !counts
            && port.type() == Port.Type.SYMBOLS
            && port.symbols().stream().allMatch(each -> each.matches("[0-9]"));
    return new PortVocabulary(digits ? Port.number(port.name(), port.width()) : port, digits);
  }

  /** The port for some symbols. Bits and numbers keep their value. */
  public static Port port(String name, List<String> symbols) {
    if (!symbols.stream().allMatch(symbol -> symbol.matches("0|[1-9][0-9]{0,17}"))) {
      return Port.symbols(name, symbols);
    }
    long largest = symbols.stream().mapToLong(Long::parseLong).max().orElse(0);
    if (largest > 9) {
      return Port.number(name, BigInteger.valueOf(largest).bitLength());
    }
    return largest <= 1
        ? Port.bits(name, 1)
        : Port.symbols(name, LongStream.rangeClosed(0, largest).mapToObj(Long::toString).toList());
  }
}
