package plaza.loadgen.report.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Spreads spans, such as freezes, over the slots of time that they cover. The slots double in width whenever there
 * would be too many, so it takes the same room however many spans there are.
 */
public final class SpanRecorder {
    /** About the shortest wait that a player notices. */
    public static final long FINEST_SLOT_MILLIS = 250;

    private final long[] clientMicros = new long[Timeline.MAX_INTERVALS];
    private long slotMicros = FINEST_SLOT_MILLIS * 1000;
    private long firstStartMicros = Long.MAX_VALUE;
    private long lastEndMicros;
    private long longestStartMicros;
    private long longestEndMicros;

    /** Adds one client's span, in time since the run's start. */
    public void record(long startMicros, long endMicros) {
        long fromMicros = Math.max(0, startMicros);
        spread(endMicros - fromMicros, fromMicros, endMicros);
        keepIfLongest(fromMicros, endMicros);
    }

    /** Adds spans that were counted from a start {@code laterMillis} after this one's. */
    void add(Spans spans, long laterMillis) {
        while (slotMicros < spans.slotMillis() * 1000) {
            widen();
        }
        for (int i = 0; i < spans.clientMicros().size(); i++) {
            TimeRange slot = spans.slot(i).shiftedBy(laterMillis);
            spread(spans.clientMicros().get(i), slot.startMillis() * 1000, slot.endMillis() * 1000);
        }
        TimeRange longest = spans.longest().shiftedBy(laterMillis);
        keepIfLongest(longest.startMillis() * 1000, longest.endMillis() * 1000);
    }

    /** None, unless a span has had a length. */
    Optional<Spans> spans() {
        if (lastEndMicros == 0) {
            return Optional.empty();
        }
        int slots = (int) ((lastEndMicros - 1) / slotMicros) + 1;
        return Optional.of(new Spans(
                slotMicros / 1000,
                Arrays.stream(clientMicros, 0, slots).boxed().toList(),
                new TimeRange(firstStartMicros / 1000, (lastEndMicros + 999) / 1000),
                new TimeRange(longestStartMicros / 1000, longestEndMicros / 1000)));
    }

    /** The spans of each histogram that has any. */
    public static Map<Metric, Spans> spansOf(Map<Metric, SpanRecorder> recorders) {
        Map<Metric, Spans> all = new HashMap<>();
        recorders.forEach((metric, recorder) -> recorder.spans().ifPresent(spans -> all.put(metric, spans)));
        return all;
    }

    /** Divides client time evenly over a range, so that the parts add up to the whole exactly. */
    private void spread(long micros, long fromMicros, long untilMicros) {
        if (untilMicros <= fromMicros) {
            return;
        }
        firstStartMicros = Math.min(firstStartMicros, fromMicros);
        lastEndMicros = Math.max(lastEndMicros, untilMicros);
        while (untilMicros > slotMicros * clientMicros.length) {
            widen();
        }
        long given = 0;
        for (int slot = (int) (fromMicros / slotMicros); slot * slotMicros < untilMicros; slot++) {
            long coveredMicros = Math.min(untilMicros, (slot + 1) * slotMicros) - fromMicros;
            long due = Math.round((double) coveredMicros / (untilMicros - fromMicros) * micros);
            clientMicros[slot] += due - given;
            given = due;
        }
    }

    private void widen() {
        int half = clientMicros.length / 2;
        for (int slot = 0; slot < half; slot++) {
            clientMicros[slot] = clientMicros[2 * slot] + clientMicros[2 * slot + 1];
        }
        Arrays.fill(clientMicros, half, clientMicros.length, 0);
        slotMicros *= 2;
    }

    /** Of two that are as long, the earlier is kept, in whatever order they come. */
    private void keepIfLongest(long startMicros, long endMicros) {
        long longerByMicros = (endMicros - startMicros) - (longestEndMicros - longestStartMicros);
        if (longerByMicros > 0 || (longerByMicros == 0 && startMicros < longestStartMicros)) {
            longestStartMicros = startMicros;
            longestEndMicros = endMicros;
        }
    }
}
