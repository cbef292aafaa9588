package plaza.loadgen.report.render.html;

import static plaza.loadgen.report.render.html.IntervalLines.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Spans;
import plaza.loadgen.report.model.TimeRange;
import plaza.loadgen.report.model.Unit;

/** Draws the cohorts over time, with a line for each. */
final class CohortCharts {
    private final Report report;
    private final List<Chart> charts = new ArrayList<>();

    private CohortCharts(Report report) {
        this.report = report;
    }

    static List<Chart> of(Report report) {
        CohortCharts draw = new CohortCharts(report);
        draw.waits("Clients frozen", "How many had no fresh world to draw", Metric.FREEZE);
        draw.waits("Clients stalled", "How many the server was holding frames back from", Metric.STALL_RUN);
        // One cohort's are the whole run's, which are charted anyway.
        if (report.cohorts().size() > 1) {
            Metric metric = report.total().deliveryTime();
            draw.add(
                    chart(metric.key() + " p99", metric.meaning(), metric.unit()),
                    (chart, cohort, lines) -> lines.percentile(chart, cohort, metric, 99));
            draw.add(
                    chart("Clients connected", "At the end of each interval.", Unit.NUMBER),
                    (chart, cohort, lines) -> lines.connected(chart, cohort));
        }
        draw.waits("Clients filling a view", "How many were still owed enters", Metric.ENTER_BACKLOG);
        for (Counter counter : CohortTimeline.COUNTERS) {
            draw.add(
                    chart(counter.key(), "How many a second, in each cohort that had any.", Unit.NUMBER),
                    (chart, cohort, lines) -> lines.perSecond(chart, cohort, Chart.Stroke.BARS, counter));
        }
        return draw.charts;
    }

    private interface CohortLine {
        void draw(Chart chart, String cohort, IntervalLines lines);
    }

    private void add(Chart chart, CohortLine line) {
        report.cohortTimelines()
                .forEach((cohort, timeline) -> line.draw(chart, cohort, new IntervalLines(timeline.intervals())));
        charts.add(chart);
    }

    private void waits(String title, String caption, Metric metric) {
        if (!report.total().has(metric)) {
            return;
        }
        Chart chart = chart(title, caption + ". A short wait counts as part of a client.", Unit.NUMBER);
        report.cohortTimelines().forEach((cohort, timeline) -> {
            SortedMap<Long, Double> bars = meanClientsUntil(timeline.spans().get(metric));
            chart.line(
                    cohort,
                    Chart.Stroke.BARS,
                    bars.keySet().stream().mapToDouble(Long::doubleValue).toArray(),
                    bars.values().stream().mapToDouble(Double::doubleValue).toArray());
        });
        charts.add(chart);
    }

    /** The mean number of clients that were waiting, by the time until which it holds, from the run's start to its end. */
    private SortedMap<Long, Double> meanClientsUntil(@Nullable Spans spans) {
        long endMillis = Math.max(0, report.run().schedule().elapsed().toMillis());
        SortedMap<Long, Double> bars = new TreeMap<>(Map.of(0L, 0.0));
        for (int i = 0; spans != null && i < spans.clientMicros().size(); i++) {
            TimeRange slot = spans.slot(i);
            if (slot.lengthMillis() > 0 && slot.startMillis() < endMillis) {
                bars.putIfAbsent(slot.startMillis(), 0.0);
                bars.put(
                        Math.min(endMillis, slot.endMillis()),
                        spans.clientMicros().get(i) / 1e3 / slot.lengthMillis());
            }
        }
        bars.putIfAbsent(endMillis, 0.0);
        return bars;
    }
}
