package fsmith.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a circuit is to do: examples and machines in files, lists of words, or else patterns.
 *
 * @param accepted files with a word to accept on each line
 * @param rejected the same, to reject
 * @param patterns each such as {@code 1011}, {@code flag=01{6}0} or {@code a^n b^n}
 * @param alphabet the input of words and patterns, as in {@code a,b,c} or {@code data[8]}
 */
public record Specification(
    List<Path> files,
    List<Path> accepted,
    List<Path> rejected,
    List<String> patterns,
    Optional<String> alphabet) {
  public Specification {
    files = List.copyOf(files);
    accepted = List.copyOf(accepted);
    rejected = List.copyOf(rejected);
    patterns = List.copyOf(patterns);
  }

  public static Specification of(List<Path> files) {
    return new Specification(files, List.of(), List.of(), List.of(), Optional.empty());
  }

  public static Specification ofPatterns(String... patterns) {
    return new Specification(List.of(), List.of(), List.of(), List.of(patterns), Optional.empty());
  }

  public Specification withAlphabet(String declaration) {
    return new Specification(files, accepted, rejected, patterns, Optional.of(declaration));
  }

  /** Every file that is read. */
  public List<Path> paths() {
    return Stream.of(files, accepted, rejected).flatMap(List::stream).toList();
  }
}
