package plaza.loadgen.report.render.terminal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.loadgen.report.findings.Findings;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.render.RunOverview;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tables;
import plaza.loadgen.report.render.Verdict;

/** A run for the terminal: the verdict first, then the figures, then what they point to. */
public final class Summary {
    private static final List<Metric> DRAWN =
            List.of(Metric.FRAME_LATENCY, Metric.MESSAGE_GAP, Metric.FREEZE, Metric.STALL_RUN, Metric.ENTER_BACKLOG);

    /** The JSON and the page list them all. */
    private static final int WORST_CLIENTS_SHOWN = 3;

    private Summary() {}

    /** The summary of a judged report. */
    public static String of(Report report, Style style) {
        Figures total = report.total();
        TextPage page = new TextPage(style)
                .verdict(Verdict.of(report))
                .facts(RunOverview.of(report))
                .table(percentiles(report));
        Tables.footnotes(total).forEach(page::footnote);
        if (hasSteadyRow(report)) {
            page.footnote("Every row but " + Report.STEADY + " includes the warm-up.");
        }
        for (Metric metric : DRAWN) {
            if (!total.histogram(metric).isEmpty()) {
                Table bars = TextHistogram.of(metric, total.histogram(metric), style);
                if (bars.rows().size() > 1) {
                    page.table(bars);
                }
            }
        }
        if (report.cohorts().size() > 1) {
            page.table(Tables.cohorts(report)).table(Tables.cohortIncidents(report));
        }
        return page.table(Tables.customMetrics(report))
                .table(Tables.worstClients(total, WORST_CLIENTS_SHOWN))
                .table(Tables.thresholds(report.thresholds()))
                .list("Findings", Findings.textsOf(report))
                .toString();
    }

    private static Table percentiles(Report report) {
        Map<String, Distribution> histograms = new LinkedHashMap<>();
        for (Metric metric : report.total().metrics().histograms()) {
            histograms.put(metric.key(), report.total().histogram(metric));
            if (metric.equals(report.total().deliveryTime()) && hasSteadyRow(report)) {
                histograms.put("  " + Report.STEADY, report.steady().histogram(metric));
            }
        }
        if (report.run().mode() == Run.Mode.SIMULATED) {
            // On a virtual clock nothing is ever late.
            histograms.remove(Metric.GENERATOR_LAG.key());
        }
        return Tables.percentiles("histogram", histograms);
    }

    private static boolean hasSteadyRow(Report report) {
        return !report.run().schedule().warmUp().isZero()
                && !report.steady().histogram(report.total().deliveryTime()).isEmpty();
    }
}
