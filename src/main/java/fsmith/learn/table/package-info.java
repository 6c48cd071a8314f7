/** Simulated annealing on the table of a designed machine, for passive and active learning. */
@NullMarked
package fsmith.learn.table;

import org.jspecify.annotations.NullMarked;
