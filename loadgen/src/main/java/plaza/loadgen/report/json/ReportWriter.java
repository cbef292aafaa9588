package plaza.loadgen.report.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import plaza.loadgen.report.model.Report;

/** Writes a report as JSON. */
public final class ReportWriter {
    /** Goes up when a key is removed or changes its meaning, and not when one is added. */
    public static final int SCHEMA = 1;

    private ReportWriter() {}

    public static String write(Report report) {
        return Json.print(report);
    }

    /** The document as a tree, to put inside another. */
    public static ObjectNode tree(Report report) {
        return (ObjectNode) Json.tree(report);
    }
}
