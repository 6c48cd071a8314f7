/** Starts for a description of examples in which some outputs are wrong. */
@NullMarked
package fsmith.learn.noise;

import org.jspecify.annotations.NullMarked;
