/**
 * What a client speaks. Each protocol has a package here, with its state machine and the meter of its own figures.
 */
@NullMarked
package plaza.loadgen.client.protocol;

import org.jspecify.annotations.NullMarked;
