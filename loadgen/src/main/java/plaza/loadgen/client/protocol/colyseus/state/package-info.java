/**
 * Mirrors the state of a Colyseus room. {@link plaza.loadgen.client.protocol.colyseus.state.StateSchema} is what the
 * server says of its classes, and {@link plaza.loadgen.client.protocol.colyseus.state.StateMirror} holds their
 * instances. The server gives every object and collection an id, and a patch is a series of sections, each with an id
 * and the operations on it. Nothing here has I/O or a clock, and no input is trusted.
 */
@NullMarked
package plaza.loadgen.client.protocol.colyseus.state;

import org.jspecify.annotations.NullMarked;
