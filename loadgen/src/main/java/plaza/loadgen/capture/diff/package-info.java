/**
 * Compares two captures. One pass hashes each client's frames or mirrors and finds the first that differ;
 * a second, for that client alone, finds the entity and the field. It must start fast, so it loads no report or socket.
 */
@NullMarked
package plaza.loadgen.capture.diff;

import org.jspecify.annotations.NullMarked;
