/** Greedy state merging, for quick upper bounds. */
@NullMarked
package fsmith.learn.merge;

import org.jspecify.annotations.NullMarked;
