/**
 * What a user writes to make clients play. Public API: implement {@link plaza.loadgen.api.Bot}, and act through the
 * {@link plaza.loadgen.api.Player} that it is given. For a server with a protocol of its own, implement
 * {@link plaza.loadgen.api.WebSocketProtocol} too. The other interfaces are plaza's to implement, and may gain methods. The
 * package depends on nothing else in plaza.
 */
@NullMarked
package plaza.loadgen.api;

import org.jspecify.annotations.NullMarked;
