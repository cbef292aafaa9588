package plaza.loadgen.report.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import plaza.loadgen.report.json.Json;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.json.RunJson;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.render.file.Csv;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.HistogramLog;
import plaza.loadgen.report.render.file.JUnitSuite;
import plaza.loadgen.report.render.file.Result;
import plaza.loadgen.report.render.terminal.Style;

/** A comparison, in every format. */
public record ComparisonResult(Comparison comparison) implements Result {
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
            case CSV -> csv();
            case XML -> junit();
        };
    }

    private String json() {
        ObjectNode json = Json.object()
                .put("schema", ReportWriter.SCHEMA)
                .put("valid", comparison.outcome() != Outcome.INVALID)
                .put("regression", !comparison.regressions().isEmpty());
        comparison.invalidReasons().forEach(json.putArray("invalid_reasons")::add);
        comparison.warnings().forEach(json.putArray("warnings")::add);
        comparison.notes().forEach(json.putArray("notes")::add);
        ArrayNode metrics = json.putArray("metrics");
        for (Change change : comparison.changes()) {
            ObjectNode metric = metrics.addObject()
                    .put("metric", change.metric())
                    .put("unit", change.unit().key());
            Json.put(metric, "base", change.base());
            Json.put(metric, "candidate", change.candidate());
            Json.put(metric, "change_share", change.share());
            Json.put(
                    metric,
                    "tolerance_share",
                    OptionalDouble.of(change.tolerance().share()));
            Json.put(
                    metric,
                    "tolerance_amount",
                    OptionalDouble.of(change.tolerance().amount()));
            metric.put("result", change.kind().key());
        }
        ReportWriter.writeThresholds(comparison.candidate().thresholds(), json);
        RunJson.write(comparison.base().run(), json.putObject("base"));
        RunJson.write(comparison.candidate().run(), json.putObject("candidate"));
        return Json.print(json);
    }

    private String csv() {
        Csv csv = new Csv(
                "metric", "unit", "base", "candidate", "change_share", "tolerance_share", "tolerance_amount", "result");
        comparison
                .changes()
                .forEach(change -> csv.row(
                        change.metric(),
                        change.unit().key(),
                        change.base(),
                        change.candidate(),
                        change.share(),
                        change.tolerance().share(),
                        change.tolerance().amount(),
                        change.kind().key()));
        return csv.render();
    }

    private String junit() {
        JUnitSuite suite = new JUnitSuite("plaza compare", Duration.ZERO)
                .add(
                        "both measurements are valid",
                        comparison.invalidReasons().isEmpty(),
                        String.join(" ", comparison.invalidReasons()));
        comparison.changes().stream()
                .filter(change -> change.kind() != Change.Kind.SKIPPED)
                .forEach(change -> suite.add(change.metric(), !change.isRegression(), change.describe()));
        return suite.thresholds(comparison.candidate().thresholds()).render();
    }
}
