package fsmith;

import fsmith.format.Sources;
import fsmith.model.BadInputException;
import fsmith.model.Sampling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * How to learn.
 *
 * @param timeLimit a cap on inference, reading included
 * @param prove whether to spend all that time, if need be, on proving the machine minimal
 * @param moore whether traces give a Moore machine instead of a Mealy machine
 */
public record Settings(
    Method method,
    Duration timeLimit,
    boolean prove,
    boolean moore,
    Sampling sampling,
    Listener listener) {
  public static final Settings DEFAULT =
      new Settings(
          Method.AUTO, Duration.ofSeconds(10), false, false, Sampling.BY_NAMES, Listener.SILENT);

  public Settings withMethod(Method other) {
    return new Settings(other, timeLimit, prove, moore, sampling, listener);
  }

  public Settings withTimeLimit(Duration other) {
    return new Settings(method, other, prove, moore, sampling, listener);
  }

  public Settings withProve(boolean other) {
    return new Settings(method, timeLimit, other, moore, sampling, listener);
  }

  public Settings withMoore(boolean other) {
    return new Settings(method, timeLimit, prove, other, sampling, listener);
  }

  public Settings withSampling(Sampling other) {
    return new Settings(method, timeLimit, prove, moore, other, listener);
  }

  /** Reads files as these settings say. */
  Sources read(List<Path> files) {
    return Sources.read(files, sampling, listener::warn);
  }

  /** Reads files that must all be examples, and tells the listener how they were sampled. */
  Sources readExamples(List<Path> files) {
    Sources sources = read(files);
    if (!sources.models().isEmpty()) {
      throw new BadInputException("there is a model among the examples", "give only examples here");
    }
    sources.remarks().forEach(listener::note);
    return sources;
  }

  public Settings withListener(Listener other) {
    return new Settings(method, timeLimit, prove, moore, sampling, other);
  }
}
