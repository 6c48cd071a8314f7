/** The inductive machine of Choi (2003): creating models, updating them, and weighing several. */
@NullMarked
package fsmith.learn.choi;

import org.jspecify.annotations.NullMarked;
