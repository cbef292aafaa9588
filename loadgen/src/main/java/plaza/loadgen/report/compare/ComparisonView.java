package plaza.loadgen.report.compare;

import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.render.RunOverview;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tables;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.Verdict;
import plaza.loadgen.report.render.html.Chart;
import plaza.loadgen.report.render.html.Page;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.TextPage;

/** What a comparison tells people, in the terminal and on its page. */
record ComparisonView(Comparison comparison) {

    String text(Style style) {
        return new TextPage(style)
                .verdict(verdict())
                .facts(runs())
                .table(changes())
                .table(Tables.thresholds(comparison.candidate().thresholds()))
                .toString();
    }

    String html() {
        MetricSet metrics =
                comparison.base().knownMetrics().plus(comparison.candidate().knownMetrics());
        return new Page("plaza compare", verdict())
                .facts(runs())
                .table(changes())
                .section("Thresholds")
                .table(Tables.thresholds(comparison.candidate().thresholds()))
                .section("Percentiles")
                .charts(
                        "Each whole run, with its ramp and warm-up",
                        metrics.histograms().stream().map(this::curves).toList())
                .section("Base")
                .facts(RunOverview.of(comparison.base()))
                .section("Candidate")
                .facts(RunOverview.of(comparison.candidate()))
                .render();
    }

    private Verdict verdict() {
        List<String> regressions =
                comparison.regressions().stream().map(Change::describe).toList();
        return headline(regressions.size())
                .with(Tone.BAD, "invalid", comparison.invalidReasons())
                .with(Tone.BAD, "worse", regressions)
                .with(Tone.WARNING, "warning", comparison.warnings())
                .with(Tone.MUTED, "changed", comparison.notes());
    }

    private Verdict headline(int regressions) {
        String compared = Amounts.count(comparison.judged().size(), "figure");
        if (comparison.outcome() == Outcome.INVALID) {
            return new Verdict(
                    Tone.BAD, "INVALID", "The runs cannot be compared, since at least one cannot be trusted.");
        }
        if (regressions > 0) {
            return new Verdict(
                    Tone.BAD, "REGRESSION", regressions + " of " + compared + " got worse beyond the tolerance.");
        }
        return comparison.outcome() == Outcome.FAILED
                ? new Verdict(Tone.BAD, "FAILED", "No regression in " + compared + ", but a threshold failed.")
                : new Verdict(Tone.GOOD, "PASSED", "No regression in " + compared + ".");
    }

    private Map<String, String> runs() {
        Map<String, String> runs = new LinkedHashMap<>();
        runs.put("base", describe(comparison.base()));
        runs.put("candidate", describe(comparison.candidate()));
        return runs;
    }

    private static String describe(Report report) {
        return RunOverview.run(report) + ", " + report.run().startedAt().truncatedTo(ChronoUnit.SECONDS);
    }

    private Table changes() {
        Table table = new Table("metric", "base", "candidate", "change", "result").words(4);
        for (Change change : comparison.changes()) {
            OptionalDouble share = change.share();
            table.row(
                    tone(change.kind()),
                    change.metric(),
                    Amounts.format(change.base(), change.unit()),
                    Amounts.format(change.candidate(), change.unit()),
                    share.isPresent() ? String.format(Locale.ROOT, "%+.1f%%", 100 * share.getAsDouble()) : "-",
                    change.kind() == Change.Kind.SAME
                            ? "within " + change.tolerance().describe()
                            : change.kind().key().replace('_', ' '));
        }
        return table;
    }

    private static Tone tone(Change.Kind kind) {
        return switch (kind) {
            case SAME -> Tone.PLAIN;
            case BETTER -> Tone.GOOD;
            case WORSE, NO_DATA -> Tone.BAD;
            case SKIPPED -> Tone.MUTED;
        };
    }

    private Chart curves(Metric metric) {
        return Chart.percentiles(
                metric,
                new TreeMap<>(Map.of(
                        "base", comparison.base().total().histogram(metric),
                        "candidate", comparison.candidate().total().histogram(metric))));
    }
}
