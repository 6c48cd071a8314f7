/** Compiles patterns to circuits, with no deterministic machine. */
@NullMarked
package fsmith.pattern.circuit;

import org.jspecify.annotations.NullMarked;
