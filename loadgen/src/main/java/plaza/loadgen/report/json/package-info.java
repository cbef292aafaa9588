/** The report as JSON, the one format that is read back. {@code docs/reports.md} specifies it. */
@NullMarked
package plaza.loadgen.report.json;

import org.jspecify.annotations.NullMarked;
