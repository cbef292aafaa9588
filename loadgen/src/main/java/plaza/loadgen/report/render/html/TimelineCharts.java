package plaza.loadgen.report.render.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Unit;

/** Draws the run over time. */
final class TimelineCharts {
    private static final List<Counter> TROUBLE = List.of(
            Counter.REBUILDS,
            Counter.DIVERGENCES,
            Counter.RESTARTS,
            Counter.UNDERRUNS,
            Counter.RECONNECTS,
            Counter.COMMANDS_LOST,
            Counter.EVENTS_MISSED);

    private final List<Interval> intervals;

    private TimelineCharts(List<Interval> intervals) {
        this.intervals = intervals;
    }

    static List<Chart> of(List<Interval> intervals) {
        TimelineCharts draw = new TimelineCharts(intervals);
        List<Chart> charts = new ArrayList<>();
        Chart clients = chart("Clients", "Connected at the end of each interval.", Unit.NUMBER);
        charts.add(draw.line(clients, "connected", Interval::connected));
        charts.add(draw.perSecond("Frames", "Received by all clients together.", Counter.FRAMES));
        charts.add(draw.perSecond("Messages", "Received by all clients together.", Counter.MESSAGES));
        charts.add(draw.perSecond("Bytes", "Received by all clients together.", Counter.BYTES));
        MetricSet metrics = intervals.stream().map(Interval::metrics).reduce(MetricSet.BUILT_IN, MetricSet::plus);
        metrics.histograms().forEach(metric -> charts.add(draw.percentiles(metric)));
        for (Counter counter : metrics.custom().counters()) {
            charts.add(draw.perSecond(counter.key(), "Over all clients.", counter));
        }
        Chart trouble = chart("Trouble a second", "Events over all clients.", Unit.NUMBER);
        TROUBLE.stream()
                .filter(counter -> intervals.stream().anyMatch(interval -> interval.count(counter) > 0))
                .forEach(counter -> draw.perSecond(trouble, counter));
        charts.add(trouble);
        return charts;
    }

    private static Chart chart(String title, String caption, Unit unit) {
        return new Chart(title, caption, Chart.Axis.of("time", Unit.MILLISECONDS), Chart.Axis.of("", unit));
    }

    private Chart percentiles(Metric metric) {
        Chart chart = chart(metric.key(), metric.meaning(), metric.unit());
        for (int percent : new int[] {50, 99, 100}) {
            line(chart, percent == 100 ? "max" : "p" + percent, interval -> {
                Distribution histogram = interval.histogram(metric);
                return histogram.isEmpty() ? Double.NaN : histogram.percentile(percent);
            });
        }
        return chart;
    }

    private Chart perSecond(String what, String caption, Counter counter) {
        return perSecond(chart(what + " a second", caption, counter.unit()), counter);
    }

    private Chart perSecond(Chart chart, Counter counter) {
        return line(
                chart,
                counter.key(),
                interval -> interval.has(counter) ? interval.count(counter) / interval.seconds() : Double.NaN);
    }

    private Chart line(Chart chart, String label, ToDoubleFunction<Interval> value) {
        double[] x = intervals.stream().mapToDouble(Interval::endMillis).toArray();
        double[] y = intervals.stream().mapToDouble(value).toArray();
        return chart.line(label, Chart.Stroke.SOLID, x, y);
    }
}
