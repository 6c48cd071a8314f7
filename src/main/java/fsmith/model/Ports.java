package fsmith.model;

/** The interface of a circuit: its inputs, outputs, clock and synchronous reset. */
public record Ports(
    Bus inputs,
    Bus outputs,
    String clock,
    boolean fallingEdge,
    String reset,
    boolean resetActiveLow) {
  public static final String CLOCK = "clk";
  public static final String RESET = "rst";
  public static final String INPUT = "in";
  public static final String OUTPUT = "out";

  /** An interface with the default clock and an active-high reset. */
  public Ports(Bus inputs, Bus outputs) {
    this(inputs, outputs, CLOCK, false, RESET, false);
  }

  /** This interface with other outputs. */
  public Ports withOutputs(Bus others) {
    return new Ports(inputs, others, clock, fallingEdge, reset, resetActiveLow);
  }
}
