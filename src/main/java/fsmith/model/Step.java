package fsmith.model;

/**
 * One clock cycle of an example. A free input bit means "for both values"; a free output bit means
 * "either is fine".
 */
public record Step(Cube input, Cube output) {}
