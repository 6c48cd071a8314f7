/** Local search on a whole transition table, which repairs what merging got wrong. */
@NullMarked
package fsmith.learn.anneal;

import org.jspecify.annotations.NullMarked;
