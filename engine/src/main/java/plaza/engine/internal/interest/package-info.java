/**
 * Decides which slots each session can see, as a mask for each nearby cluster. It runs for every session on every tick,
 * whether or not a frame follows, so it only ever needs that tick's changes. Reads the world, runs on any worker, and
 * allocates nothing once views have reached their size.
 */
@NullMarked
package plaza.engine.internal.interest;

import org.jspecify.annotations.NullMarked;
