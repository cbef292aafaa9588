/** What a load asks of a server when it connects: each client's own request, and what its WebSocket offers. */
@NullMarked
package plaza.loadgen.spec.endpoint;

import org.jspecify.annotations.NullMarked;
