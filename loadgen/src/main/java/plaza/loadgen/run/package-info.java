/**
 * Conducts a load. The {@link plaza.loadgen.run.Conductor} runs it on a {@link plaza.loadgen.run.Testbed}, which is a
 * real or a simulated clock and network, adds up the clients' readings every second, and makes the report. Whatever
 * else judges a run, or may end it, is a {@link plaza.loadgen.run.RunMonitor}.
 */
@NullMarked
package plaza.loadgen.run;

import org.jspecify.annotations.NullMarked;
