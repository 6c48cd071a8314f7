/** Jinja templates, and the stamp that marks what they generate. */
@NullMarked
package fsmith.template;

import org.jspecify.annotations.NullMarked;
