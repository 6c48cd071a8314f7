/** The library's entry points, and the portfolio that picks learners. */
@NullMarked
package fsmith;

import org.jspecify.annotations.NullMarked;
