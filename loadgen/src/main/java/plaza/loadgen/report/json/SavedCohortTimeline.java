package plaza.loadgen.report.json;

import static java.util.Objects.requireNonNull;
import static plaza.loadgen.report.json.DamagedValueException.require;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.SpanRecorder;
import plaza.loadgen.report.model.Spans;
import plaza.loadgen.report.model.Timeline;

/** One entry of {@code cohort_timelines}. */
record SavedCohortTimeline(List<Interval> intervals, Map<String, Spans> spans) {
    /** With slots this wide, the spans cover more than the ten years that a report may. */
    private static final long MAX_SLOT_MILLIS = SpanRecorder.FINEST_SLOT_MILLIS << 23;

    static SavedCohortTimeline of(CohortTimeline timeline) {
        List<Metric> metrics =
                timeline.spans().keySet().stream().sorted(Instrument.ORDER).toList();
        return new SavedCohortTimeline(
                timeline.intervals(),
                SavedFigures.byKey(
                        metrics, metric -> requireNonNull(timeline.spans().get(metric))));
    }

    CohortTimeline load() {
        Map<Metric, Spans> known = new HashMap<>();
        for (Metric metric : Metric.builtIn()) {
            Spans saved = spans.get(metric.key());
            if (saved != null) {
                check("spans." + metric, saved);
                known.put(metric, saved);
            }
        }
        return new CohortTimeline(intervals, known).packed();
    }

    private static void check(String key, Spans spans) {
        long slotMillis = spans.slotMillis();
        require(
                slotMillis >= SpanRecorder.FINEST_SLOT_MILLIS && slotMillis <= MAX_SLOT_MILLIS,
                key + ".slot_ms",
                "the width of a slot");
        require(
                spans.clientMicros().size() <= Timeline.MAX_INTERVALS,
                key + ".client_time_us",
                "at most " + Timeline.MAX_INTERVALS + " slots");
        require(spans.extent().lengthMillis() >= 0, key + ".extent", "a start and a later end");
        require(spans.longest().lengthMillis() >= 0, key + ".longest", "a start and a later end");
    }
}
