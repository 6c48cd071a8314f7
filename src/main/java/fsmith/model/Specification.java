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
 * @param patternFiles files with a pattern on each line
 */
public record Specification(
    List<Path> files,
    List<Path> accepted,
    List<Path> rejected,
    List<String> patterns,
    Optional<String> alphabet,
    List<Path> patternFiles) {
  public Specification {
    files = List.copyOf(files);
    accepted = List.copyOf(accepted);
    rejected = List.copyOf(rejected);
    patterns = List.copyOf(patterns);
    patternFiles = List.copyOf(patternFiles);
  }

  /** One with no file of patterns. */
  public Specification(
      List<Path> files,
      List<Path> accepted,
      List<Path> rejected,
      List<String> patterns,
      Optional<String> alphabet) {
    this(files, accepted, rejected, patterns, alphabet, List.of());
  }

  public static Specification of(List<Path> files) {
    return new Specification(files, List.of(), List.of(), List.of(), Optional.empty());
  }

  public static Specification ofPatterns(String... patterns) {
    return new Specification(List.of(), List.of(), List.of(), List.of(patterns), Optional.empty());
  }

  public Specification withAlphabet(String declaration) {
    return new Specification(
        files, accepted, rejected, patterns, Optional.of(declaration), patternFiles);
  }

  public Specification withPatternFiles(List<Path> others) {
    return new Specification(files, accepted, rejected, patterns, alphabet, others);
  }

  public boolean hasPatterns() {
    return !patterns.isEmpty() || !patternFiles.isEmpty();
  }

  /** Every file that is read. */
  public List<Path> paths() {
    return Stream.of(files, accepted, rejected, patternFiles).flatMap(List::stream).toList();
  }
}
