/** Finds the patterns behind the marks in a stream. */
@NullMarked
package fsmith.learn.marks;

import org.jspecify.annotations.NullMarked;
