/** Reads recorded movement, rows of {@code frame id x y}, in the many layouts in which people save it. */
@NullMarked
package plaza.loadgen.spec.worlds.trajectory;

import org.jspecify.annotations.NullMarked;
