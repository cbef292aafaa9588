/** Times the engine's tick with no sockets, each arm in a JVM of its own that its parent directs. */
@NullMarked
package plaza.loadgen.experiment.measure.timing;

import org.jspecify.annotations.NullMarked;
