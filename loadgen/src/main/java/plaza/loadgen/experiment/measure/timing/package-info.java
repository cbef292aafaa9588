/** Times the engine's tick with no sockets, in rounds that each have a fresh JVM, and a whole server to set it against. */
@NullMarked
package plaza.loadgen.experiment.measure.timing;

import org.jspecify.annotations.NullMarked;
