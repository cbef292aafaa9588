/**
 * The server as a state machine: it takes bytes and the time, and gives bytes. Netty drives it in a real server and an
 * event queue in a simulation. It has no socket, file or clock of its own.
 */
@NullMarked
package plaza.engine.internal;

import org.jspecify.annotations.NullMarked;
