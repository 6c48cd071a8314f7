package fsmith.format.pattern;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Regions;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The values of a known port. Bits and numbers may also be hexadecimal, and bytes quoted text. */
record PortVocabulary(Port port) implements Vocabulary {
  static final Pattern HEX = Pattern.compile("0[xX][0-9a-fA-F]+");
  private static final int LONGEST = 256;

  @Override
  public int length(String run) {
    if (port.type() != Port.Type.SYMBOLS && HEX.matcher(run).matches()) {
      return run.length();
    }
    if (port.type() != Port.Type.SYMBOLS) {
      return port.type() == Port.Type.BITS ? Math.min(port.width(), run.length()) : run.length();
    }
    for (int length = Math.min(LONGEST, run.length()); length > 0; length--) {
      if (value(run.substring(0, length)).isPresent()) {
        return length;
      }
    }
    return run.length();
  }

  @Override
  public Optional<Cube> value(String name) {
    if (port.type() == Port.Type.SYMBOLS) {
      return port.parse(name).filter(Cube::isConcrete);
    }
    if (!HEX.matcher(name).matches()) {
      return port.parse(name);
    }
    return Optional.of(new BigInteger(name.substring(2), 16))
        .filter(number -> number.bitLength() <= port.width())
        .map(number -> Cube.of(port.width(), number));
  }

  @Override
  public Optional<List<Cube>> quoted(String text) {
    if (port.type() == Port.Type.SYMBOLS || port.width() != Byte.SIZE) {
      return value(text).map(List::of);
    }
    List<Cube> bytes = new ArrayList<>();
    for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
      bytes.add(Cube.of(Byte.SIZE, Byte.toUnsignedInt(each)));
    }
    return Optional.of(bytes);
  }

  @Override
  public Optional<List<Cube>> range(String first, String last) {
    if (port.type() == Port.Type.SYMBOLS) {
      return Optional.of(
              port.symbols().stream()
                  .filter(name -> name.length() == first.length() || name.length() == last.length())
                  .filter(name -> name.compareTo(first) >= 0 && name.compareTo(last) <= 0)
                  .map(name -> value(name).orElseThrow())
                  .toList())
          .filter(values -> !values.isEmpty());
    }
    List<Cube> values = new ArrayList<>();
    value(first)
        .ifPresent(
            low ->
                value(last)
                    .ifPresent(
                        high -> cover(Cube.free(port.width()), low.value(), high.value(), values)));
    return Optional.of(values).filter(found -> !found.isEmpty());
  }

  private static void cover(Cube space, BigInteger low, BigInteger high, List<Cube> values) {
    for (Deque<Cube> pending = new ArrayDeque<>(List.of(space)); !pending.isEmpty(); ) {
      Cube part = pending.pop();
      BigInteger least = part.value();
      BigInteger most = part.filled('1').value();
      if (least.compareTo(low) >= 0 && most.compareTo(high) <= 0) {
        values.add(part);
      } else if (most.compareTo(low) >= 0 && least.compareTo(high) <= 0) {
        int bit = part.width() - part.freeBits();
        pending.push(part.with(bit, '1'));
        pending.push(part.with(bit, '0'));
      }
    }
  }

  @Override
  public List<Cube> allBut(List<Cube> values) {
    return Bus.of(port).legal(Cube.free(port.width())).stream()
        .flatMap(legal -> Regions.outside(legal, values).stream())
        .toList();
  }

  @Override
  public String describe() {
    return port.toString();
  }
}
