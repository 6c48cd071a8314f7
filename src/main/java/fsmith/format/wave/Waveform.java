package fsmith.format.wave;

import fsmith.format.trace.ExampleDraft;
import fsmith.model.Port;
import fsmith.model.Sampling;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file of signals over time, whatever its format. A moment is one timestamp or row, and a channel
 * is one of the file's streams of values.
 */
interface Waveform {
  /** The value of a signal about which nothing is known. In bits, {@code x} is one such bit. */
  String UNKNOWN = "";

  /** How the file's moments relate to cycles where it has no clock. */
  enum Style {
    /** A dump of changes over time, which has no cycles until a clock or a period gives them. */
    CAPTURE,
    /** Each row is a cycle. With a clock column, it is a capture. */
    TABLE,
    /** Each row or unit of time is a cycle, as a logic analyser inside the chip records them. */
    SAMPLES,
    /** Each slot is a cycle, and with or without a clock, the first one follows reset. */
    DIAGRAM
  }

  /** How a channel's values are written: in a type, or with none where the values are to tell. */
  record Coding(Port.@Nullable Type type, int width, Optional<ExampleDraft.LabelledBus> labelled) {
    Coding(Port.@Nullable Type type, int width) {
      this(type, width, Optional.empty());
    }
  }

  /**
   * What is settled before sampling.
   *
   * @param period the length of a cycle with no clock, in the units of the moments' times
   * @param radixOptions the values of {@code --radix} that applied to some channel
   */
  record Prepared(List<Coding> codings, double period, Set<String> radixOptions) {}

  /** Receives the values of some channels. */
  interface Sink {
    /** A number that stands for a value in {@link #set}. */
    int intern(String value);

    /** Gives the channel at a place in the requested list a new value. */
    void set(int place, int value);

    /** Ends a moment, all of whose changes have been set. Returns whether to go on. */
    boolean moment(long time, int line);

    /** An unknown number of cycles is missing here. */
    default void gap() {}

    /** The cycle of the moment just ended stands for any number of cycles like it. */
    default void pause() {}
  }

  Style style();

  List<Signal> signals();

  /** Whether it was taken from a running circuit, even if it has no clock. */
  boolean isRecorded();

  /** Refuses a file whose header shows that no values follow. */
  default void requireValues() {}

  /** Whether a signal named like the id of a trace is one. */
  default boolean hasIdColumn() {
    return false;
  }

  /** Whether the file marks a clock's falling edge as the active one, if it marks either. */
  default Optional<Boolean> drawnFalling(Signal clock) {
    return Optional.empty();
  }

  /** Settles how the values of the roles' channels are written, or refuses to sample them. */
  Prepared prepare(Roles roles, Sampling sampling) throws IOException;

  /**
   * Plays the file from its start, with the values of these distinct channels. Until it is
   * prepared, the values are as the file writes them.
   */
  void play(List<Integer> channels, Sink sink) throws IOException;
}
