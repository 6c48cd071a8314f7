/** Expressions over a circuit's ports, and their values in each cycle of the examples. */
@NullMarked
package fsmith.learn.registers.signal;

import org.jspecify.annotations.NullMarked;
