/**
 * A client for a game to ship, and a server for its tests. Public API. Start at {@link plaza.engine.play.GameClient}.
 * One thread at a time may use a client and everything that belongs to it.
 */
@NullMarked
package plaza.engine.play;

import org.jspecify.annotations.NullMarked;
