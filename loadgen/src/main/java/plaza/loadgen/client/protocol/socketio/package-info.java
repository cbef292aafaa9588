/** The protocol {@code socketio}: Socket.IO 3 and 4, in Engine.IO 4, on a WebSocket. It has no I/O and no clock. */
@NullMarked
package plaza.loadgen.client.protocol.socketio;

import org.jspecify.annotations.NullMarked;
