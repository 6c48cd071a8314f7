package fsmith.model;

import java.util.List;
import java.util.Optional;

/**
 * How waveforms and tables become traces. A signal is named by its full path or by an unambiguous
 * tail of it; an empty name or list is one that was not given. Once outputs are given, omitted
 * inputs mean none.
 *
 * @param resetless whether no signal is a reset, whatever it is called
 * @param resetActiveLow if absent, the reset's name and the waveform tell
 * @param enable only edges at which this signal is high count
 * @param inputsAfterEdge whether an input that changes at an edge's own timestamp has its new value
 * @param period for a capture with no clock: the time between samples, such as 20 or 10ns, or
 *     {@link #EACH_ROW}
 * @param traceId a column whose change starts a new trace from reset
 * @param radixes each is bin, dec, hex or symbols for all columns, or NAME=bin and so on for one
 */
public record Sampling(
    String clock,
    Edge edge,
    String reset,
    boolean resetless,
    Optional<Boolean> resetActiveLow,
    String enable,
    List<String> inputs,
    List<String> outputs,
    boolean inputsAfterEdge,
    String period,
    String traceId,
    List<String> radixes,
    Start start) {
  /** The period that takes each row of a table as a cycle, whatever its clocks and times. */
  public static final String EACH_ROW = "row";

  /** The clock's active edge. */
  public enum Edge {
    /** Rising, unless the waveform shows otherwise. */
    AUTO,
    RISING,
    FALLING
  }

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

  /** These signals, sampled just before each active edge. */
  public static Sampling of(String clock, String reset, List<String> inputs, List<String> outputs) {
    return new Sampling(
        clock,
        Edge.AUTO,
        reset,
        false,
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

  /** Whether the falling edge was asked for. */
  public boolean fallingEdge() {
    return edge == Edge.FALLING;
  }

  /** The same, with the signals that are named like some ports as inputs and outputs. */
  public Sampling withPorts(Ports ports) {
    return new Sampling(
        clock,
        edge,
        reset,
        resetless,
        resetActiveLow,
        enable,
        ports.inputs().ports().stream().map(Port::name).toList(),
        ports.outputs().ports().stream().map(Port::name).toList(),
        inputsAfterEdge,
        period,
        traceId,
        radixes,
        start);
  }

  public Sampling withStart(Start other) {
    return new Sampling(
        clock,
        edge,
        reset,
        resetless,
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
