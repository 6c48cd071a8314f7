/** Invents the terms and registers that explain what a decision tree leaves open. */
@NullMarked
package fsmith.learn.registers.propose;

import org.jspecify.annotations.NullMarked;
