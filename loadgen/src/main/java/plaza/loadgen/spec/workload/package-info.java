/**
 * What a run is to do: how many clients when, in which cohorts, over what links, sending which commands. Plain values,
 * from flags or a scenario file, and the same for a live run and a simulated one.
 */
@NullMarked
package plaza.loadgen.spec.workload;

import org.jspecify.annotations.NullMarked;
