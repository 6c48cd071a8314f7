package fsmith.format.wave;

import fsmith.model.Port;
import fsmith.model.Sampling;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of signals over time, whatever its format. */
interface Waveform {
  /** The value of a signal about which nothing is known. In bits, {@code x} is one such bit. */
  String UNKNOWN = "";

  /** How the file's moments relate to cycles where it has no clock. */
  enum Style {
    /** They do not: a capture, which began in whatever state the circuit was in. */
    CAPTURE,
    /** Each row is a cycle. With a clock column, it is a capture. */
    TABLE,
    /** Each slot is a cycle, and with or without a clock, the first one follows reset. */
    DIAGRAM
  }

  /** How a channel's values are written: in a type, or with none where the values are to tell. */
  record Coding(Port.@Nullable Type type, int width) {}

  /** Receives the values of some channels. */
  interface Tap {
    /** A number that stands for a value in {@link #set}. */
    int intern(String value);

    /** Gives the channel at a place in the requested list a new value. */
    void set(int place, int value);

    /** Ends a moment, all of whose changes have been set. Returns whether to go on. */
    boolean moment(long time, int line);

    /** An unknown number of cycles is missing here. */
    void gap();
  }

  Style style();

  List<Signal> signals();

  /** Femtoseconds for each unit of time, or 0 if the file does not say. */
  default long timescale() {
    return 0;
  }

  /** Settles how these channels' values are written, and refuses those that cannot be sampled. */
  List<Coding> prepare(List<Integer> channels, Sampling sampling) throws IOException;

  /** Plays the file once, from start to end, with the values of these distinct channels. */
  void play(List<Integer> channels, Tap tap) throws IOException;
}
