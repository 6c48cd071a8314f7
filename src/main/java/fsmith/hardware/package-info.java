/** Turns a machine into a Verilog module and its testbench. Java decides; templates arrange. */
@NullMarked
package fsmith.hardware;

import org.jspecify.annotations.NullMarked;
