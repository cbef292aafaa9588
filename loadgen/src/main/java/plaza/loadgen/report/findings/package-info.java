/**
 * Says why a run had trouble. It reads nothing but the report, so a saved, merged or replayed one gives the same
 * findings. A cause is named only on evidence that the other causes cannot produce; docs/findings.md lists each.
 */
@NullMarked
package plaza.loadgen.report.findings;

import org.jspecify.annotations.NullMarked;
