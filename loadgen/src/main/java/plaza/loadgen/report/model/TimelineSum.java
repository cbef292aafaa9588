package plaza.loadgen.report.model;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Resamples timelines whose intervals do not line up onto one row of slots, and adds them. */
final class TimelineSum {
    /** Generators that are told to end together still end this far apart, which is too short to measure a rate in. */
    private static final long TIMER_SLACK_MILLIS = 100;

    private final List<List<Interval>> timelines;
    private final long endMillis;
    private final long slotMillis;
    private final long lastSlot;

    TimelineSum(List<List<Interval>> timelines, int maxIntervals) {
        this.timelines = timelines;
        this.endMillis = timelines.stream()
                .flatMap(List::stream)
                .mapToLong(Interval::endMillis)
                .max()
                .orElse(0);
        long lastSlotStartsByMillis = Math.max(0, endMillis - TIMER_SLACK_MILLIS);
        long widthMillis = Timeline.FINEST_SLOT_MILLIS;
        while (lastSlotStartsByMillis / widthMillis >= maxIntervals) {
            widthMillis *= 2;
        }
        this.slotMillis = widthMillis;
        this.lastSlot = lastSlotStartsByMillis / widthMillis;
    }

    List<Interval> intervals() {
        SortedMap<Long, Interval> sums = new TreeMap<>();
        timelines.stream().flatMap(List::stream).forEach(interval -> spread(interval, sums));
        sums.replaceAll((slot, sum) -> sum.movedTo(slot * slotMillis, endOf(slot), connectedAt(endOf(slot))));
        return List.copyOf(sums.values());
    }

    /** The outermost parts are open-ended, so that nothing is lost whatever times a saved report gives. */
    private void spread(Interval interval, SortedMap<Long, Interval> sums) {
        long first = slotAt(interval.startMillis());
        long last = Math.max(first, slotAt(interval.endMillis() - 1));
        for (long slot = first; slot <= last; slot++) {
            long fromMillis = slot == first ? Long.MIN_VALUE : slot * slotMillis;
            long untilMillis = slot == last ? Long.MAX_VALUE : endOf(slot);
            sums.merge(slot, interval.part(fromMillis, untilMillis), Interval::beside);
        }
    }

    private long slotAt(long millis) {
        return Math.max(0, Math.min(millis / slotMillis, lastSlot));
    }

    private long endOf(long slot) {
        return slot == lastSlot ? endMillis : (slot + 1) * slotMillis;
    }

    private long connectedAt(long millis) {
        return Math.round(timelines.stream()
                .mapToDouble(timeline -> connectedAt(millis, timeline))
                .sum());
    }

    /** Clients come and go evenly between two readings, and a generator has none before its start or after its end. */
    private static double connectedAt(long millis, List<Interval> timeline) {
        long connected = 0;
        long readAtMillis = 0;
        for (Interval interval : timeline) {
            if (millis < interval.endMillis()) {
                double elapsedSeconds = (millis - interval.startMillis()) / 1e3;
                double share = elapsedSeconds > 0 ? elapsedSeconds / interval.seconds() : 0;
                return connected + share * (interval.connected() - connected);
            }
            connected = interval.connected();
            readAtMillis = interval.endMillis();
        }
        return millis - readAtMillis <= TIMER_SLACK_MILLIS ? connected : 0;
    }
}
