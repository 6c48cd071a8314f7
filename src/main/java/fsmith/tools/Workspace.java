package fsmith.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import fsmith.model.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder in which tools run: without a shell, under a time limit, and leaving no
 * process or file behind, even when fsmith is interrupted.
 */
final class Workspace implements AutoCloseable {
  /** A tool's exit status, and all that it printed. */
  record Result(int status, String output) {
    /** The first line that tells of an error. */
    String complaint() {
      return output
          .lines()
          .filter(line -> line.contains("ERROR"))
          .findFirst()
          .orElse("exit status " + status);
    }
  }

  /** For each tool. Longer suits larger designs, and waits longer for one that hangs. */
  static final Duration LIMIT = Duration.ofMinutes(10);

  private final Duration limit;
  private final Instant deadline;

  private final Path folder = io(() -> Files.createTempDirectory("fsmith-"));
  private final ShutdownHook onShutdown;
  private volatile boolean aborted;
  private volatile @Nullable Process running;

  Workspace() {
    this(LIMIT);
  }

  /** Each tool gets so much time. */
  Workspace(Duration limit) {
    this(limit, Instant.MAX);
  }

  /** No tool runs past a deadline. With {@link Instant#MAX}, each gets the usual time. */
  Workspace(Instant deadline) {
    this(LIMIT, deadline);
  }

  private Workspace(Duration limit, Instant deadline) {
    this.limit = limit;
    this.deadline = deadline;
    onShutdown = new ShutdownHook(this::abort);
  }

  /** Does something with files, and reports a failure as a fault of the temporary folder. */
  static <T> T io(IOSupplier<T> action) {
    try {
      return action.get();
    } catch (IOException failure) {
      throw new UnavailableException(
          "cannot run a tool: " + failure.getMessage(), "make room in the temporary folder");
    }
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  void write(String name, byte[] bytes) {
    io(() -> Files.write(file(name), bytes));
  }

  /** Writes a byte for each character, as {@link #read} reads them, so any encoding is kept. */
  void write(String name, String text) {
    write(name, text.getBytes(ISO_8859_1));
  }

  String read(String name) {
    return io(() -> Files.readString(file(name), ISO_8859_1));
  }

  /**
   * Runs a program that comes in the named Debian package.
   *
   * @param words the program and its first arguments, separated by blanks; never a user's text
   * @param arguments further ones, each passed as it is
   */
  Result run(String debianPackage, String words, String... arguments) {
    List<String> command = new ArrayList<>(List.of(words.split(" ")));
    command.addAll(List.of(arguments));
    return io(() -> execute(debianPackage, command.toArray(String[]::new)));
  }

  /** Starts a program that answers lines. The caller closes it. */
  Dialogue converse(String who, Duration patience, String... command) {
    return new Dialogue(
        who, new ProcessBuilder(command).directory(folder.toFile()), patience, deadline);
  }

  private Result execute(String debianPackage, String[] command) throws IOException {
    Path log = file("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // An enclosing make would otherwise pass on its flags and its closed job server.
    builder.environment().keySet().removeAll(List.of("MAKEFLAGS", "MFLAGS", "MAKELEVEL"));
    // Yosys keeps files for ABC there, and would leave them behind if it were stopped.
    builder.environment().put("TMPDIR", folder.toString());
    Process process;
    try {
      process = start(builder.redirectErrorStream(true).redirectOutput(log.toFile()));
    } catch (IOException missing) {
      throw new UnavailableException(
          "cannot run " + command[0],
          "install it, as with 'sudo apt install " + debianPackage + "'");
    }
    process.getOutputStream().close();
    try {
      boolean usual = deadline.equals(Instant.MAX);
      Duration left = usual ? limit : Duration.between(Instant.now(), deadline).plusMillis(1);
      if (!process.waitFor(left.toMillis(), TimeUnit.MILLISECONDS)) {
        throw usual
            ? new UnavailableException(
                command[0] + " did not finish in " + Math.max(0, limit.toSeconds()) + " s",
                "run it yourself on the generated files")
            : new UnavailableException(
                command[0] + " did not finish within the time limit", "raise --time-limit");
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      aborted = true;
    }
    if (aborted) {
      throw new UnavailableException(command[0] + " was interrupted", "run it again");
    }
    return new Result(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
  }

  /** The lock keeps an interruption from missing a process that is just starting. */
  private synchronized Process start(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    running = process;
    return process;
  }

  private synchronized void abort() {
    aborted = true;
    clear();
  }

  private void clear() {
    Process process = running;
    if (process != null && process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
    FileUtils.deleteQuietly(folder.toFile());
  }

  @Override
  public void close() {
    clear();
    onShutdown.close();
  }
}
