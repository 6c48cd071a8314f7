/** Unbiased automata, which treat accepted and rejected words alike. */
@NullMarked
package fsmith.learn.ufsa;

import org.jspecify.annotations.NullMarked;
