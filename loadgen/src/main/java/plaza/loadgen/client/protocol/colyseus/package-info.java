/**
 * The client's side of Colyseus 0.16 to 0.18. It asks the matchmaker for a seat over HTTP, takes it on a WebSocket, and
 * then gets the room's whole state, its patches and its messages. The first byte of each says which it is.
 */
@NullMarked
package plaza.loadgen.client.protocol.colyseus;

import org.jspecify.annotations.NullMarked;
