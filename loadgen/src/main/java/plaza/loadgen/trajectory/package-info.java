/** Reads recorded movement, rows of {@code frame id x y}, in the many layouts in which people save it. */
@NullMarked
package plaza.loadgen.trajectory;

import org.jspecify.annotations.NullMarked;
