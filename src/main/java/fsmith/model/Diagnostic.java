package fsmith.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A message for the user: what is wrong and where, related places, and a remedy. */
public record Diagnostic(List<Line> lines) {
  private static final int LONGEST_QUOTE = 60;

  /** One line of a message; its label is {@code error}, {@code warning}, {@code note} or so. */
  public record Line(Optional<Position> where, String label, String text) {
    @Override
    public String toString() {
      return printable(where.map(place -> place + ": ").orElse("") + label + ": " + text);
    }
  }

  public Diagnostic {
    lines = List.copyOf(lines);
  }

  public static Diagnostic error(String cause) {
    return new Diagnostic(List.of(new Line(Optional.empty(), "error", cause)));
  }

  public static Diagnostic error(Position where, String cause) {
    return new Diagnostic(List.of(new Line(Optional.of(where), "error", cause)));
  }

  public static Diagnostic warning(Position where, String cause) {
    return new Diagnostic(List.of(new Line(Optional.of(where), "warning", cause)));
  }

  /** Adds a related place. */
  public Diagnostic note(Position where, String text) {
    return and(new Line(Optional.of(where), "note", text));
  }

  /** Adds the remedy. */
  public Diagnostic help(String remedy) {
    return and(new Line(Optional.empty(), "help", remedy));
  }

  /** A user's text as it stands in a message: in quotes, and cut short if it is long. */
  public static String quote(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }

  /** The text without the control characters that a terminal would obey. */
  public static String printable(String text) {
    char[] characters = text.toCharArray();
    for (int index = 0; index < characters.length; index++) {
      if (Character.isISOControl(characters[index])) {
        characters[index] = '?';
      }
    }
    return new String(characters);
  }

  private Diagnostic and(Line line) {
    List<Line> longer = new ArrayList<>(lines);
    longer.add(line);
    return new Diagnostic(longer);
  }

  @Override
  public String toString() {
    return String.join("\n", lines.stream().map(Line::toString).toList());
  }
}
