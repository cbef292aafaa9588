/**
 * The generator's real sockets, on Netty. Each dialer belongs to one event loop, which also runs its clients.
 */
@NullMarked
package plaza.loadgen.client.socket;

import org.jspecify.annotations.NullMarked;
