/** Intervals and verdicts from independent repeats. Pure arithmetic: no clock, engine or I/O. */
@NullMarked
package plaza.loadgen.experiment.measure.stats;

import org.jspecify.annotations.NullMarked;
