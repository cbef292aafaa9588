package plaza.loadgen.report.compare;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import plaza.loadgen.report.json.Json;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.file.Csv;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.HistogramLog;
import plaza.loadgen.report.render.file.JUnitSuite;
import plaza.loadgen.report.render.file.Result;
import plaza.loadgen.report.render.terminal.Style;

/** A comparison, in every format. */
public record ComparisonResult(Comparison comparison) implements Result {
    private record Document(
            int schema,
            boolean valid,
            boolean regression,
            List<String> invalidReasons,
            List<String> warnings,
            List<String> notes,
            List<Row> metrics,
            List<Judgement> thresholds,
            Run base,
            Run candidate) {}

    private record Row(
            String metric,
            Unit unit,
            OptionalDouble base,
            OptionalDouble candidate,
            OptionalDouble changeShare,
            OptionalDouble toleranceShare,
            OptionalDouble toleranceAmount,
            Change.Kind result) {}

    @Override
    public String summary(Style style) {
        return new ComparisonView(comparison).text(style);
    }

    @Override
    public String render(Format format) {
        return switch (format) {
            case JSON -> json();
            case HTML -> new ComparisonView(comparison).html();
            case HLOG ->
                HistogramLog.of(
                        new TreeMap<>(Map.of("base/", comparison.base(), "candidate/", comparison.candidate())));
            case CSV -> Csv.of(Json.tree(rows()));
            case XML -> junit();
        };
    }

    private String json() {
        return Json.print(new Document(
                ReportWriter.SCHEMA,
                comparison.outcome() != Outcome.INVALID,
                !comparison.regressions().isEmpty(),
                comparison.invalidReasons(),
                comparison.warnings(),
                comparison.notes(),
                rows(),
                comparison.candidate().thresholds(),
                comparison.base().run(),
                comparison.candidate().run()));
    }

    private List<Row> rows() {
        return comparison.changes().stream()
                .map(change -> new Row(
                        change.metric(),
                        change.unit(),
                        change.base(),
                        change.candidate(),
                        change.share(),
                        OptionalDouble.of(change.tolerance().share()),
                        OptionalDouble.of(change.tolerance().amount()),
                        change.kind()))
                .toList();
    }

    private String junit() {
        JUnitSuite suite = new JUnitSuite("plaza compare", Duration.ZERO)
                .add(
                        "both measurements are valid",
                        comparison.invalidReasons().isEmpty(),
                        String.join(" ", comparison.invalidReasons()));
        comparison.judged().forEach(change -> suite.add(change.metric(), !change.isRegression(), change.describe()));
        return suite.thresholds(comparison.candidate().thresholds()).render();
    }
}
