/** Counting expressions from words: a regular shape, and then equations between its stars. */
@NullMarked
package fsmith.learn.counting;

import org.jspecify.annotations.NullMarked;
