package plaza.loadgen.report.render.html;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;

/** Draws figures of a row of intervals as lines of a chart over time. */
record IntervalLines(List<Interval> intervals) {
    static Chart chart(String title, String caption, Unit unit) {
        return new Chart(
                title, caption, new Chart.Axis("", Unit.MILLISECONDS, Chart.Scale.TIME), Chart.Axis.of("", unit));
    }

    /** A count at the end of each interval, with none connected at the start. */
    Chart connected(Chart chart, String label) {
        return line(chart, label, Chart.Stroke.SOLID, 0, intervals.stream().mapToDouble(Interval::connected));
    }

    Chart perSecond(Chart chart, String label, Chart.Stroke stroke, Counter counter) {
        return line(
                chart,
                label,
                stroke,
                Double.NaN,
                intervals.stream()
                        .mapToDouble(interval ->
                                interval.has(counter) ? interval.count(counter) / interval.seconds() : Double.NaN));
    }

    Chart percentile(Chart chart, String label, Metric metric, double percent) {
        return line(chart, label, Chart.Stroke.STEPS, Double.NaN, percentiles(metric, percent));
    }

    /** A wait is counted in the interval in which it ends. This also draws it across the earlier ones that it must have reached into. */
    Chart longestUnderWay(Chart chart, String label, Chart.Stroke stroke, Metric metric) {
        double[] longest = percentiles(metric, 100).toArray();
        for (int last = 0; last < longest.length; last++) {
            double latestStartMillis = intervals.get(last).endMillis() - longest[last];
            for (int i = last - 1; i >= 0 && intervals.get(i).endMillis() > latestStartMillis; i--) {
                longest[i] = longest[i] > longest[last] ? longest[i] : longest[last];
            }
        }
        return line(chart, label, stroke, Double.NaN, Arrays.stream(longest));
    }

    private DoubleStream percentiles(Metric metric, double percent) {
        return intervals.stream()
                .mapToDouble(interval ->
                        interval.histogram(metric).percentileIfAny(percent).orElse(Double.NaN));
    }

    private Chart line(Chart chart, String label, Chart.Stroke stroke, double atStart, DoubleStream values) {
        DoubleStream start = intervals.stream().limit(1).mapToDouble(Interval::startMillis);
        double[] x = DoubleStream.concat(start, intervals.stream().mapToDouble(Interval::endMillis))
                .toArray();
        double[] y = DoubleStream.concat(DoubleStream.of(atStart), values)
                .limit(x.length)
                .toArray();
        return chart.line(label, stroke, x, y);
    }
}
