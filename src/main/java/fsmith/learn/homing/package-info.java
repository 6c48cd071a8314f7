/** Learning from long runs, by finding the positions that a homing sequence puts in one state. */
@NullMarked
package fsmith.learn.homing;

import org.jspecify.annotations.NullMarked;
