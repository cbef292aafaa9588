/**
 * Carries messages over WebSocket, TCP and UDP, all on one port, and serves the read-only HTTP routes. It runs on
 * Netty's event loops. {@code DatagramServer} and {@code DatagramClient} have no I/O, so that a simulation can run
 * them too.
 */
@NullMarked
package plaza.engine.internal.transport;

import org.jspecify.annotations.NullMarked;
