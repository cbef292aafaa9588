/**
 * Runs a stage's chunks on several threads, or on one. The stages decide what a chunk is.
 */
@NullMarked
package plaza.engine.internal.support.workers;

import org.jspecify.annotations.NullMarked;
