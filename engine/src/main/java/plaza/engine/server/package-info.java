/**
 * Runs a world as a real server: the engine on its own thread, Netty's sockets around it, and the HTTP routes. Public
 * API, and where an application that embeds the engine starts.
 */
@NullMarked
package plaza.engine.server;

import org.jspecify.annotations.NullMarked;
