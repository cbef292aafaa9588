package plaza.loadgen.report.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One cohort over time. A {@link CohortTimelineRecorder} makes it.
 *
 * @param intervals with the cohort's {@link Figures#deliveryTime}, and those of {@link #COUNTERS} that its protocol has
 * @param spans for each {@link Instrument.Trait#SPANNED} histogram that has samples
 */
public record CohortTimeline(List<Interval> intervals, Map<Metric, Spans> spans) {
    /** Closes of every code, which {@link Figures} count apart from their counters. */
    public static final Counter CLOSES = Counter.named("closes");

    /** What goes wrong for a client at one moment. */
    public static final List<Counter> COUNTERS = List.of(
            CLOSES,
            Counter.DIVERGENCES,
            Counter.REBUILDS,
            Counter.RECONNECTS,
            Counter.SEATS_LOST,
            Counter.EVENTS_MISSED,
            Counter.LOST_FRAMES,
            Counter.UNDERRUNS);

    /** Over all of a report's cohorts. Up to sixteen have intervals as fine as the run's, and more have wider ones. */
    private static final int MAX_INTERVALS_IN_ALL = 16 * Timeline.MAX_INTERVALS;

    public CohortTimeline {
        intervals = List.copyOf(intervals);
        spans = Map.copyOf(spans);
    }

    /** The most intervals that each of this many cohorts may have. */
    public static int maxIntervals(int cohorts) {
        return Math.max(1, Math.min(Timeline.MAX_INTERVALS, MAX_INTERVALS_IN_ALL / Math.max(1, cohorts)));
    }

    /** A cohort's part in one generator, which began {@code laterMillis} after the first. */
    public record Part(CohortTimeline timeline, long laterMillis) {}

    /** Adds up what generators that ran side by side had of one of the run's {@code cohorts}. */
    public static CohortTimeline sideBySide(List<Part> parts, int cohorts) {
        List<List<Interval>> timelines = new ArrayList<>();
        Map<Metric, SpanRecorder> sums = new HashMap<>();
        for (Part part : parts) {
            timelines.add(part.timeline.intervals.stream()
                    .map(interval -> interval.shiftedBy(part.laterMillis))
                    .toList());
            part.timeline.spans.forEach((metric, spans) ->
                    sums.computeIfAbsent(metric, unused -> new SpanRecorder()).add(spans, part.laterMillis));
        }
        return new CohortTimeline(
                        new TimelineSum(timelines, maxIntervals(cohorts)).intervals(), SpanRecorder.spansOf(sums))
                .packed();
    }

    /** The same in less room, for one that is only read. */
    public CohortTimeline packed() {
        return new CohortTimeline(intervals.stream().map(Interval::packed).toList(), spans);
    }

    /** From the start of the first interval in which a counter rose to the end of the last, if it did in any. */
    public Optional<TimeRange> extentOf(Counter counter) {
        return intervals.stream()
                .filter(interval -> interval.count(counter) > 0)
                .map(Interval::range)
                .reduce((first, last) -> new TimeRange(first.startMillis(), last.endMillis()));
    }
}
