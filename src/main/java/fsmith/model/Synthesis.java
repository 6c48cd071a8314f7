package fsmith.model;

import java.util.OptionalDouble;

/**
 * What a module takes in an iCE40.
 *
 * @param megahertz the highest clock frequency after routing, if that could be measured
 */
public record Synthesis(int luts, int flipFlops, OptionalDouble megahertz) {}
