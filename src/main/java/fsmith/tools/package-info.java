/** Runs the simulators as processes. */
@NullMarked
package fsmith.tools;

import org.jspecify.annotations.NullMarked;
