/**
 * plaza's own protocol: the engine's client, and the figures that its frames and commands give.
 */
@NullMarked
package plaza.loadgen.client.protocol.plaza;

import org.jspecify.annotations.NullMarked;
