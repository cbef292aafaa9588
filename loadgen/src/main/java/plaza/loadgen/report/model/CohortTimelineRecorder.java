package plaza.loadgen.report.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects one cohort's readings in bounded room. */
public final class CohortTimelineRecorder {
    private final Metric deliveryTime;
    private final List<Counter> counters;
    private final Timeline timeline;
    private final Map<Metric, SpanRecorder> spans = new HashMap<>();

    /** For one of a run's {@code cohorts}, whose protocol has the {@code measured} figures. */
    public CohortTimelineRecorder(MetricSet measured, int cohorts) {
        deliveryTime = measured.deliveryTime();
        counters = CohortTimeline.COUNTERS.stream()
                .filter(measured.counters()::contains)
                .toList();
        timeline = new Timeline(CohortTimeline.maxIntervals(cohorts));
    }

    /** Appends what the cohort's clients on each thread have measured since the previous call. */
    public void add(long startMillis, long endMillis, long connected, List<? extends Figures> parts) {
        Map<Counter, Long> counts = new HashMap<>();
        Distribution times = new Distribution(deliveryTime.unit(), Interval.DIGITS);
        for (Figures part : parts) {
            counters.forEach(counter -> counts.merge(counter, part.count(counter), Long::sum));
            counts.merge(CohortTimeline.CLOSES, part.closeCount(), Long::sum);
            times.add(part.histogram(deliveryTime));
        }
        timeline.add(new Interval(startMillis, endMillis, connected, counts, Map.of(deliveryTime, times)));
    }

    /** Adds what was learnt after the end to the last interval. */
    public void addAftermath(List<? extends Figures> parts) {
        List<Interval> intervals = timeline.intervals();
        if (!intervals.isEmpty()) {
            Interval last = intervals.get(intervals.size() - 1);
            add(last.startMillis(), last.endMillis(), last.connected(), parts);
        }
    }

    public void add(Metric metric, Spans more) {
        spans.computeIfAbsent(metric, unused -> new SpanRecorder()).add(more, 0);
    }

    public CohortTimeline timeline() {
        return new CohortTimeline(timeline.intervals(), SpanRecorder.spansOf(spans));
    }
}
