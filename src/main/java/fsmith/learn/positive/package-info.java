/** Acceptors from accepted words alone. */
@NullMarked
package fsmith.learn.positive;

import org.jspecify.annotations.NullMarked;
