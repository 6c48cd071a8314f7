package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Port;
import java.util.Arrays;
import java.util.List;

/** Reads one probe out of a row, which has the number of each channel's value. */
final class ProbeReader {
  static final int UNKNOWN_LEVEL = -1;

  private static final int UNREAD = -2;

  /** A narrower input selects or steers, so that its value is never idle. */
  private static final int NARROWEST_BUS = 4;

  final Probe probe;
  final Waveform.Coding coding;
  final int[] places;

  private final List<String> texts;
  private final int[] widths;
  private int[] levels = new int[0];

  ProbeReader(
      Probe probe, List<Integer> channels, List<Waveform.Coding> codings, List<String> texts) {
    this.probe = probe;
    this.texts = texts;
    this.places = probe.signal().channels().stream().mapToInt(channels::indexOf).toArray();
    this.widths = Arrays.stream(places).map(place -> codings.get(place).width()).toArray();
    boolean whole = places.length == 1 && probe.length() == 0;
    if (!whole
        && Arrays.stream(places).anyMatch(place -> codings.get(place).type() != Port.Type.BITS)) {
      throw new BadInputException(
          probe.signal().where(),
          "only binary and hexadecimal values can be sliced or joined, unlike "
              + quote(probe.name()),
          "take the whole signal");
    }
    int width = probe.length() == 0 ? probe.signal().width() : probe.length();
    this.coding = whole ? codings.get(places[0]) : new Waveform.Coding(Port.Type.BITS, width);
  }

  String text(int[] row) {
    if (places.length == 1 && probe.length() == 0) {
      return texts.get(row[places[0]]);
    }
    StringBuilder bits = new StringBuilder();
    for (int part = 0; part < places.length; part++) {
      String text = texts.get(row[places[part]]);
      bits.append(
          text.isEmpty()
              ? "x".repeat(widths[part])
              : text.equals("*") ? "-".repeat(widths[part]) : text);
    }
    return bits.substring(probe.from(), probe.from() + coding.width());
  }

  /** Whether some of the value is unknown. */
  boolean isUnknown(String text) {
    return text.isEmpty() || (coding.type() != Port.Type.SYMBOLS && text.indexOf('x') >= 0);
  }

  /** Whether it is a bus that nothing drives, as a testbench leaves data that is not valid. */
  boolean isIdleBus(String text) {
    return coding.type() == Port.Type.BITS && coding.width() >= NARROWEST_BUS && text.matches("x+");
  }

  /** The value as trace text has it, with what is unknown left free. */
  String written(String text) {
    return text.isEmpty() ? "*" : isUnknown(text) ? text.replace('x', '-') : text;
  }

  /** A control signal's level: 0, 1 or {@link #UNKNOWN_LEVEL}. */
  int level(int[] row) {
    int value = row[places[0]];
    if (places.length == 1 && value < levels.length && levels[value] != UNREAD) {
      return levels[value];
    }
    if (value >= levels.length) {
      int known = levels.length;
      levels = Arrays.copyOf(levels, 2 * value + 1);
      Arrays.fill(levels, known, levels.length, UNREAD);
    }
    String text = text(row);
    boolean open = isUnknown(text) || Port.isAny(text);
    if (!open && !text.matches("0*[01]")) {
      throw new BadInputException(
          probe.signal().where(),
          quote(probe.name()) + " takes the value " + quote(text),
          "a clock, reset or enable must be 0 or 1");
    }
    levels[value] = open ? UNKNOWN_LEVEL : text.endsWith("1") ? 1 : 0;
    return levels[value];
  }
}
