package fsmith.model;

/**
 * How a testbench fared.
 *
 * @param report one line: the testbench's own verdict, or the simulator's first complaint
 */
public record Simulation(Simulator simulator, boolean passed, String report) {}
