package fsmith.format.wave;

import java.util.List;

/** Receives the cycles that are sampled from a waveform. */
public interface Cycles {
  /** Registers the values of a cycle that are new, as trace text writes them, and numbers them. */
  int spell(List<String> inputs, List<String> outputs, int line);

  /** Appends a cycle to the current trace. */
  void add(int spelling, int line);

  /** Ends the current trace, if it has a cycle. */
  void endTrace();

  /** Forgets all so far. */
  void clear();
}
