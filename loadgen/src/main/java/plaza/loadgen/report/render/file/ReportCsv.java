package plaza.loadgen.report.render.file;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.MetricPath;

/** A report with one figure a row, each under the name that thresholds know it by. */
final class ReportCsv {
    private final Csv csv = new Csv("scope", "name", "metric", "value", "unit");

    private final List<MetricPath> paths;

    private ReportCsv(MetricSet metrics) {
        paths = MetricPath.usual(metrics);
    }

    static String of(Report report) {
        ReportCsv rows = new ReportCsv(report.knownMetrics());
        rows.addFlag("run", "", "valid", report.valid());
        rows.addFlag("run", "", "partial", report.partial());
        report.abortedBy().ifPresent(threshold -> rows.addFlag("threshold", threshold, "aborted_run", true));
        rows.addClients("run", "", report.total());
        rows.addClients(Report.STEADY, "", report.steady());
        report.cohorts().forEach((name, cohort) -> rows.addClients("cohort", name, cohort));
        report.servers().forEach(rows::addServer);
        report.generator().ifPresent(usage -> rows.add("generator", "", path -> path.value(usage)));
        report.intervals().forEach(rows::addInterval);
        for (Judgement threshold : report.thresholds()) {
            rows.addFlag("threshold", threshold.expression(), "passed", threshold.passed());
            rows.csv.row(
                    "threshold",
                    threshold.expression(),
                    "value",
                    threshold.value(),
                    threshold.unit().key());
        }
        return rows.csv.render();
    }

    private void addClients(String scope, String name, Figures figures) {
        add(scope, name, path -> path.value(figures));
        figures.closes()
                .forEach((code, count) -> csv.row(scope, name, "clients.closed." + code, count, Unit.NUMBER.key()));
    }

    private void addServer(ServerStats server) {
        add("server", server.target(), path -> path.value(server));
        server.worldCounters()
                .forEach((name, count) -> count.ifPresent(value ->
                        csv.row("server", server.target(), "server.world_counters." + name, value, Unit.NUMBER.key())));
    }

    private void add(String scope, String name, Function<MetricPath, OptionalDouble> value) {
        for (MetricPath path : paths) {
            value.apply(path)
                    .ifPresent(figure ->
                            csv.row(scope, name, path, figure, path.unit().key()));
        }
    }

    private void addFlag(String scope, String name, String metric, boolean flag) {
        csv.row(scope, name, metric, flag ? 1 : 0, Unit.NUMBER.key());
    }

    private void addInterval(Interval interval) {
        addAtEnd(interval, "connected", (double) interval.connected(), Unit.NUMBER);
        for (Counter counter : interval.metrics().counters()) {
            addAtEnd(interval, counter.key(), (double) interval.count(counter), counter.unit());
        }
        for (Metric metric : interval.metrics().histograms()) {
            Distribution histogram = interval.histogram(metric);
            if (!histogram.isEmpty()) {
                addAtEnd(interval, metric.key() + ".p50", histogram.percentile(50), metric.unit());
                addAtEnd(interval, metric.key() + ".p99", histogram.percentile(99), metric.unit());
                addAtEnd(interval, metric.key() + ".max", histogram.max(), metric.unit());
            }
        }
    }

    private void addAtEnd(Interval interval, String metric, double value, Unit unit) {
        csv.row("interval", interval.endMillis() / 1e3, metric, value, unit.key());
    }
}
