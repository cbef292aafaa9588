/**
 * A synthetic client's way to its server, with whatever is wrong with it: delay, loss, low bandwidth, a reader that
 * stops. It has no I/O or clock, so the same impairments apply to real sockets and to simulated ones.
 */
@NullMarked
package plaza.loadgen.client.link;

import org.jspecify.annotations.NullMarked;
