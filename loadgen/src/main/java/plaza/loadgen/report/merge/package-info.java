/** Adds the reports of a run's shards up to the report of the whole run. */
@NullMarked
package plaza.loadgen.report.merge;

import org.jspecify.annotations.NullMarked;
