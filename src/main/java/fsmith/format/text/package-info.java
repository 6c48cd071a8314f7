/** Text files and JSON values that know their positions, for all readers. */
@NullMarked
package fsmith.format.text;

import org.jspecify.annotations.NullMarked;
