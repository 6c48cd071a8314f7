package fsmith.format.wave;

import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.IOException;

/** The blank-separated words of a file of any size, read in place in one buffer. */
final class Tokens {
  private static final int LONGEST = 1 << 20;

  /** The current word is {@code text[start]} up to {@code text[end]}. */
  final char[] text = new char[2 * LONGEST];

  int start;
  int end;
  int line = 1;

  private final TextFile file;
  private int limit;
  private boolean ended;

  Tokens(TextFile file) {
    this.file = file;
  }

  /** Moves to the next word, if there is one. */
  boolean next() throws IOException {
    char[] text = this.text;
    int from = end;
    while (true) {
      while (from < limit && text[from] <= ' ') {
        line += text[from++] == '\n' ? 1 : 0;
      }
      int to = from;
      while (to < limit && text[to] > ' ') {
        to++;
      }
      if (to < limit || ended) {
        start = from;
        end = to;
        return to > from;
      }
      refill(from);
      from = 0;
    }
  }

  private void refill(int from) throws IOException {
    if (limit - from >= LONGEST) {
      throw new BadInputException(
          where(),
          "a word is longer than " + LONGEST + " characters",
          "check that this is a VCD file");
    }
    System.arraycopy(text, from, text, 0, limit - from);
    limit -= from;
    int count = file.reader().read(text, limit, 1 << 16);
    ended = count < 0;
    limit += Math.max(0, count);
  }

  /** Whether the file ends with this word, and not even a line end follows it. */
  boolean isLast() {
    return ended && end == limit;
  }

  String word() {
    return new String(text, start, end - start);
  }

  Position where() {
    return new Position(file.name(), line, 0);
  }
}
