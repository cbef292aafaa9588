/**
 * Texts and trees with placeholders, and how a value fills one. No message here ever quotes a value.
 */
@NullMarked
package plaza.loadgen.spec.template;

import org.jspecify.annotations.NullMarked;
