/**
 * What the engine counts, and the snapshot that it hands out. Counting is per worker, with no sharing between threads.
 */
@NullMarked
package plaza.engine.internal.stats;

import org.jspecify.annotations.NullMarked;
