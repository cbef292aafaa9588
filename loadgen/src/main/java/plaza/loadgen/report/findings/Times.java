package plaza.loadgen.report.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Spans;
import plaza.loadgen.report.model.TimeRange;

/** Says when something happened, in words that follow a clause. There are none where the report does not tell. */
record Times(Report report) {
    /** Such as ", between 4 s and 20 s": from a cohort's first to its last. */
    String ofAll(String cohort, Instrument instrument) {
        return timelineOf(cohort)
                .flatMap(timeline -> instrument instanceof Counter counter
                        ? timeline.extentOf(counter)
                        : Optional.ofNullable(timeline.spans().get(instrument)).map(Spans::extent))
                .map(range -> "," + between(range))
                .orElse("");
    }

    /** Such as ", starting at 6.2 s". */
    String ofLongest(String cohort, Metric metric) {
        return timelineOf(cohort)
                .map(timeline -> timeline.spans().get(metric))
                .map(spans -> ", starting at " + instant(spans.longest().startMillis()))
                .orElse("");
    }

    /** The interval in which a cohort's percentile was highest. */
    Optional<String> ofWorst(String cohort, Metric metric, double percent) {
        return timelineOf(cohort).flatMap(timeline -> ofWorst(timeline.intervals(), metric, percent));
    }

    /** The same for any intervals. */
    Optional<String> ofWorst(List<Interval> intervals, Metric metric, double percent) {
        return intervals.stream()
                .filter(interval -> !interval.histogram(metric).isEmpty())
                .max(Comparator.comparingDouble(
                        interval -> interval.histogram(metric).percentile(percent)))
                .map(interval -> between(interval.range()));
    }

    private Optional<CohortTimeline> timelineOf(String cohort) {
        return Optional.ofNullable(report.cohortTimelines().get(cohort));
    }

    private String between(TimeRange range) {
        long endMillis =
                Math.min(range.endMillis(), report.run().schedule().elapsed().toMillis());
        return " between " + instant(Math.min(range.startMillis(), endMillis)) + " and " + instant(endMillis);
    }

    /** To a tenth of a second at the finest, and never in milliseconds, which would read as a length. */
    private static String instant(long millis) {
        return millis < 1000
                ? Amounts.exact(Math.round(millis / 100.0) / 10.0) + " s"
                : Evidence.millis(Math.round(millis / 100.0) * 100.0);
    }
}
