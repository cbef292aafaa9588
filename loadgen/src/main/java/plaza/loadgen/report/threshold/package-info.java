/** Names any figure of a report by a path, and judges thresholds on it. Every mistake is found before the run. */
@NullMarked
package plaza.loadgen.report.threshold;

import org.jspecify.annotations.NullMarked;
