package fsmith.format.pattern;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Counting;
import fsmith.model.Expression;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Some patterns as read, each with an output.
 *
 * @param counting present if the only pattern has exponents
 */
public record PatternText(Ports ports, List<Expression> patterns, Optional<Counting> counting) {
  private static final int LONGEST = 1_000_000;
  private static final Pattern NAMED = Pattern.compile("\\s*+([\\p{L}_][\\p{L}\\p{N}_]*+)\\s*+=");

  /** Reads texts such as {@code 1011} or {@code flag=01{6}0}, on a given input or on their own. */
  public static PatternText read(List<String> texts, Optional<Port> declared, Position where) {
    List<Port> outputs = new ArrayList<>();
    List<String> bodies = new ArrayList<>();
    for (String text : texts) {
      Matcher named = NAMED.matcher(text);
      boolean hasName = named.lookingAt();
      Port output = Port.bits(hasName ? named.group(1) : Ports.OUTPUT, 1);
      if (outputs.contains(output)) {
        throw new BadInputException(
            "two patterns have the output " + quote(output.name()),
            "name each, as in --pattern flag=01111110 --pattern abort=1111111");
      }
      if (text.length() > LONGEST) {
        throw new BadInputException(
            where, "the pattern has more than " + LONGEST + " characters", "shorten it");
      }
      outputs.add(output);
      bodies.add(hasName ? " ".repeat(named.end()) + text.substring(named.end()) : text);
    }
    PortVocabulary vocabulary =
        declared
            .map(port -> new PortVocabulary(port, false))
            .orElseGet(() -> census(bodies, where, false));
    Port input = vocabulary.port();
    Ports ports = new Ports(Bus.of(input), new Bus(outputs));
    List<Expression> patterns = new ArrayList<>();
    for (String body : bodies) {
      Parser parser = new Parser(body, where, vocabulary);
      patterns.add(parser.read());
      if (!parser.exponents.isEmpty()) {
        if (bodies.size() > 1) {
          throw new BadInputException(
              "a pattern that counts stands alone", "make a module of its own from it");
        }
        Counting counting =
            new Counting(ports, patterns.get(0), parser.exponents.constraints(), body.strip());
        return new PatternText(ports, patterns, Optional.of(counting));
      }
    }
    return new PatternText(ports, patterns, Optional.empty());
  }

  /** Reads an expression that judges whole words, whether or not it has exponents. */
  public static Counting counting(String text, Optional<Port> declared, Position where) {
    // A stored text is read again on the stored port, so it must mean the same there.
    Port input = declared.orElseGet(() -> census(List.of(text), where, true).port());
    PatternText read = read(List.of(text), Optional.of(input), where);
    return read.counting.orElseGet(
        () -> new Counting(read.ports, read.patterns.get(0), List.of(), text.strip()));
  }

  /** The same, for a model whose ports are settled. */
  public static Counting counting(String text, Ports ports, Position where) {
    Counting read = counting(text, Optional.of(ports.inputs().ports().get(0)), where);
    return new Counting(ports, read.expression(), read.constraints(), read.text());
  }

  private static PortVocabulary census(List<String> bodies, Position where, boolean wholeWords) {
    Census census = new Census();
    boolean counts = wholeWords;
    for (String body : bodies) {
      Parser parser = new Parser(body, where, census);
      parser.read();
      counts |= !parser.exponents.isEmpty();
    }
    Port port = census.port();
    // A detector must be right on every value, where counters reject those that no digit has.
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
