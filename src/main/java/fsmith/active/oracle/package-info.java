/** The oracles: a Verilog module, a command and a person, and the cache of their answers. */
@NullMarked
package fsmith.active.oracle;

import org.jspecify.annotations.NullMarked;
