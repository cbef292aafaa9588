/** Sets two runs side by side, and finds the figures that got worse by more than their tolerance. */
@NullMarked
package plaza.loadgen.report.compare;

import org.jspecify.annotations.NullMarked;
