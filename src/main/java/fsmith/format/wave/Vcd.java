package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Port;
import fsmith.model.Sampling;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A value change dump, streamed. Changes of the signals that are not wanted cost one table look-up,
 * and nothing is allocated for a value that was seen before.
 */
final class Vcd implements Waveform {
  private static final int UNWANTED = -1;
  private static final int UNDECLARED = -2;

  private final Tokens tokens;
  private final VcdHeader header;

  // An open-addressed table from a hash of each channel's code to its number plus one.
  private final int[] table;
  private final char[][] codes;

  Vcd(TextFile file) throws IOException {
    tokens = new Tokens(file);
    header = new VcdHeader(tokens);
    table = new int[Integer.highestOneBit(8 * header.channels.size() + 1)];
    codes = new char[header.channels.size()][];
    for (int channel = 0; channel < codes.length; channel++) {
      codes[channel] = header.channels.get(channel).code().toCharArray();
      table[slot(codes[channel], 0, codes[channel].length)] = channel + 1;
    }
  }

  /** The slot that has this code, or the empty one where it belongs. */
  private int slot(char[] text, int from, int to) {
    int hash = 0;
    for (int index = from; index < to; index++) {
      hash = 97 * hash + text[index];
    }
    for (int slot = (hash * 0x9E3779B9) >>> 7; ; slot++) {
      slot &= table.length - 1;
      if (table[slot] == 0 || matches(codes[table[slot] - 1], text, from, to)) {
        return slot;
      }
    }
  }

  private static boolean matches(char[] code, char[] text, int from, int to) {
    int same = 0;
    while (same < code.length && from + same < to && code[same] == text[from + same]) {
      same++;
    }
    return same == code.length && from + same == to;
  }

  @Override
  public Style style() {
    return Style.CAPTURE;
  }

  @Override
  public List<Signal> signals() {
    return Signal.joined(header.signals.stream().distinct().toList());
  }

  @Override
  public long timescale() {
    return header.timescale;
  }

  @Override
  public List<Coding> prepare(List<Integer> channels, Sampling sampling) {
    List<Coding> codings = new ArrayList<>();
    for (int number : channels) {
      VcdHeader.Channel channel = header.channels.get(number);
      if (channel.type().contains("real")
          || channel.type().equals("event")
          || channel.width() > Port.WIDEST) {
        throw new BadInputException(
            channel.first().where(),
            quote(channel.first().path())
                + " is a "
                + channel.type()
                + " of "
                + channel.width()
                + " bits",
            "choose signals of up to " + Port.WIDEST + " bits, or strings");
      }
      codings.add(
          new Coding(channel.width() == 0 ? Port.Type.SYMBOLS : Port.Type.BITS, channel.width()));
    }
    return codings;
  }

  @Override
  public void play(List<Integer> channels, Tap tap) throws IOException {
    int[] places = new int[codes.length + 1];
    Arrays.fill(places, UNWANTED);
    places[0] = UNDECLARED;
    List<Values> values = new ArrayList<>();
    for (int channel : channels) {
      places[channel + 1] = values.size();
      values.add(new Values(header.channels.get(channel), tap));
    }
    char[] text = tokens.text;
    char[] value = new char[Port.WIDEST + 1];
    long time = -1;
    int line = tokens.line;
    while (tokens.next()) {
      char first = text[tokens.start];
      if (first == '#') {
        long next = time(time);
        if (next > time && time >= 0 && !tap.moment(time, line)) {
          return;
        }
        line = next > time ? tokens.line : line;
        time = next;
      } else if (first == '$') {
        command(tap);
      } else {
        boolean scalar = "bBsSrR".indexOf(first) < 0;
        int length = scalar ? 1 : Math.min(value.length, tokens.end - tokens.start - 1);
        System.arraycopy(text, tokens.start + (scalar ? 0 : 1), value, 0, length);
        boolean apart = !scalar || tokens.end - tokens.start == 1;
        if (apart && !tokens.next()) {
          throw VcdHeader.truncated(tokens, "in the middle of a value change");
        }
        int place = places[table[slot(text, tokens.start + (apart ? 0 : 1), tokens.end)]];
        if (place >= 0) {
          tap.set(place, values.get(place).intern(value, length));
        } else if (place == UNDECLARED) {
          throw malformed("changes a signal that is not declared");
        }
      }
    }
    tap.moment(Math.max(0, time), line);
  }

  private long time(long before) {
    long time = 0;
    int index = tokens.start + 1;
    for (; index < tokens.end && time >= 0 && time < Long.MAX_VALUE / 10; index++) {
      int digit = tokens.text[index] - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      time = 10 * time + digit;
    }
    boolean whole = index == tokens.end || tokens.word().matches("#\\d{1,18}\\.0*");
    if (!whole || index == tokens.start + 1 || time < before) {
      throw malformed(whole && time < before ? "goes back in time" : "is not a timestamp");
    }
    return time;
  }

  private void command(Tap tap) throws IOException {
    String keyword = tokens.word().toLowerCase(Locale.ROOT);
    if (keyword.equals("$dumpoff")) {
      tap.gap();
    } else if (!keyword.startsWith("$dump") && !keyword.equals("$end")) {
      VcdHeader.section(tokens);
    }
  }

  private BadInputException malformed(String fault) {
    return tokens.isLast()
        ? VcdHeader.truncated(tokens, "in the middle of " + quote(tokens.word()))
        : new BadInputException(
            tokens.where(), quote(tokens.word()) + " " + fault, "dump the file again");
  }

  /** One channel's values as they are written, each with the number that the tap gave it. */
  private final class Values {
    private final VcdHeader.Channel channel;
    private final Tap tap;
    private final Map<CharBuffer, Integer> known = new HashMap<>();
    private final int[] scalars = new int[128];

    Values(VcdHeader.Channel channel, Tap tap) {
      this.channel = channel;
      this.tap = tap;
      Arrays.fill(scalars, -1);
    }

    int intern(char[] value, int length) {
      boolean scalar = length == 1 && value[0] < scalars.length;
      if (scalar && scalars[value[0]] >= 0) {
        return scalars[value[0]];
      }
      Integer number = known.get(CharBuffer.wrap(value, 0, length));
      if (number == null) {
        String text = new String(value, 0, length);
        number = tap.intern(channel.width() == 0 ? text : bits(text));
        known.put(CharBuffer.wrap(text.toCharArray()), number);
      }
      if (scalar) {
        scalars[value[0]] = number;
      }
      return number;
    }

    /** Nine-valued logic as 0, 1 and x, and a short vector extended to the left. */
    private String bits(String text) {
      if (!text.matches("(?i)[01xzuwlh-]+")
          || text.replaceFirst("^0+(?=.)", "").length() > channel.width()) {
        throw new BadInputException(
            tokens.where(),
            quote(text) + " is no value of " + channel.first(),
            "dump the file again");
      }
      String bits = text.replaceAll("[lL]", "0").replaceAll("[hH]", "1").replaceAll("[^01]", "x");
      String padded = (bits.startsWith("x") ? "x" : "0").repeat(channel.width()) + bits;
      return padded.substring(padded.length() - channel.width());
    }
  }
}
