/**
 * The messages of wire protocol 1, to and from byte arrays; {@code docs/protocol.md} specifies them. Both sides use
 * these classes. They keep no session state and know nothing of transports.
 */
@NullMarked
package plaza.engine.internal.wire;

import org.jspecify.annotations.NullMarked;
