/** Conversion to and from AutomataLib's Mealy machines, which LearnLib learns. */
@NullMarked
package fsmith.automatalib;

import org.jspecify.annotations.NullMarked;
