/**
 * Explains one output by given signals: partly by a decision tree, or exactly by a decision list.
 */
@NullMarked
package fsmith.learn.registers.fit;

import org.jspecify.annotations.NullMarked;
