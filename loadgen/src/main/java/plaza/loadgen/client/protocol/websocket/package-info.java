/**
 * Runs a {@link plaza.loadgen.api.WebSocketProtocol}, built in or a user's, as a client's protocol. All that such
 * protocols share is here: connecting and reconnecting, compression, pings, limits and figures. It has no I/O and no clock.
 */
@NullMarked
package plaza.loadgen.client.protocol.websocket;

import org.jspecify.annotations.NullMarked;
