package fsmith;

import fsmith.format.Sources;
import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Sampling;
import fsmith.model.Unseen;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * How to learn.
 *
 * @param timeLimit a cap on inference, reading included
 * @param prove whether to spend all that time, if need be, on proving the machine minimal
 * @param moore whether traces give a Moore machine instead of a Mealy machine
 * @param noise whether observations may be overruled, where that shortens the description
 */
public record Settings(
    Method method,
    Duration timeLimit,
    boolean prove,
    boolean moore,
    boolean noise,
    Unseen unseen,
    Sampling sampling,
    Listener listener) {
  public static final Settings DEFAULT =
      new Settings(
          Method.AUTO,
          Duration.ofSeconds(10),
          false,
          false,
          false,
          Unseen.PREDICT,
          Sampling.BY_NAMES,
          Listener.SILENT);

  public Settings withMethod(Method other) {
    return new Settings(other, timeLimit, prove, moore, noise, unseen, sampling, listener);
  }

  public Settings withTimeLimit(Duration other) {
    return new Settings(method, other, prove, moore, noise, unseen, sampling, listener);
  }

  public Settings withProve(boolean other) {
    return new Settings(method, timeLimit, other, moore, noise, unseen, sampling, listener);
  }

  public Settings withMoore(boolean other) {
    return new Settings(method, timeLimit, prove, other, noise, unseen, sampling, listener);
  }

  public Settings withNoise(boolean other) {
    return new Settings(method, timeLimit, prove, moore, other, unseen, sampling, listener);
  }

  public Settings withUnseen(Unseen other) {
    return new Settings(method, timeLimit, prove, moore, noise, other, sampling, listener);
  }

  public Settings withSampling(Sampling other) {
    return new Settings(method, timeLimit, prove, moore, noise, unseen, other, listener);
  }

  /** Reads files as these settings say. */
  Sources read(List<Path> files) {
    return Sources.read(files, sampling, listener::warn);
  }

  /** The examples as those of a Moore machine, if one is asked for. */
  Examples timed(Examples given) {
    return moore && given.kind() == Kind.MEALY
        ? new Examples(Kind.MOORE, given.ports(), given.traces())
        : given;
  }

  /** These settings for a method that knows only traces from reset. */
  Settings fromReset() {
    return sampling.start() == Sampling.Start.AUTO
        ? withSampling(sampling.withStart(Sampling.Start.RESET))
        : this;
  }

  /** Reads files that must all be examples, and tells the listener how they were sampled. */
  Sources readExamples(List<Path> files) {
    return readExamples(files, false);
  }

  Sources readExamples(List<Path> files, boolean besideModel) {
    Sources sources = read(files);
    if (!sources.models().isEmpty()) {
      throw new BadInputException("there is a model among the examples", "give only examples here");
    }
    sources.remarks(besideModel).forEach(listener::note);
    return sources;
  }

  public Settings withListener(Listener other) {
    return new Settings(method, timeLimit, prove, moore, noise, unseen, sampling, other);
  }
}
