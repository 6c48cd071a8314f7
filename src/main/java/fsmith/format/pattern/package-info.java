/** The written form of patterns and of counting expressions. */
@NullMarked
package fsmith.format.pattern;

import org.jspecify.annotations.NullMarked;
