/** Signals over time (VCD, tables and WaveDrom), and their sampling into clock cycles. */
@NullMarked
package fsmith.format.wave;

import org.jspecify.annotations.NullMarked;
