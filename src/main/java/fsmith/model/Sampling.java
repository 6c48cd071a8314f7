package fsmith.model;

import java.util.List;
import java.util.Optional;

/**
 * How waveforms and tables become traces. A signal is named by its full path or by an unambiguous
 * tail of it; an empty name or list is one that was not given. Once outputs are given, omitted
 * inputs or an omitted reset mean none.
 *
 * @param resetActiveLow if absent, the reset's name tells
 * @param enable only edges at which this signal is high count
 * @param inputsAfterEdge whether an input that changes at an edge's own timestamp has its new value
 * @param period for a capture with no clock: the time between samples, such as 20 or 10ns
 * @param traceId a column whose change starts a new trace from reset
 * @param radixes each is bin, dec or hex for all columns, or NAME=bin and so on for one
 */
public record Sampling(
    String clock,
    boolean fallingEdge,
    String reset,
    Optional<Boolean> resetActiveLow,
    String enable,
    List<String> inputs,
    List<String> outputs,
    boolean inputsAfterEdge,
    String period,
    String traceId,
    List<String> radixes,
    Start start) {
  /** Where a trace starts that no reset in its file comes before. */
  public enum Start {
    /** Trace text starts from reset, and so does a capture that is short or stands alone. */
    AUTO,
    RESET,
    UNKNOWN
  }

  /** Everything follows from the file. */
  public static final Sampling BY_NAMES = of("", "", List.of(), List.of());

  public Sampling {
    inputs = List.copyOf(inputs);
    outputs = List.copyOf(outputs);
    radixes = List.copyOf(radixes);
  }

  /** These signals, sampled just before each rising edge. */
  public static Sampling of(String clock, String reset, List<String> inputs, List<String> outputs) {
    return new Sampling(
        clock,
        false,
        reset,
        Optional.empty(),
        "",
        inputs,
        outputs,
        false,
        "",
        "",
        List.of(),
        Start.AUTO);
  }

  public Sampling withStart(Start other) {
    return new Sampling(
        clock,
        fallingEdge,
        reset,
        resetActiveLow,
        enable,
        inputs,
        outputs,
        inputsAfterEdge,
        period,
        traceId,
        radixes,
        other);
  }
}
