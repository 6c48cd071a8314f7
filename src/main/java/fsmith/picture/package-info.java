/** State diagrams as SVG, and the report around them. */
@NullMarked
package fsmith.picture;

import org.jspecify.annotations.NullMarked;
