package fsmith.support;

import fsmith.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What a command printed, and its exit status. */
public record Run(int status, String out, String err) {
  /** Runs fsmith's command line in this JVM. */
  public static Run fsmith(Object... arguments) {
    return typing("", arguments);
  }

  /** Runs fsmith's command line in this JVM, with a text as its standard input. */
  public static Run typing(String input, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new StringReader(input), new PrintWriter(out), new PrintWriter(err), words(arguments));
    return new Run(status, out.toString(), err.toString());
  }

  /** Runs a program, with all that it prints in {@code out}. A missing program fails the test. */
  public static Run program(Path folder, Object... command) {
    try {
      Process process =
          new ProcessBuilder(words(command))
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return new Run(process.waitFor(), out, "");
    } catch (IOException | InterruptedException failure) {
      throw new AssertionError("cannot run " + command[0], failure);
    }
  }

  private static String[] words(Object... arguments) {
    return Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
  }

  /** Writes a file, and returns it. */
  public static Path file(Path folder, String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
