/**
 * Runs the real server and the real clients on one thread, with a virtual clock and network. The same seed gives the
 * same run on any machine. Nothing takes any time here but what a link's impairment adds.
 */
@NullMarked
package plaza.loadgen.run.simulated;

import org.jspecify.annotations.NullMarked;
