package fsmith.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import fsmith.model.BadInputException;
import fsmith.model.Position;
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
    Map<Path, Path> staged = new LinkedHashMap<>();
    Path current = Path.of("");
    try {
      for (Map.Entry<Path, String> text : texts.entrySet()) {
        current = text.getKey();
        stage(current, text.getValue(), staged);
      }
      for (Map.Entry<Path, Path> file : staged.entrySet()) {
        current = file.getValue();
        Files.move(file.getKey(), current, ATOMIC_MOVE);
      }
    } catch (IOException failure) {
      staged.keySet().forEach(draft -> draft.toFile().delete());
      throw new BadInputException(
          Position.of(current),
          "cannot write it: " + TextFile.reason(failure),
          "choose another place, or make room there");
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

  private static void stage(Path file, String text, Map<Path, Path> staged) throws IOException {
    boolean exists = Files.exists(file);
    // A symbolic link stays a link, and its target is what changes.
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    if (exists && !Files.isRegularFile(target)) {
      throw new FileSystemException(file.toString(), null, "it is not an ordinary file");
    }
    Path folder = target.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling(".fsmith-" + unique + ".tmp");
    staged.put(draft, target);
    draft.toFile().deleteOnExit();
    Files.write(draft, text.getBytes(UTF_8), CREATE_NEW);
    try (FileChannel channel = FileChannel.open(draft, WRITE)) {
      channel.force(true);
    }
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (exists && old != null) {
      Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
    }
  }
}
