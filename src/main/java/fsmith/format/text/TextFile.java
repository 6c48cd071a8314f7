package fsmith.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file or a pipe being read as text: UTF-8, or UTF-16 where a byte-order mark says so. Gzip is
 * unpacked, and FST is converted to VCD.
 */
public final class TextFile implements AutoCloseable {
  /** What the decoder puts in place of bytes that are not UTF-8. */
  public static final char UNDECODABLE = 0xFFFD;

  static final String GZIP = "\037\213";

  /** The characters from which a format is told, and the size of the buffers. */
  private static final int PREVIEW = 1 << 16;

  /** The bytes in which a binary format is looked for. A zip archive names its parts in them. */
  private static final int HEAD = 4096;

  private static final String STANDARD_INPUT = "-";

  private final String name;

  /** A file of so many bytes is read on another core, so many bytes ahead. */
  private static final long LARGE = 1 << 27;

  private static final int AHEAD = 1 << 19;

  private final IOSupplier<InputStream> source;
  private final @Nullable Spool spool;
  private final BufferedReader reader;
  private final Charset charset;
  private int line;

  /** Opens a file, gives it to a reader and closes it. The path {@code -} is standard input. */
  public static <T> T read(Path path, IOFunction<TextFile, T> reader) {
    try (TextFile file = open(path)) {
      return reader.apply(file);
    } catch (IOException failure) {
      throw unreadable(path, failure);
    }
  }

  public static TextFile open(Path path) throws IOException {
    String name = path.toString();
    if (!isStream(path)) {
      if (Files.isDirectory(path)) {
        throw ForeignFormat.refusal(name, "")
            .orElse(new BadInputException(Position.of(name), "it is a folder", "name its files"));
      }
      IOSupplier<InputStream> bytes = () -> Files.newInputStream(path);
      String head = head(bytes);
      IOSupplier<InputStream> text =
          FstStream.isFst(head) ? () -> FstStream.open(path) : unzipped(bytes, head);
      return new TextFile(name, Files.size(path) < LARGE ? text : () -> readAhead(text), null);
    }
    boolean standard = name.equals(STANDARD_INPUT);
    Spool spool =
        new Spool(standard ? CloseShieldInputStream.wrap(System.in) : Files.newInputStream(path));
    try {
      return new TextFile(
          standard ? "stdin" : name, unzipped(spool::open, head(spool::open)), spool);
    } catch (IOException failure) {
      spool.close();
      throw failure;
    }
  }

  /** Whether a path is standard input, a pipe or a device, which can be opened only once. */
  public static boolean isStream(Path path) {
    return path.toString().equals(STANDARD_INPUT)
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** The first bytes, each as one character. */
  private static InputStream readAhead(IOSupplier<InputStream> bytes) throws IOException {
    return ReadAheadInputStream.builder().setInputStream(bytes.get()).setBufferSize(AHEAD).get();
  }

  private static String head(IOSupplier<InputStream> source) throws IOException {
    try (InputStream bytes = source.get()) {
      return new String(bytes.readNBytes(HEAD), ISO_8859_1);
    }
  }

  private static IOSupplier<InputStream> unzipped(IOSupplier<InputStream> bytes, String head) {
    return head.startsWith(GZIP) ? () -> new GZIPInputStream(bytes.get(), PREVIEW) : bytes;
  }

  public static TextFile of(String name, String text) throws IOException {
    return new TextFile(name, () -> new ByteArrayInputStream(text.getBytes(UTF_8)), null);
  }

  /** The same file from its start, for as long as this one is open. */
  public TextFile reopen() throws IOException {
    return new TextFile(name, source, null);
  }

  private TextFile(String name, IOSupplier<InputStream> source, @Nullable Spool spool)
      throws IOException {
    this.source = source;
    this.spool = spool;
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

  /** Refuses a text in which some bytes could not be decoded. The message calls it {@code what}. */
  public static void requireUtf8(String text, String what, Position where) {
    if (text.indexOf(UNDECODABLE) >= 0) {
      throw new BadInputException(where, what + " is not UTF-8 text", "save the file as UTF-8");
    }
  }

  /** The start of the text, which is left to be read. */
  public String preview() throws IOException {
    char[] start = new char[PREVIEW];
    reader.mark(PREVIEW);
    int length = IOUtils.read(reader, start);
    reader.reset();
    String preview = new String(start, 0, length);
    if (preview.indexOf(0) >= 0) {
      throw foreignFormat()
          .orElse(
              new BadInputException(
                  new Position(name, 1, 1), "this is not a text file", "save it as UTF-8 text"));
    }
    return preview;
  }

  /** The refusal, if this seems to be in a well-known format that is not read. */
  public Optional<BadInputException> foreignFormat() throws IOException {
    return ForeignFormat.refusal(name, head(source));
  }

  /** Whether the file is stored as gzip or FST, and not as the text that is read. */
  public static boolean isPacked(Path path) throws IOException {
    String head = head(() -> Files.newInputStream(path));
    return head.startsWith(GZIP) || FstStream.isFst(head);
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
    try (spool) {
      reader.close();
    }
  }
}
