/** Regular and augmented expressions: detectors, recognition, and counters. */
@NullMarked
package fsmith.pattern;

import org.jspecify.annotations.NullMarked;
