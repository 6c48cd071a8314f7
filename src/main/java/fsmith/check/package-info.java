/** Judges machines against examples and each other. Shares no code with the learners. */
@NullMarked
package fsmith.check;

import org.jspecify.annotations.NullMarked;
