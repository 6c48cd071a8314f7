/** Learns the controller that a designer means from a few timing diagrams. */
@NullMarked
package fsmith.learn.sketch;

import org.jspecify.annotations.NullMarked;
