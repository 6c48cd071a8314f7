package fsmith.format.pattern;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Regions;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of a known port. Bits and numbers may also be hexadecimal, and bytes text.
 *
 * @param digits whether each digit is a number of its own
 */
record PortVocabulary(Port port, boolean digits) implements Vocabulary {
  static final Pattern HEX = Pattern.compile("0[xX][0-9a-fA-F]+");
  private static final Pattern BYTE =
      Pattern.compile("(?s)\\\\x([0-9a-fA-F]{2})|\\\\([rnt0\\\\])|[^\\\\]");

  /** The longest symbol that needs no quotes. Each shorter length is tried in turn. */
  private static final int LONGEST = 256;

  @Override
  public int length(String run) {
    if (digits || isLetter(run)) {
      return 1;
    }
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
    if (isLetter(name)) {
      return Optional.of(Cube.of(Byte.SIZE, name.charAt(0)));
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
    if (!PatternText.isByte(port)) {
      return value(text).map(List::of);
    }
    List<Cube> bytes = new ArrayList<>();
    Matcher part = BYTE.matcher(text);
    for (int from = 0; from < text.length(); from = part.end()) {
      if (!part.region(from, text.length()).lookingAt()) {
        return Optional.empty();
      }
      bytes.addAll(
          part.group(1) == null
              ? utf8(part.group().translateEscapes())
              : List.of(Cube.of(Byte.SIZE, HexFormat.fromHexDigits(part.group(1)))));
    }
    return Optional.of(bytes);
  }

  /** A text's bytes in UTF-8. */
  static List<Cube> utf8(String text) {
    List<Cube> bytes = new ArrayList<>();
    for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
      bytes.add(Cube.of(Byte.SIZE, each));
    }
    return bytes;
  }

  /** Whether it starts with a letter that stands for its own byte. */
  private boolean isLetter(String run) {
    return PatternText.isByte(port) && run.charAt(0) < 128 && Character.isLetter(run.charAt(0));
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
    Optional<BigInteger> low = value(first).map(Cube::value);
    Optional<BigInteger> high = value(last).map(Cube::value);
    return low.flatMap(from -> high.map(to -> cover(port.width(), from, to)))
        .filter(values -> !values.isEmpty());
  }

  /** Blocks that make up a set of bytes. */
  static List<Cube> cover(BitSet bytes) {
    List<Cube> values = new ArrayList<>();
    for (int low = bytes.nextSetBit(0); low >= 0; low = bytes.nextSetBit(bytes.nextClearBit(low))) {
      values.addAll(
          cover(
              Byte.SIZE, BigInteger.valueOf(low), BigInteger.valueOf(bytes.nextClearBit(low) - 1)));
    }
    return values;
  }

  /** The fewest aligned blocks that make up a range of numbers: at most two for each bit. */
  static List<Cube> cover(int width, BigInteger low, BigInteger high) {
    List<Cube> values = new ArrayList<>();
    for (BigInteger from = low; from.compareTo(high) <= 0; ) {
      int fitting = high.subtract(from).add(BigInteger.ONE).bitLength() - 1;
      int free = from.setBit(fitting).getLowestSetBit();
      values.add(Cube.join(List.of(Cube.of(width - free, from.shiftRight(free)), Cube.free(free))));
      from = from.add(BigInteger.ONE.shiftLeft(free));
    }
    return values;
  }

  @Override
  public List<Cube> allBut(List<Cube> values) {
    return Bus.of(port).legal(Cube.free(port.width())).stream()
        .flatMap(legal -> Regions.outside(legal, values).stream())
        .toList();
  }

  @Override
  public Optional<Port> bytePort() {
    return Optional.of(port).filter(PatternText::isByte);
  }

  @Override
  public String describe() {
    return port.toString();
  }
}
