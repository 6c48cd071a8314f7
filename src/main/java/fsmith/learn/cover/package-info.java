/** Exact minimisation of incompletely specified tables, by closed covers. */
@NullMarked
package fsmith.learn.cover;

import org.jspecify.annotations.NullMarked;
