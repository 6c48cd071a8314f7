/** Turns an exact hypothesis into a circuit: widths, a control machine, names and parameters. */
@NullMarked
package fsmith.learn.registers.lower;

import org.jspecify.annotations.NullMarked;
