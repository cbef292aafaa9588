package plaza.loadgen.report.render;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.MetricPath;

/** The tables that describe a run. */
public final class Tables {
    private Tables() {}

    /** The percentiles of every histogram that has samples. */
    public static Table histograms(Figures figures) {
        Map<String, Distribution> histograms = new LinkedHashMap<>();
        for (Metric metric : figures.metrics().histograms()) {
            histograms.put(metric.key(), figures.histogram(metric));
        }
        return percentiles("histogram", histograms);
    }

    /** A row of percentiles for each histogram that has samples. */
    public static Table percentiles(String heading, Map<String, Distribution> histograms) {
        Table table = new Table(heading, "count", "p50", "p90", "p99", "p99.9", "max");
        histograms.forEach((name, histogram) -> {
            if (!histogram.isEmpty()) {
                table.row(
                        name,
                        Amounts.count(histogram.count()),
                        histogram.percentileText(50),
                        histogram.percentileText(90),
                        histogram.percentileText(99),
                        histogram.percentileText(99.9),
                        histogram.percentileText(100));
            }
        });
        return table;
    }

    /** What the table of histograms leaves out: those without samples or data, and samples that are lower bounds. */
    public static List<String> footnotes(Figures figures) {
        List<String> empty = new ArrayList<>();
        List<String> open = new ArrayList<>();
        for (Metric metric : figures.metrics().histograms()) {
            Distribution histogram = figures.histogram(metric);
            if (histogram.isEmpty()) {
                empty.add(metric.key());
            }
            if (histogram.open() > 0) {
                open.add(Amounts.count(histogram.open()) + " of " + metric.key());
            }
        }
        List<String> absent = MetricSet.OF_PLAZA.histograms().stream()
                .filter(metric -> !metric.is(Instrument.Trait.ONLY_IF_SAMPLED))
                .filter(metric -> figures.metrics().areOfPlaza() && !figures.has(metric))
                .map(Metric::key)
                .toList();
        return Stream.of(
                        footnote("No samples", empty),
                        footnote("No data in this report", absent),
                        footnote("Still open at the end, and counted at their length so far", open))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The metrics that are not built in: for the whole run, after the warm-up, and for each cohort if there are several. */
    public static Table customMetrics(Report report) {
        Table table = new Table("custom metric", "value");
        Map<String, Figures> scopes = new LinkedHashMap<>(Map.of(Report.STEADY, report.steady()));
        scopes.putAll(report.cohorts().size() > 1 ? report.cohorts() : Map.of());
        for (MetricPath path : MetricPath.headlines(report.total().metrics().custom())) {
            table.row(path.toString(), Amounts.format(path.value(report.total()), path.unit()));
            scopes.forEach((name, figures) -> table.row("  " + name, Amounts.format(path.value(figures), path.unit())));
        }
        return table;
    }

    /** What each cohort's players felt. */
    public static Table cohorts(Report report) {
        if (!report.total().metrics().areOfPlaza()) {
            return messageCohorts(report.cohorts());
        }
        Table table = new Table("cohort", "joined", "served", "frame p99", "freezes", "longest freeze");
        report.cohorts()
                .forEach((name, cohort) -> table.row(
                        name,
                        Amounts.count(cohort.count(Clients.JOINED)),
                        RunOverview.servedShare(cohort),
                        cohort.histogram(Metric.FRAME_LATENCY).percentileText(99),
                        count(cohort, Metric.FREEZE),
                        cohort.histogram(Metric.FREEZE).percentileText(100)));
        return table;
    }

    /** The same for a protocol other than plaza's. */
    public static Table messageCohorts(Map<String, ? extends Figures> cohorts) {
        Table table = new Table("cohort", "joined", "served", "messages", "gap p99", "reconnects", "closes");
        cohorts.forEach((name, cohort) -> table.row(
                name,
                Amounts.count(cohort.count(Clients.JOINED)),
                RunOverview.servedShare(cohort),
                count(cohort, Counter.MESSAGES),
                cohort.histogram(Metric.MESSAGE_GAP).percentileText(99),
                count(cohort, Counter.RECONNECTS),
                Amounts.count(cohort.closeCount())));
        return table;
    }

    /** What happened to each cohort's sessions, if its protocol has a mirror. */
    public static Table cohortIncidents(Report report) {
        Table table = new Table("cohort", "affected", "stalls", "rebuilds", "diverged", "closes");
        if (!report.total().metrics().counts(Clients.AFFECTED)) {
            return table;
        }
        report.cohorts()
                .forEach((name, cohort) -> table.row(
                        name,
                        Amounts.format(cohort.rate(Rate.AFFECTED_SHARE), Unit.SHARE),
                        count(cohort, Metric.STALL_RUN),
                        count(cohort, Counter.REBUILDS),
                        cohort.has(Counter.DIVERGENCES) ? Amounts.count(cohort.count(Clients.DIVERGED)) : "-",
                        Amounts.count(cohort.closeCount())));
        return table;
    }

    /** Up to {@code limit} of the clients that suffered most. */
    public static Table worstClients(Figures figures, int limit) {
        Table table =
                new Table("worst client", "cohort", "divergences", "rebuilds", "longest stall", "close code").words(1);
        figures.worstClients().stream()
                .limit(limit)
                .forEach(client -> table.row(
                        Integer.toString(client.id()),
                        client.cohort(),
                        figures.has(Counter.DIVERGENCES) ? Amounts.count(client.divergences()) : "-",
                        figures.has(Counter.REBUILDS) ? Amounts.count(client.rebuilds()) : "-",
                        client.longestStallMicros() == 0
                                ? "-"
                                : Amounts.format(client.longestStallMicros() / 1e3, Unit.MILLISECONDS),
                        client.wasClosed() ? Integer.toString(client.closeCode()) : "-"));
        return table;
    }

    public static Table thresholds(List<Judgement> thresholds) {
        Table table = new Table("threshold", "measured", "result").words(2);
        thresholds.forEach(threshold -> table.row(
                threshold.passed() ? Tone.GOOD : Tone.BAD,
                threshold.expression(),
                threshold.measured(),
                threshold.passed() ? "passed" : "FAILED"));
        return table;
    }

    public static Table pools(ServerStats server) {
        Table table = new Table("pool", "budget", "peak", "at the end", "refusals");
        for (Pool pool : Pool.values()) {
            ServerStats.PoolUsage usage = server.pool(pool.key());
            usage.refusals()
                    .ifPresent(refusals -> table.row(
                            refusals > 0 ? Tone.BAD : Tone.PLAIN,
                            pool.key(),
                            Amounts.format(usage.budgetBytes(), Unit.BYTES),
                            Amounts.format(usage.peakBytes(), Unit.BYTES),
                            Amounts.format(usage.usedBytes(), Unit.BYTES),
                            Amounts.count((long) refusals)));
        }
        return table;
    }

    private static Optional<String> footnote(String label, List<String> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(label + ": " + String.join(", ", items) + ".");
    }

    private static String count(Figures figures, Instrument instrument) {
        return figures.has(instrument) ? Amounts.count(figures.occurrences(instrument)) : "-";
    }
}
