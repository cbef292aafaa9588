/**
 * Turns what a client reports into the run's counters and histograms. It runs on the client's thread, and is the same
 * for a live, a simulated and a replayed client.
 */
@NullMarked
package plaza.loadgen.client.meter;

import org.jspecify.annotations.NullMarked;
