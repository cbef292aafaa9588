/**
 * The synthetic clients of one thread. Each is a protocol on a link, with a schedule, a behaviour and a meter, and
 * {@link plaza.loadgen.client.ClientFactory} puts these together. Only {@code socket} has I/O or a clock, so Netty and
 * the simulator run the same clients.
 */
@NullMarked
package plaza.loadgen.client;

import org.jspecify.annotations.NullMarked;
