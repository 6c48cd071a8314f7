/**
 * Questions that find and test a flat machine: the conjecture, its likely faults, and the planner.
 */
@NullMarked
package fsmith.active.flat;

import org.jspecify.annotations.NullMarked;
