package fsmith.format.pattern;

import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Symbol;
import fsmith.model.Port;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes a row of symbols, classes and repeats of them, so that it reads back on the same port. */
public record RowWriter(Port port) {
  /** Each part is a symbol with concrete values, or an endless repeat of one. */
  public String write(List<Expression> parts) {
    StringJoiner text =
        new StringJoiner(port.width() == 1 && port.type() != Port.Type.SYMBOLS ? "" : " ");
    for (int from = 0, to = 1; from < parts.size(); from = to++) {
      Expression part = parts.get(from);
      boolean literal = isLiteral(part);
      while (to < parts.size()
          && (literal
              ? isLiteral(parts.get(to))
              : part instanceof Symbol && parts.get(to).equals(part))) {
        to++;
      }
      if (literal) {
        text.add(
            word(
                parts.subList(from, to).stream()
                    .map(each -> ((Symbol) each).values().getFirst())
                    .toList()));
      } else if (part instanceof Symbol symbol) {
        text.add(symbols(symbol.values()) + (to - from > 1 ? "{" + (to - from) + "}" : ""));
      } else {
        text.add(symbols(((Symbol) part.parts().getFirst()).values()) + "+");
      }
    }
    return text.toString();
  }

  private static boolean isLiteral(Expression part) {
    return part instanceof Symbol symbol
        && symbol.values().size() == 1
        && symbol.values().getFirst().isConcrete();
  }

  private String word(List<Cube> values) {
    if (!PatternText.isByte(port)) {
      return values.stream()
          .map(this::value)
          .collect(
              Collectors.joining(port.width() == 1 && port.type() != Port.Type.SYMBOLS ? "" : " "));
    }
    StringBuilder text = new StringBuilder("\"");
    for (Cube value : values) {
      int code = value.value().intValue();
      text.append(
          code >= ' ' && code <= '~' && code != '"' && code != '\\'
              ? Character.toString(code)
              : "\\x%02X".formatted(code));
    }
    return text.append('"').toString();
  }

  private String value(Cube value) {
    String name = port.format(value);
    return name.matches("(?i)(?!where$)[\\p{L}\\p{N}_]+") ? name : '"' + name + '"';
  }

  private String symbols(List<Cube> values) {
    if (new PortVocabulary(port, false).allBut(values).isEmpty()) {
      return ".";
    } else if (values.size() == 1) {
      return word(values);
    } else if (!PatternText.isByte(port)) {
      return values.stream().map(this::value).collect(Collectors.joining(" ", "[", "]"));
    }
    BitSet bytes = new BitSet();
    for (int code = 0; code < 1 << Byte.SIZE; code++) {
      Cube own = Cube.of(Byte.SIZE, code);
      bytes.set(code, values.stream().anyMatch(value -> value.contains(own)));
    }
    StringJoiner ranges = new StringJoiner(" ", "[", "]");
    for (int low = bytes.nextSetBit(0); low >= 0; low = bytes.nextSetBit(bytes.nextClearBit(low))) {
      int high = bytes.nextClearBit(low) - 1;
      ranges.add(low == high ? "0x%02X".formatted(low) : "0x%02X-0x%02X".formatted(low, high));
    }
    return switch (ranges.toString()) {
      case "[0x61-0x7A]" -> "[a-z]";
      case "[0x41-0x5A]" -> "[A-Z]";
      case "[0x30-0x39]" -> port.type() == Port.Type.NUMBER ? ranges.toString() : "\\d";
      default -> ranges.toString();
    };
  }
}
