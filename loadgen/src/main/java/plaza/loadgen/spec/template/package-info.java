/**
 * Texts and trees with placeholders, how a value fills one, and trees as JSON. No message here ever quotes a value.
 */
@NullMarked
package plaza.loadgen.spec.template;

import org.jspecify.annotations.NullMarked;
