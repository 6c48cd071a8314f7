package fsmith.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file being read as text: UTF-8, or UTF-16 where a byte-order mark says so. */
final class TextFile implements AutoCloseable {
  private static final int PREVIEW = 1 << 16;

  private final String name;
  private final BufferedReader reader;
  private final Charset charset;
  private int line;

  TextFile(Path path) throws IOException {
    this(path.toString(), Files.newInputStream(path));
  }

  TextFile(String name, InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    this.charset =
        Charset.forName(Objects.requireNonNullElse(marked.getBOMCharsetName(), UTF_8.name()));
    this.name = name;
    this.reader = new BufferedReader(new InputStreamReader(marked, charset), PREVIEW);
  }

  static BadInputException unreadable(Path file, IOException failure) {
    return new BadInputException(
        Position.of(file),
        "cannot read it: " + reason(failure),
        "check the file's name and permissions");
  }

  /** Why a file could not be read or written, in the user's words. */
  static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, "a file is in the way");
  }

  /** The start of the text, which is left to be read. */
  String preview() throws IOException {
    char[] start = new char[PREVIEW];
    reader.mark(PREVIEW);
    int length = Math.max(0, reader.read(start));
    reader.reset();
    String preview = new String(start, 0, length);
    if (preview.indexOf(0) >= 0) {
      throw new BadInputException(
          new Position(name, 1, 1), "this is not a text file", "save it as UTF-8 text");
    }
    return preview;
  }

  @Nullable String nextLine() throws IOException {
    line++;
    return reader.readLine();
  }

  BufferedReader reader() {
    return reader;
  }

  Charset charset() {
    return charset;
  }

  String name() {
    return name;
  }

  int line() {
    return line;
  }

  /** The place of a character, counted from 0, in the line last read. */
  Position at(int index) {
    return new Position(name, line, index + 1);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
