/** State codes, and the two-level logic that follows from them. */
@NullMarked
package fsmith.hardware.logic;

import org.jspecify.annotations.NullMarked;
