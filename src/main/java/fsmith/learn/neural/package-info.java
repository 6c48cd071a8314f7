/** Recurrent networks: training, insertion of what is known, and extraction of a machine. */
@NullMarked
package fsmith.learn.neural;

import org.jspecify.annotations.NullMarked;
