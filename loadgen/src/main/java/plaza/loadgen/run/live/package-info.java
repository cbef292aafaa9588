/**
 * A run against real servers: the clients on Netty's event loops, the servers' statistics over HTTP, and the judgement
 * of whether the figures can be trusted. The thread that starts a run conducts it, and never touches a client.
 */
@NullMarked
package plaza.loadgen.run.live;

import org.jspecify.annotations.NullMarked;
