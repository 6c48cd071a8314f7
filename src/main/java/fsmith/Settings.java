package fsmith;

import fsmith.model.Contents;
import fsmith.model.Hardware;
import fsmith.model.Sampling;
import fsmith.model.Training;
import fsmith.model.Unseen;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** How to learn. Start from {@link #DEFAULT}; each {@code with} method returns a changed copy. */
public final class Settings {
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

  private Method method;
  private Duration timeLimit;
  private boolean prove;
  private boolean moore;
  private boolean noise;
  private Unseen unseen;
  private Sampling sampling;
  private Listener listener;
  private boolean flat;
  private boolean stream;
  private boolean overlap = true;
  private int lanes = 1;
  private boolean laneMask;
  private int errors;
  private boolean ignoreCase;
  private Optional<Hardware> hardware = Optional.empty();
  private int window;
  private Optional<Path> prior = Optional.empty();
  private Training training = Training.DEFAULT;
  private Consumer<Contents> validator = contents -> {};

  /** Takes the settings that every learner has. */
  public Settings(
      Method method,
      Duration timeLimit,
      boolean prove,
      boolean moore,
      boolean noise,
      Unseen unseen,
      Sampling sampling,
      Listener listener) {
    this.method = method;
    this.timeLimit = timeLimit;
    this.prove = prove;
    this.moore = moore;
    this.noise = noise;
    this.unseen = unseen;
    this.sampling = sampling;
    this.listener = listener;
  }

  private Settings with(Consumer<Settings> change) {
    Settings copy =
        new Settings(method, timeLimit, prove, moore, noise, unseen, sampling, listener);
    copy.flat = flat;
    copy.stream = stream;
    copy.overlap = overlap;
    copy.lanes = lanes;
    copy.laneMask = laneMask;
    copy.errors = errors;
    copy.ignoreCase = ignoreCase;
    copy.hardware = hardware;
    copy.window = window;
    copy.prior = prior;
    copy.training = training;
    copy.validator = validator;
    change.accept(copy);
    return copy;
  }

  /** How a machine is learned. */
  public Method method() {
    return method;
  }

  public Settings withMethod(Method other) {
    return with(copy -> copy.method = other);
  }

  /** A cap on inference, reading included. */
  public Duration timeLimit() {
    return timeLimit;
  }

  public Settings withTimeLimit(Duration other) {
    return with(copy -> copy.timeLimit = other);
  }

  /** Whether to spend all that time, if need be, on proving the machine minimal. */
  public boolean prove() {
    return prove;
  }

  public Settings withProve(boolean other) {
    return with(copy -> copy.prove = other);
  }

  /** Whether traces and patterns give a Moore machine instead of a Mealy machine. */
  public boolean moore() {
    return moore;
  }

  public Settings withMoore(boolean other) {
    return with(copy -> copy.moore = other);
  }

  /** Whether observations may be overruled, where that shortens the description. */
  public boolean noise() {
    return noise;
  }

  public Settings withNoise(boolean other) {
    return with(copy -> copy.noise = other);
  }

  /** The rule for transitions that no example shows. */
  public Unseen unseen() {
    return unseen;
  }

  public Settings withUnseen(Unseen other) {
    return with(copy -> copy.unseen = other);
  }

  /** How waveforms become cycles. */
  public Sampling sampling() {
    return sampling;
  }

  public Settings withSampling(Sampling other) {
    return with(copy -> copy.sampling = other);
  }

  /** Who hears warnings and progress. */
  public Listener listener() {
    return listener;
  }

  public Settings withListener(Listener other) {
    return with(copy -> copy.listener = other);
  }

  /** Whether {@link Method#AUTO} must give a flat machine, even where a circuit is shorter. */
  public boolean flat() {
    return flat;
  }

  public Settings withFlat(boolean other) {
    return with(copy -> copy.flat = other);
  }

  /** Whether accepted words are detected wherever they occur. */
  public boolean stream() {
    return stream;
  }

  public Settings withStream(boolean other) {
    return with(copy -> copy.stream = other);
  }

  /** Whether the matches of a detector may share symbols. */
  public boolean overlap() {
    return overlap;
  }

  public Settings withOverlap(boolean other) {
    return with(copy -> copy.overlap = other);
  }

  /** The symbols that a detector takes in each cycle, the earliest in the lowest bits. */
  public int lanes() {
    return lanes;
  }

  public Settings withLanes(int other) {
    return with(copy -> copy.lanes = other);
  }

  /** Whether a detector has a further input that says which lanes have a symbol. */
  public boolean laneMask() {
    return laneMask;
  }

  public Settings withLaneMask(boolean other) {
    return with(copy -> copy.laneMask = other);
  }

  /** How many symbols of a match may be wrong. */
  public int errors() {
    return errors;
  }

  public Settings withErrors(int other) {
    return with(copy -> copy.errors = other);
  }

  /** Whether a letter in a pattern on bytes stands for both of its cases, in ASCII. */
  public boolean ignoreCase() {
    return ignoreCase;
  }

  public Settings withIgnoreCase(boolean other) {
    return with(copy -> copy.ignoreCase = other);
  }

  /**
   * The options with which the result is to become a module. With them, a long pattern gives a
   * small circuit, even where its minimal machine can be built.
   */
  public Optional<Hardware> hardware() {
    return hardware;
  }

  public Settings withHardware(Hardware other) {
    return with(copy -> copy.hardware = Optional.of(other));
  }

  /** The symbols in a window of {@link Method#TESTABLE}, or 0 to let the words decide. */
  public int window() {
    return window;
  }

  public Settings withWindow(int other) {
    return with(copy -> copy.window = other);
  }

  /** A file with states and transitions that the result must keep. */
  public Optional<Path> prior() {
    return prior;
  }

  public Settings withPrior(Path other) {
    return with(copy -> copy.prior = Optional.of(other));
  }

  /** How the networks of {@link Method#NEURAL} are made. */
  public Training training() {
    return training;
  }

  public Settings withTraining(Training other) {
    return with(copy -> copy.training = other);
  }

  /** What is told the contents of files once they are read, and may throw to refuse them. */
  public Consumer<Contents> validator() {
    return validator;
  }

  public Settings withValidator(Consumer<Contents> other) {
    return with(copy -> copy.validator = other);
  }
}
