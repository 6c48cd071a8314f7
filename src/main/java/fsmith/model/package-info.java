/** Values that every other package shares: ports, cubes, examples, machines and diagnostics. */
@NullMarked
package fsmith.model;

import org.jspecify.annotations.NullMarked;
