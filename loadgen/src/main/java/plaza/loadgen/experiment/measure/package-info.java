/**
 * Experiments on one engine option. {@link plaza.loadgen.experiment.measure.Experiment} picks the method: timing in fresh JVMs for
 * a shape of the tick, a sweep for the collapse threshold, and simulation for a policy or a limit. Cold code.
 */
@NullMarked
package plaza.loadgen.experiment.measure;

import org.jspecify.annotations.NullMarked;
