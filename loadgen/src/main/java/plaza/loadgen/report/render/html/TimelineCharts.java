package plaza.loadgen.report.render.html;

import static plaza.loadgen.report.render.html.IntervalLines.chart;

import java.util.ArrayList;
import java.util.List;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;

/** Draws the run over time, all cohorts together. */
final class TimelineCharts {
    private static final List<Counter> TROUBLE = List.of(
            Counter.REBUILDS,
            Counter.DIVERGENCES,
            Counter.RESTARTS,
            Counter.UNDERRUNS,
            Counter.RECONNECTS,
            Counter.COMMANDS_LOST,
            Counter.EVENTS_MISSED,
            Counter.LOST_FRAMES);

    private final IntervalLines lines;

    private TimelineCharts(List<Interval> intervals) {
        lines = new IntervalLines(intervals);
    }

    static List<Chart> of(Report report) {
        TimelineCharts draw = new TimelineCharts(report.intervals());
        List<Chart> charts = new ArrayList<>();
        charts.add(draw.lines.connected(
                chart("Clients", "Connected at the end of each interval.", Unit.NUMBER), "connected"));
        charts.add(draw.perSecond("Frames", "Received by all clients together.", Counter.FRAMES));
        charts.add(draw.perSecond("Messages", "Received by all clients together.", Counter.MESSAGES));
        charts.add(draw.perSecond("Bytes", "Received by all clients together.", Counter.BYTES));
        MetricSet metrics =
                report.intervals().stream().map(Interval::metrics).reduce(MetricSet.BUILT_IN, MetricSet::plus);
        for (Metric metric : metrics.histograms()) {
            if (!metric.is(Instrument.Trait.SPANNED)) {
                charts.add(draw.percentiles(metric));
            } else if (report.cohortTimelines().isEmpty()) {
                charts.add(draw.longestWaits(metric));
            }
        }
        for (Counter counter : metrics.custom().counters()) {
            charts.add(draw.perSecond(counter.key(), "Over all clients.", counter));
        }
        Chart trouble = chart("Trouble a second", "Events over all clients.", Unit.NUMBER);
        TROUBLE.forEach(counter -> draw.lines.perSecond(trouble, counter.key(), Chart.Stroke.BARS, counter));
        // Some trouble is learnt only after the end, and then the chart would say that there was none.
        if (trouble.hasShape()
                || TROUBLE.stream().allMatch(counter -> report.total().count(counter) == 0)) {
            charts.add(trouble);
        }
        return charts;
    }

    private Chart percentiles(Metric metric) {
        Chart chart = chart(metric.key(), metric.meaning(), metric.unit());
        lines.percentile(chart, "p50", metric, 50);
        lines.percentile(chart, "p99", metric, 99);
        return metric.equals(Metric.MESSAGE_GAP)
                ? lines.longestUnderWay(chart, "longest under way", Chart.Stroke.STEPS, metric)
                : lines.percentile(chart, "max", metric, 100);
    }

    /** All that can be told of waits where {@link CohortCharts} has no spans to draw. */
    private Chart longestWaits(Metric metric) {
        Chart chart =
                chart(metric.key(), metric.meaning() + " Those that outlasted the run are left out.", metric.unit());
        return lines.longestUnderWay(chart, "longest under way", Chart.Stroke.BARS, metric);
    }

    private Chart perSecond(String what, String caption, Counter counter) {
        return lines.perSecond(
                chart(what + " a second", caption, counter.unit()), counter.key(), Chart.Stroke.STEPS, counter);
    }
}
