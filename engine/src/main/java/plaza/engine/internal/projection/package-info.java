/**
 * Quantises the watched clusters, finds what changed as clients would see it, and encodes each change once. Reads the
 * world, runs on any worker, and knows nothing of sessions.
 */
@NullMarked
package plaza.engine.internal.projection;

import org.jspecify.annotations.NullMarked;
