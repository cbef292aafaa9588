/**
 * Runs a capture again: its arrivals through the client, or what its clients did against a live server or a simulated
 * one. Each way ends in the usual report.
 */
@NullMarked
package plaza.loadgen.capture.replay;

import org.jspecify.annotations.NullMarked;
