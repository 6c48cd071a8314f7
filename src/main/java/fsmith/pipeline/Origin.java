package fsmith.pipeline;

import fsmith.Inference;
import fsmith.Summary;
import fsmith.model.Confidence;
import fsmith.model.Specification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a model came from, for the header of its module. It names no folder and no date. */
public final class Origin {
  /** More names would bury the rest of the header. */
  private static final int MOST_NAMED = 6;

  private static final int LONGEST_QUOTED = 1_000;
  private static final Pattern LINE = Pattern.compile("\\S.{0,94}(?=\\s|$)|\\S{1,95}");

  private Origin() {}

  /** Its patterns, or the names of its files. */
  static List<String> sources(Specification given) {
    return Stream.concat(
            given.patterns().stream()
                .map(pattern ->
                    "the pattern '"
                        + (pattern.length() > LONGEST_QUOTED
                            ? pattern.substring(0, LONGEST_QUOTED) + "..."
                            : pattern)
                        + "'"),
            given.paths().stream().map(Origin::name).sorted().distinct())
        .toList();
  }

  private static String name(Path file) {
    boolean piped = file.toString().equals("-") || file.startsWith("/dev");
    return piped ? "a pipe" : String.valueOf(file.getFileName());
  }

  /** A sentence on its patterns, files or examples, if any is known. */
  public static Optional<String> source(Inference inference) {
    List<String> all = inference.provenance().sources();
    String sources =
        String.join(", ", all.subList(0, Math.min(MOST_NAMED, all.size())))
            + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "");
    if (inference.confidence().isPresent() && !inference.examples().traces().isEmpty()) {
      String size = Summary.size(inference.examples());
      return Optional.of(
          "The model was learned from " + size + (all.isEmpty() ? "" : " in " + sources) + ".");
    }
    return Optional.of("The model comes from " + sources + ".").filter(_ -> !all.isEmpty());
  }

  public static List<String> lines(Inference inference) {
    List<String> sentences = new ArrayList<>(source(inference).stream().toList());
    inference
        .confidence()
        .filter(Confidence::isLow)
        .ifPresent(low -> sentences.add("Its confidence is low: " + low.reason() + "."));
    return sentences.stream()
        .flatMap(sentence -> LINE.matcher(sentence).results().map(MatchResult::group))
        .toList();
  }
}
