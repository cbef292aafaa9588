/**
 * What live and simulated runs share: adding up the swarms' slices second by second, telling a display of them, and
 * making the report.
 */
@NullMarked
package plaza.loadgen.run;

import org.jspecify.annotations.NullMarked;
