package fsmith.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file being read as text: UTF-8, or UTF-16 where a byte-order mark says so. */
public final class TextFile implements AutoCloseable {
  private static final int PREVIEW = 1 << 16;

  private final String name;
  private final IOSupplier<InputStream> source;
  private final BufferedReader reader;
  private final Charset charset;
  private int line;

  /** Opens a file, through gzip if its name ends in {@code .gz}. */
  public static TextFile open(Path path) throws IOException {
    boolean zipped = path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    if (Files.isRegularFile(path) || Files.notExists(path)) {
      return new TextFile(path.toString(), () -> unzipped(Files.newInputStream(path), zipped));
    }
    // A pipe can be read only once.
    byte[] bytes = Files.readAllBytes(path);
    return new TextFile(path.toString(), () -> unzipped(new ByteArrayInputStream(bytes), zipped));
  }

  private static InputStream unzipped(InputStream bytes, boolean zipped) throws IOException {
    return zipped ? new GZIPInputStream(bytes, PREVIEW) : bytes;
  }

  public static TextFile of(String name, String text) throws IOException {
    return new TextFile(name, () -> new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /** The same file from its start. */
  public TextFile reopen() throws IOException {
    return new TextFile(name, source);
  }

  private TextFile(String name, IOSupplier<InputStream> source) throws IOException {
    this.source = source;
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(source.get())
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    this.charset =
        Charset.forName(Objects.requireNonNullElse(marked.getBOMCharsetName(), UTF_8.name()));
    this.name = name;
    this.reader = new BufferedReader(new InputStreamReader(marked, charset), PREVIEW);
  }

  public static BadInputException unreadable(Path file, IOException failure) {
    return new BadInputException(
        Position.of(file),
        "cannot read it: " + reason(failure),
        "check the file's name and permissions");
  }

  /** Why a file could not be read or written, in the user's words. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof EOFException) {
      return "it is truncated";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, "a file is in the way");
  }

  /** The start of the text, which is left to be read. */
  public String preview() throws IOException {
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

  public @Nullable String nextLine() throws IOException {
    line++;
    return reader.readLine();
  }

  public BufferedReader reader() {
    return reader;
  }

  public Charset charset() {
    return charset;
  }

  public String name() {
    return name;
  }

  public int line() {
    return line;
  }

  /** The place of a character, counted from 0, in the line last read. */
  public Position at(int index) {
    return new Position(name, line, index + 1);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
