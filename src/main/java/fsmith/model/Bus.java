package fsmith.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** All inputs or all outputs side by side. One cube holds their values, the first port leftmost. */
public record Bus(List<Port> ports) {
  /** The most combinations of symbols. Each may become a transition of every state. */
  public static final int MOST_SYMBOLS = 100_000;

  public Bus {
    ports = List.copyOf(ports);
  }

  public static Bus of(Port... ports) {
    return new Bus(List.of(ports));
  }

  public int width() {
    int width = 0;
    for (Port port : ports) {
      width += port.width();
    }
    return width;
  }

  /** The width of the ports that carry bits or numbers, and not symbols. */
  public int plainWidth() {
    return ports.stream()
        .filter(port -> port.type() != Port.Type.SYMBOLS)
        .mapToInt(Port::width)
        .sum();
  }

  /** Any value at all. */
  public Cube free() {
    return Cube.free(width());
  }

  /** Whether every port is written in binary, so that their digits can run together. */
  public boolean isBinary() {
    for (Port port : ports) {
      if (port.type() != Port.Type.BITS) {
        return false;
      }
    }
    return true;
  }

  /** Each port's share of a value. */
  public List<Cube> split(Cube value) {
    List<Cube> parts = new ArrayList<>();
    int position = 0;
    for (Port port : ports) {
      parts.add(value.slice(position, port.width()));
      position += port.width();
    }
    return parts;
  }

  /** Each port's share of a value, as the port writes it. */
  public List<String> fields(Cube value) {
    List<String> fields = new ArrayList<>();
    for (Cube part : split(value)) {
      fields.add(ports.get(fields.size()).format(part));
    }
    return fields;
  }

  /** A value as one word: binary digits run together, and other fields take commas. */
  public String format(Cube value) {
    if (ports.size() == 1) {
      return ports.getFirst().format(value);
    }
    return isBinary() ? value.toString() : String.join(",", fields(value));
  }

  /**
   * The pattern with each free symbol spelled out, which leaves out the codes that no symbol has.
   */
  public List<Cube> legal(Cube pattern) {
    List<Cube> legal = List.of(pattern);
    int position = 0;
    for (Port port : ports) {
      if (port.type() == Port.Type.SYMBOLS && !pattern.slice(position, port.width()).isConcrete()) {
        legal = spelledOut(legal, port, position);
      }
      position += port.width();
    }
    return legal;
  }

  /** Each of its values in ascending order, or none if there are more than so many. */
  public List<Cube> values(int most) {
    List<Cube> values = List.of(Cube.free(0));
    for (Port port : ports) {
      long count =
          port.type() == Port.Type.SYMBOLS
              ? port.symbols().size()
              : 1L << Math.min(port.width(), Integer.SIZE);
      if (count * values.size() > most) {
        return List.of();
      }
      values =
          values.stream()
              .flatMap(before ->
                  LongStream.range(0, count)
                      .mapToObj(code -> Cube.join(List.of(before, Cube.of(port.width(), code)))))
              .toList();
    }
    return values;
  }

  private List<Cube> spelledOut(List<Cube> patterns, Port port, int position) {
    if ((long) patterns.size() * port.symbols().size() > MOST_SYMBOLS) {
      throw new BadInputException(
          "the inputs have more than " + MOST_SYMBOLS + " combinations of symbols",
          "declare port " + Diagnostic.quote(port.name()) + " as bits or as a number");
    }
    Cube before = Cube.free(position);
    Cube after = Cube.free(width() - position - port.width());
    List<Cube> spelled = new ArrayList<>();
    for (Cube pattern : patterns) {
      for (int code = 0; code < port.symbols().size(); code++) {
        Cube symbol = Cube.join(List.of(before, Cube.of(port.width(), code), after));
        if (symbol.overlaps(pattern)) {
          spelled.add(symbol.intersect(pattern));
        }
      }
    }
    return spelled;
  }

  /** A value of {@code other} on this bus, whose ports can write all that those of it can. */
  public Cube recode(Cube value, Bus other) {
    List<Cube> parts = new ArrayList<>();
    for (Cube part : other.split(value)) {
      Port port = ports.get(parts.size());
      parts.add(
          part.isFree()
              ? Cube.free(port.width())
              : port.parse(other.ports.get(parts.size()).format(part)).orElseThrow());
    }
    return Cube.join(parts);
  }

  /** The value that {@link #format} writes as this text, if there is one. */
  public Optional<Cube> parse(String text) {
    if (isBinary()) {
      return Port.bits("", Math.max(1, width()))
          .parse(text)
          .filter(bits -> bits.width() == width());
    }
    List<String> fields = ports.size() == 1 ? List.of(text) : List.of(text.split(",", -1));
    List<Cube> parts = new ArrayList<>();
    for (int place = 0; place < ports.size() && fields.size() == ports.size(); place++) {
      ports.get(place).parse(fields.get(place)).ifPresent(parts::add);
    }
    return parts.size() == ports.size() ? Optional.of(Cube.join(parts)) : Optional.empty();
  }
}
