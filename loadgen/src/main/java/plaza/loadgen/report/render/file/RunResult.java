package plaza.loadgen.report.render.file;

import java.util.Map;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.render.html.ReportPage;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.Summary;

/** A judged report, in every format. */
public record RunResult(Report report) implements Result {
    @Override
    public String summary(Style style) {
        return Summary.of(report, style);
    }

    @Override
    public String render(Format format) {
        return switch (format) {
            case JSON -> ReportWriter.write(report);
            case HTML -> ReportPage.render(report);
            case HLOG -> HistogramLog.of(Map.of("", report));
            case CSV -> ReportCsv.of(report);
            case XML ->
                new JUnitSuite("plaza", report.run().schedule().elapsed())
                        .validity("the measurement is valid", report)
                        .thresholds(report.thresholds())
                        .render();
        };
    }
}
