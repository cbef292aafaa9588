/**
 * Loads a user's world or bot, from a source file or from a class path.
 */
@NullMarked
package plaza.loadgen.spec.code;

import org.jspecify.annotations.NullMarked;
