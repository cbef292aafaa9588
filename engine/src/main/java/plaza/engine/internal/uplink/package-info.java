/**
 * A game client's connections. Sockets are read on threads of their own, and what they bring waits in a queue for the
 * game's thread, which alone touches the client.
 */
@NullMarked
package plaza.engine.internal.uplink;

import org.jspecify.annotations.NullMarked;
