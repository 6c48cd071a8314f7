/** Lower bounds and exhaustive search, for proofs of minimality. */
@NullMarked
package fsmith.learn.exact;

import org.jspecify.annotations.NullMarked;
