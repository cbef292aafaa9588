package plaza.loadgen.report.render.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;

/** Writes reports as HdrHistogram's interval log. */
public final class HistogramLog {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final HistogramLogWriter log = new HistogramLogWriter(new PrintStream(bytes, true, UTF_8));
    private final List<Line> lines = new ArrayList<>();

    private record Line(@Nullable String tag, double startSeconds, double endSeconds, Distribution distribution) {}

    private HistogramLog() {}

    /**
     * The log of one report or more, by what their tags are to start with. HdrHistogram's tools read the lines with no tag
     * unless they are given one, so the last report's frame latencies are written that way too.
     */
    public static String of(Map<String, Report> reports) {
        HistogramLog file = new HistogramLog();
        long startMillis = reports.values().iterator().next().run().startedAt().toEpochMilli();
        file.log.outputLogFormatVersion();
        file.log.outputComment("[plaza: times are in microseconds, and Interval_Max in milliseconds]");
        reports.values().stream()
                .filter(Report::partial)
                .map(report -> PlainText.of("[plaza: partial: the run was " + report.whyPartial() + "]"))
                .distinct()
                .forEach(file.log::outputComment);
        file.log.outputStartTime(startMillis);
        file.log.outputBaseTime(startMillis);
        file.log.outputLegend();
        reports.forEach(file::add);
        file.addUntagged(List.copyOf(reports.values()).get(reports.size() - 1));
        // A reader that is given a range of time stops at the first line that starts after it.
        file.lines.stream()
                .sorted(Comparator.comparingDouble(Line::startSeconds))
                .forEach(file::write);
        return file.bytes.toString(UTF_8);
    }

    private void addUntagged(Report report) {
        if (report.total().has(report.total().deliveryTime())) {
            lines.add(new Line(
                    null,
                    0,
                    endSeconds(report),
                    report.total().histogram(report.total().deliveryTime())));
        }
    }

    private static double endSeconds(Report report) {
        return report.run().schedule().elapsed().toMillis() / 1e3;
    }

    private void add(String prefix, Report report) {
        double endSeconds = endSeconds(report);
        double steadySeconds =
                Math.min(endSeconds, report.run().schedule().warmUp().toMillis() / 1e3);
        for (Metric metric : report.knownMetrics().histograms()) {
            add(prefix, 0, endSeconds, report.total(), metric);
            // A tag may hold no comma, space or line break.
            report.cohorts()
                    .forEach((name, cohort) ->
                            add(prefix + URLEncoder.encode(name, UTF_8) + ":", 0, endSeconds, cohort, metric));
            add(prefix + Report.STEADY + ":", steadySeconds, endSeconds, report.steady(), metric);
        }
        for (Interval interval : report.intervals()) {
            for (Metric metric : interval.metrics().histograms()) {
                lines.add(new Line(
                        prefix + "interval." + metric.key(),
                        interval.startMillis() / 1e3,
                        interval.endMillis() / 1e3,
                        interval.histogram(metric)));
            }
        }
    }

    private void add(String prefix, double startSeconds, double endSeconds, Figures figures, Metric metric) {
        if (figures.has(metric)) {
            lines.add(new Line(prefix + metric.key(), startSeconds, endSeconds, figures.histogram(metric)));
        }
    }

    private void write(Line line) {
        Histogram histogram = line.distribution().toHistogram();
        histogram.setTag(line.tag());
        double samplesPerUnit = (double) line.distribution().unit().toSample(1);
        log.outputIntervalHistogram(line.startSeconds(), line.endSeconds(), histogram, samplesPerUnit);
    }
}
