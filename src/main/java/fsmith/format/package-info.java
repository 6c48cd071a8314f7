/** One reader or writer for each file format. */
@NullMarked
package fsmith.format;

import org.jspecify.annotations.NullMarked;
