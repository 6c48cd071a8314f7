/** Random and directed inputs that reach timers, rare values and the corners of a circuit. */
@NullMarked
package fsmith.active.stimulus;

import org.jspecify.annotations.NullMarked;
