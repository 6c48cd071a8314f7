package fsmith.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files whole or not at all: each goes to disk beside its place, and is then renamed. */
public final class WholeFiles {
  private WholeFiles() {}

  /** Writes the texts, and replaces no file until all of them are on disk. */
  public static void write(Map<Path, String> texts) {
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    texts.forEach((file, text) -> contents.put(file, text.getBytes(UTF_8)));
    store(contents);
  }

  /** Adds lines to a file, which keeps its bytes and its encoding. */
  public static void append(Path file, String lines) {
    try (TextFile text = TextFile.open(file)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Files.copy(file, bytes);
      String old = bytes.toString(text.charset());
      String added = old.isEmpty() || old.endsWith("\n") ? lines : "\n" + lines;
      bytes.write(
          (old.contains("\r\n") ? added.replace("\n", "\r\n") : added).getBytes(text.charset()));
      store(Map.of(file, bytes.toByteArray()));
    } catch (IOException failure) {
      throw TextFile.unreadable(file, failure);
    }
  }

  private static void store(Map<Path, byte[]> contents) {
    Map<Path, Path> staged = new LinkedHashMap<>();
    Path current = Path.of("");
    try {
      for (Map.Entry<Path, byte[]> content : contents.entrySet()) {
        current = content.getKey();
        stage(current, content.getValue(), staged);
      }
      for (Map.Entry<Path, Path> file : staged.entrySet()) {
        current = file.getValue();
        Files.move(file.getKey(), current, ATOMIC_MOVE);
      }
    } catch (IOException failure) {
      staged.keySet().forEach(draft -> draft.toFile().delete());
      throw unwritable(current, failure);
    }
  }

  static BadInputException unwritable(Path file, IOException failure) {
    return new BadInputException(
        Position.of(file),
        "cannot write it: " + TextFile.reason(failure),
        "choose another place, or make room there");
  }

  static void createFolder(Path file) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  /** The text that writing a file would replace, if any. */
  public static Optional<String> existing(Path file) {
    try {
      return Files.isRegularFile(file)
          ? Optional.of(new String(Files.readAllBytes(file), UTF_8))
          : Optional.empty();
    } catch (IOException failure) {
      throw TextFile.unreadable(file, failure);
    }
  }

  private static void stage(Path file, byte[] bytes, Map<Path, Path> staged) throws IOException {
    boolean exists = Files.exists(file);
    // A symbolic link stays a link, and its target is what changes.
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    if (exists && !Files.isRegularFile(target)) {
      throw new FileSystemException(file.toString(), null, "it is not an ordinary file");
    }
    createFolder(target);
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling(".fsmith-" + unique + ".tmp");
    staged.put(draft, target);
    draft.toFile().deleteOnExit();
    Files.write(draft, bytes, CREATE_NEW);
    try (FileChannel channel = FileChannel.open(draft, WRITE)) {
      channel.force(true);
    }
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (exists && old != null) {
      Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
    }
  }
}
