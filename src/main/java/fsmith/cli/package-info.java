/** Options, printing and exit status. */
@NullMarked
package fsmith.cli;

import org.jspecify.annotations.NullMarked;
