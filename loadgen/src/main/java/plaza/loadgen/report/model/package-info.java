/**
 * What a run measured. A generator fills a {@link plaza.loadgen.report.model.Tally} per event loop and cohort, and ends with
 * an immutable {@link plaza.loadgen.report.model.Report}. The subpackages save, judge, explain, merge and compare reports.
 * Nothing here touches a socket, a file or a clock.
 */
@NullMarked
package plaza.loadgen.report.model;

import org.jspecify.annotations.NullMarked;
