package fsmith.model;

/** The simulators in which a testbench can be run. */
public enum Simulator {
  ICARUS,
  VERILATOR
}
