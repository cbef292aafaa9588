package plaza.loadgen.report.render.html;

import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.loadgen.report.findings.Findings;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.RunOverview;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tables;
import plaza.loadgen.report.render.Verdict;
import plaza.loadgen.report.threshold.MetricPath;

/** The page of one run. */
public final class ReportPage {
    private ReportPage() {}

    /** The whole file, for a judged report. */
    public static String render(Report report) {
        Page page = new Page("plaza report", Verdict.of(report));
        addHighlights(report.total(), page);
        page.facts(RunOverview.of(report));
        page.section("Findings").list(Findings.textsOf(report));
        page.section("Thresholds").table(Tables.thresholds(report.thresholds()));
        addCohorts(report, page.section("Cohorts"));
        page.section("Over time").charts("All cohorts together", TimelineCharts.of(report));
        addPercentiles(report, page.section("Percentiles"));
        page.section("Custom metrics").table(Tables.customMetrics(report));
        for (ServerStats server : report.servers()) {
            addServer(server, page.section(report.servers().size() > 1 ? "Server " + server.target() : "Server"));
        }
        addRun(report.run(), page.section("Run"));
        return page.render();
    }

    private static void addHighlights(Figures total, Page page) {
        page.highlight("clients joined", Amounts.count(total.count(Clients.JOINED)));
        page.highlight("load served", RunOverview.servedShare(total));
        List<String> names = total.metrics().areOfPlaza()
                ? List.of(
                        "frame_latency.p50",
                        "frame_latency.p99",
                        "input_latency.p99",
                        "rebuilds_per_client_minute",
                        "affected_share")
                : List.of("join_time.p99", "message_gap.p50", "message_gap.p99", "messages_per_client_second");
        for (String name : names) {
            MetricPath path = MetricPath.parse(name);
            page.highlight(name.replaceAll("[_.]", " "), Amounts.format(path.value(total), path.unit()));
        }
    }

    private static void addPercentiles(Report report, Page page) {
        page.subheading("The whole run, with its ramp and warm-up").table(Tables.histograms(report.total()));
        Tables.footnotes(report.total()).forEach(page::paragraph);
        String warmUp = Amounts.format(report.run().schedule().warmUp());
        page.charts(
                        "Each cohort over the whole run",
                        report.knownMetrics().histograms().stream()
                                .map(metric -> curves(report, metric))
                                .toList())
                .foldedTable(
                        "Steady percentiles, which leave out the first " + warmUp, Tables.histograms(report.steady()));
    }

    private static Chart curves(Report report, Metric metric) {
        Map<String, Distribution> curves = new LinkedHashMap<>();
        report.cohorts().forEach((name, cohort) -> curves.put(name, cohort.histogram(metric)));
        return Chart.percentiles(metric, curves);
    }

    private static void addCohorts(Report report, Page page) {
        page.table(Tables.cohorts(report)).table(Tables.cohortIncidents(report)).table(rebuilds(report));
        if (report.cohortTimelines().isEmpty()) {
            page.paragraph("This report does not hold each cohort over time, which release 1.0 did not save.");
        } else {
            page.charts("Each cohort over time", CohortCharts.of(report));
        }
        page.foldedTable("The clients that suffered most", Tables.worstClients(report.total(), Tally.WORST_CLIENTS));
        report.cohorts()
                .forEach((name, cohort) ->
                        page.foldedTable("Percentiles of " + name + " over the whole run", Tables.histograms(cohort)));
    }

    private static Table rebuilds(Report report) {
        Table table = new Table("rebuilds in", "client's reason", "count", "share of the run's").words(1);
        double all = Math.max(1.0, (double) report.total().count(Counter.REBUILDS));
        report.cohorts().forEach((name, cohort) -> {
            for (RebuildReason reason : RebuildReason.values()) {
                long count = cohort.count(reason);
                if (count > 0) {
                    table.row(name, reason.key(), Amounts.count(count), Amounts.format(count / all, Unit.SHARE));
                }
            }
        });
        return table;
    }

    private static void addServer(ServerStats server, Page page) {
        Map<String, Distribution> ticks = new LinkedHashMap<>();
        server.tickTime().samples().ifPresent(samples -> ticks.put("tick_time", samples));
        server.tickLateness().samples().ifPresent(samples -> ticks.put("tick_lateness", samples));
        Table counters = new Table("counter", "count");
        server.counters()
                .forEach((name, count) -> count.ifPresent(value -> counters.row(name, Amounts.count((long) value))));
        page.table(Tables.percentiles("histogram", ticks))
                .charts(List.of(Chart.percentiles(
                        "Ticks", "How long each tick took, and how late it began.", Unit.MILLISECONDS, ticks)))
                .table(Tables.pools(server))
                .foldedTable("Counters", counters);
    }

    private static void addRun(Run run, Page page) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("started", run.startedAt().truncatedTo(ChronoUnit.SECONDS).toString());
        facts.put("plaza", run.version());
        facts.put("workload id", run.workloadId());
        facts.put("machine", run.machine().describe());
        Table options = new Table("option", "value");
        run.options().forEach(options::row);
        page.facts(facts).foldedTable("Engine options", options);
    }
}
