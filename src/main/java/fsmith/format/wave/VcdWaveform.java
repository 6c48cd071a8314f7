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
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A value change dump, streamed. Changes of the signals that are not wanted cost one table look-up,
 * and nothing is allocated for a value that was seen before.
 */
final class VcdWaveform implements Waveform {
  /** A time of at most so many digits fits an unsigned long, and is negative if it fits no long. */
  private static final int MOST_DIGITS = 19;

  private static final int ALPHABET = '~' - ' ';

  // What stands in the table of places for a channel that is not played.
  private static final int UNWANTED = -1;
  private static final int UNDECLARED = -2;
  private static final int WINDOW = -3;

  private final TextFile file;
  private final List<Signal> signals;
  private VcdTokenizer tokens;
  private boolean played;
  private final VcdHeader header;

  // Each channel's number plus one, by its code: directly for the codes of up to three characters
  // that nearly all tools give, and in a map for the rest.
  private final int[] shortCodes = new int[(ALPHABET + 1) * (ALPHABET + 1) * (ALPHABET + 1)];
  private final Map<CharBuffer, Integer> longCodes = new HashMap<>();

  VcdWaveform(TextFile file) throws IOException {
    tokens = new VcdTokenizer(file);
    header = new VcdHeader(tokens);
    this.file = file;
    signals = Signal.joined(header.signals.stream().distinct().toList());
    for (int channel = 0; channel < header.channels.size(); channel++) {
      char[] code = header.channels.get(channel).code().toCharArray();
      int index = index(code, 0, code.length);
      if (index < 0) {
        longCodes.put(CharBuffer.wrap(code), channel + 1);
      } else {
        shortCodes[index] = channel + 1;
      }
    }
  }

  /** A short code's place in the table, or -1. */
  private static int index(char[] text, int from, int to) {
    int index = to - from > 3 ? -1 : 0;
    for (int at = to - 1; at >= from && index >= 0; at--) {
      index = text[at] > '~' ? -1 : (ALPHABET + 1) * index + text[at] - ' ';
    }
    return index;
  }

  /** The number plus one of the channel whose code is the current word from a place on, or 0. */
  private int channel(int from) {
    int index = index(tokens.text, from, tokens.end);
    return index >= 0
        ? shortCodes[index]
        : longCodes.getOrDefault(CharBuffer.wrap(tokens.text, from, tokens.end - from), 0);
  }

  @Override
  public Style style() {
    return marker("_WINDOW") < 0 || marker("_TRIGGER") < 0 ? Style.CAPTURE : Style.SAMPLES;
  }

  /** The channel of a signal that Vivado adds to the probes of its logic analyser, or -1. */
  private int marker(String name) {
    return signals.stream()
        .filter(signal -> signal.path().endsWith(name) && signal.name().equals(name))
        .mapToInt(Signal::channel)
        .findFirst()
        .orElse(-1);
  }

  @Override
  public boolean isRecorded() {
    return true;
  }

  @Override
  public List<Signal> signals() {
    return signals;
  }

  @Override
  public Prepared prepare(Roles roles, Sampling sampling) {
    if (sampling.period().equals(Sampling.EACH_ROW) && style() == Style.CAPTURE) {
      throw Durations.unusable(sampling.period());
    }
    List<Coding> codings = new ArrayList<>();
    for (int number : roles.channels()) {
      VcdHeader.Channel channel = header.channels.get(number);
      String type = channel.type();
      if (type.contains("real") || type.equals("event") || channel.width() > Port.WIDEST) {
        throw new BadInputException(
            channel.first().where(),
            quote(channel.first().path()) + " is a " + type + " of " + channel.width() + " bits",
            "choose signals of up to " + Port.WIDEST + " bits, or strings");
      }
      codings.add(
          new Coding(channel.width() == 0 ? Port.Type.SYMBOLS : Port.Type.BITS, channel.width()));
    }
    double period = Durations.wholePeriod(sampling.period(), (double) header.timescale);
    return new Prepared(codings, period, Set.of());
  }

  @Override
  public void play(List<Integer> channels, Sink sink) throws IOException {
    if (!played) {
      played = true;
      playChanges(channels, sink);
      return;
    }
    try (TextFile again = file.reopen()) {
      tokens = new VcdTokenizer(again);
      new VcdHeader(tokens);
      playChanges(channels, sink);
    }
  }

  private void playChanges(List<Integer> channels, Sink sink) throws IOException {
    VcdTokenizer tokens = this.tokens;
    int[] places = new int[header.channels.size() + 1];
    Arrays.fill(places, UNWANTED);
    places[0] = UNDECLARED;
    if (style() == Style.SAMPLES) {
      IntStream.of(marker("_WINDOW"), marker("_GAP"))
          .filter(channel -> channel >= 0)
          .forEach(channel -> places[channel + 1] = WINDOW);
    }
    Values[] values = new Values[channels.size()];
    for (int place = 0; place < values.length; place++) {
      places[channels.get(place) + 1] = place;
      values[place] = new Values(header.channels.get(channels.get(place)), sink);
    }
    char[] text = tokens.text;

    // Values before the first timestamp, as SystemC writes them, are those of time 0.
    long time = 0;
    boolean started = false;
    int line = tokens.line;
    while (tokens.next()) {
      char first = text[tokens.start];
      if (first == '#') {
        long next = time(time);
        if (next > time && started && !sink.moment(time, line)) {
          return;
        }
        line = next > time || !started ? tokens.line : line;
        started = true;
        time = next;
      } else if (first == '$') {
        command(sink);
      } else {
        started = true;
        int kind = first | ' ';
        boolean scalar = kind != 'b' && kind != 's' && kind != 'r';
        int length = scalar ? 1 : tokens.end - tokens.start - 1;
        boolean apart = !scalar || tokens.end - tokens.start == 1;
        if (apart && !tokens.next()) {
          throw VcdHeader.truncated(tokens, "in the middle of a value change");
        }
        int place = places[channel(tokens.start + (apart ? 0 : 1))];
        if (place >= 0) {
          int from = (apart ? tokens.previous : tokens.start) + (scalar ? 0 : 1);
          sink.set(place, values[place].intern(text, from, length));
        } else if (place == UNDECLARED) {
          throw malformed("changes a signal that is not declared");
        } else if (place == WINDOW) {
          sink.gap();
        }
      }
    }
    sink.moment(time, line);
  }

  private long time(long before) {
    long time = 0;
    int index = tokens.start + 1;
    char[] text = tokens.text;
    for (int end = Math.min(tokens.end, index + MOST_DIGITS); index < end; index++) {
      char digit = (char) (text[index] - '0');
      if (digit > 9) {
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

  private void command(Sink sink) throws IOException {
    String keyword = tokens.word().toLowerCase(Locale.ROOT);
    if (keyword.equals("$dumpoff")) {
      sink.gap();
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

  /** One channel's values as they are written, each with the number that the sink gave it. */
  private final class Values {
    private final VcdHeader.Channel channel;
    private final Sink sink;
    private final Map<CharBuffer, Integer> known = new HashMap<>();
    private final int[] scalars = new int[128];

    Values(VcdHeader.Channel channel, Sink sink) {
      this.channel = channel;
      this.sink = sink;
      Arrays.fill(scalars, -1);
    }

    int intern(char[] value, int from, int length) {
      boolean scalar = length == 1 && value[from] < scalars.length;
      if (scalar && scalars[value[from]] >= 0) {
        return scalars[value[from]];
      }
      Integer number = known.get(CharBuffer.wrap(value, from, length));
      if (number == null) {
        String text = new String(value, from, length);
        number = sink.intern(channel.width() == 0 ? text : bits(text));
        known.put(CharBuffer.wrap(text.toCharArray()), number);
      }
      if (scalar) {
        scalars[value[from]] = number;
      }
      return number;
    }

    /** Nine-valued logic as 0, 1 and x, and a short vector extended to the left. */
    private String bits(String text) {
      boolean plain = !text.isEmpty() && text.length() <= channel.width();
      for (int index = 0; plain && index < text.length(); index++) {
        plain = (text.charAt(index) | 1) == '1';
      }
      if (plain) {
        return "0".repeat(channel.width() - text.length()) + text;
      }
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
