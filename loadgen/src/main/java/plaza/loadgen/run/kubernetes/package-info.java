/**
 * A run whose shards are the pods of a Kubernetes Job. Everything goes through {@code kubectl}, on the caller's thread,
 * and the workers answer through their logs. No socket is opened here.
 */
@NullMarked
package plaza.loadgen.run.kubernetes;

import org.jspecify.annotations.NullMarked;
