package fsmith;

import fsmith.model.Specification;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Where questions start, and when they stop.
 *
 * @param examples files of them, or none; an alphabet declares the input of a command
 * @param answers the file that they are added to, and that a later run resumes from. By default it
 *     is the first file of examples or one beside it, and without any {@link #ANSWERS}
 * @param budget the most resets and cycles that an oracle gets
 * @param mostQuestions the most runs that are added to the answers
 * @param timeLimit a cap on the whole, unless a teacher answers
 * @param answerLimit how long a command or a simulator may take for one answer
 * @param seed for the choice of questions and tests
 */
public record Inquiry(
    Specification examples,
    Optional<Path> answers,
    long budget,
    int mostQuestions,
    Duration timeLimit,
    Duration answerLimit,
    long seed) {
  public static final Path ANSWERS = Path.of("answers.trace");

  /** One that starts from some files of examples, or from none, and has only limits of time. */
  public static Inquiry of(Path... files) {
    return new Inquiry(
        Specification.of(List.of(files)),
        Optional.empty(),
        Long.MAX_VALUE,
        Integer.MAX_VALUE,
        Duration.ofSeconds(100),
        Duration.ofSeconds(30),
        0);
  }

  /** The name for answers that belong to another file. */
  public static Path answersBeside(Path file) {
    return Path.of(file + "." + ANSWERS);
  }

  public Inquiry withAlphabet(String declaration) {
    return new Inquiry(
        examples.withAlphabet(declaration),
        answers,
        budget,
        mostQuestions,
        timeLimit,
        answerLimit,
        seed);
  }

  public Inquiry withAnswers(Path file) {
    return new Inquiry(
        examples, Optional.of(file), budget, mostQuestions, timeLimit, answerLimit, seed);
  }

  public Inquiry withBudget(long lines) {
    return new Inquiry(examples, answers, lines, mostQuestions, timeLimit, answerLimit, seed);
  }

  public Inquiry withMostQuestions(int count) {
    return new Inquiry(examples, answers, budget, count, timeLimit, answerLimit, seed);
  }

  public Inquiry withTimeLimit(Duration limit) {
    return new Inquiry(examples, answers, budget, mostQuestions, limit, answerLimit, seed);
  }

  public Inquiry withAnswerLimit(Duration limit) {
    return new Inquiry(examples, answers, budget, mostQuestions, timeLimit, limit, seed);
  }

  public Inquiry withSeed(long other) {
    return new Inquiry(examples, answers, budget, mostQuestions, timeLimit, answerLimit, other);
  }
}
