/** Learns circuits with timers, counters and data registers. docs/registers.md has the method. */
@NullMarked
package fsmith.learn.registers;

import org.jspecify.annotations.NullMarked;
