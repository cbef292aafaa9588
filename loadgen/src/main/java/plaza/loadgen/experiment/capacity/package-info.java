/** Searches for the most clients that meet the thresholds. The caller runs each trial; nothing here does I/O. */
@NullMarked
package plaza.loadgen.experiment.capacity;

import org.jspecify.annotations.NullMarked;
