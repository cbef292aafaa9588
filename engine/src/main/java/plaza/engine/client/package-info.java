/**
 * The client: playout, mirror, acks, clock offset and reconnection, as a state machine with no I/O or clock of its own.
 * Public API. One thread at a time may use a client and everything that belongs to it.
 */
@NullMarked
package plaza.engine.client;

import org.jspecify.annotations.NullMarked;
