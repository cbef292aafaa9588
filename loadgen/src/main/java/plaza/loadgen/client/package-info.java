/**
 * The synthetic clients of one thread, and their schedules. A bot is the engine's own client with habits, commands and
 * an impaired link around it. Nothing here has I/O or a clock: Netty drives a swarm, and so does the simulator.
 */
@NullMarked
package plaza.loadgen.client;

import org.jspecify.annotations.NullMarked;
