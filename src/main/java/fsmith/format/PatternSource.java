package fsmith.format;

import fsmith.format.pattern.PatternText;
import fsmith.format.pattern.PatternText.Line;
import fsmith.format.text.TextFile;
import fsmith.format.trace.PortDeclaration;
import fsmith.model.BadInputException;
import fsmith.model.Counting;
import fsmith.model.Diagnostic;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Specification;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Patterns from a command line or from a file, with the declaration of their input. */
public final class PatternSource {
  private static final Pattern DECLARATION = Pattern.compile("(?i)\\s*\\.inputs?\\s(.*)");
  private static final Pattern COMMENT = Pattern.compile("^((?:[^\"#]++|\"[^\"]*+\")*+)#.*");

  private static final Pattern NO_PATTERN = Pattern.compile("(?U)\\s*+(?:#(?:\\s.*)?)?");

  private PatternSource() {}

  public static PatternText patterns(Specification given, boolean ignoreCase) {
    Optional<Port> alphabet = alphabet(given);
    List<Line> lines = new ArrayList<>();
    Set<String> outputs = new HashSet<>();
    for (String pattern : given.patterns()) {
      lines.add(new Line(pattern, new Position("pattern", 1, 0)));
      if (!outputs.add(lines.getLast().output())) {
        throw new BadInputException(
            "two patterns have the output " + Diagnostic.quote(lines.getLast().output()),
            "name each, as in --pattern flag=01111110 --pattern abort=1111111");
      }
    }
    boolean bytes = alphabet.filter(PatternText::isByte).isPresent();
    given
        .patternFiles()
        .forEach(path -> lines.addAll(TextFile.read(path, file -> lines(file, bytes))));
    PatternText text = PatternText.read(lines, alphabet, ignoreCase);
    String input = text.ports().inputs().ports().getFirst().name();
    if (text.ports().outputs().ports().contains(Port.bits(input, 1))) {
      throw new BadInputException("a pattern is named like the input", "choose another name");
    }
    return text;
  }

  /** A pattern on each line that is not empty or a comment. */
  private static List<Line> lines(TextFile file, boolean bytes) throws IOException {
    Optional<BadInputException> foreign = file.foreignFormat();
    if (foreign.isPresent()) {
      throw foreign.get();
    }
    List<Line> lines = new ArrayList<>();
    for (String line = file.nextLine(); line != null; line = file.nextLine()) {
      if (NO_PATTERN.matcher(line).matches()) {
        continue;
      }
      TextFile.requireUtf8(line, "this line", file.at(0));
      if (bytes && !line.equals(line.strip()) && !line.contains("\"")) {
        throw new BadInputException(
            file.at(0),
            "the blanks around this pattern may be bytes, or nothing",
            "for the byte, write \\x20; otherwise leave them out");
      }
      lines.add(new Line(line, file.at(0)));
    }
    if (lines.isEmpty()) {
      throw new BadInputException(
          Position.of(file.name()),
          "there are no patterns in this file",
          "write one on each line, as in flag=01111110");
    }
    return lines;
  }

  /** A file with one expression, and perhaps an {@code .inputs} line and comments. */
  static Counting counting(TextFile file) throws IOException {
    Optional<Port> input = Optional.empty();
    StringJoiner text = new StringJoiner("\n");
    for (String line = file.nextLine(); line != null; line = file.nextLine()) {
      String plain = COMMENT.matcher(line).replaceFirst("$1");
      TextFile.requireUtf8(plain, "this line", file.at(0));
      Matcher declaration = DECLARATION.matcher(plain);
      if (declaration.matches()) {
        input = Optional.of(port(declaration.group(1), file.at(0)));
      }
      text.add(declaration.matches() ? "" : plain);
    }
    return PatternText.counting(text.toString(), input, new Position(file.name(), 1, 0));
  }

  static Optional<Port> alphabet(Specification given) {
    return given.alphabet().map(text -> port(text, Position.of("--alphabet")));
  }

  /** The alphabet with just the values that it lists, where a pattern's may have more numbers. */
  public static Optional<Port> listed(Specification given) {
    return given
        .alphabet()
        .map(text -> declared(text, Position.of("--alphabet")))
        .map(port ->
            Set.copyOf(port.symbols()).equals(Set.of("0", "1"))
                ? Port.bits(port.name(), 1)
                : port.port());
  }

  private static Port port(String declaration, Position where) {
    PortDeclaration port = declared(declaration, where);
    return port.symbols().isEmpty() ? port.port() : PatternText.port(port.name(), port.symbols());
  }

  /** Reads a list of symbols, or a port as trace text declares it. */
  private static PortDeclaration declared(String declaration, Position where) {
    boolean list = !declaration.matches("(?s).+[\\[{].*");
    String text = list ? Ports.INPUT + "{" + declaration + "}" : declaration;
    List<PortDeclaration> ports = PortDeclaration.parseAll(text, 0, where);
    if (ports.size() != 1 || ports.getFirst().width() + ports.getFirst().symbols().size() == 0) {
      throw new BadInputException(
          where,
          "words and patterns have one input",
          "write a,b,c or data[8] or command{READ,WRITE}");
    }
    return ports.getFirst();
  }
}
