package plaza.loadgen.report.model;

import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Collects a run's intervals in bounded room. They fall into slots of one second, counted from the run's start, and the
 * slots double in width whenever there would be too many.
 */
public final class Timeline {
    /** About as many points as a chart shows; a day-long run then has one for every 512 s. */
    public static final int MAX_INTERVALS = 240;

    static final long FINEST_SLOT_MILLIS = 1000;

    private final int maxIntervals;
    private SortedMap<Long, Interval> slots = new TreeMap<>();
    private long slotMillis = FINEST_SLOT_MILLIS;

    public Timeline() {
        this(MAX_INTERVALS);
    }

    Timeline(int maxIntervals) {
        this.maxIntervals = maxIntervals;
    }

    /**
     * Adds up the timelines of generators that ran side by side, counted from the same start. They may begin and end at
     * any time, and have intervals of any width. The sum's intervals adjoin, and hold every count and sample.
     */
    public static List<Interval> sideBySide(List<List<Interval>> timelines) {
        return new TimelineSum(timelines, MAX_INTERVALS).intervals();
    }

    /** Appends what was measured since the previous call. The figures are copied, so the caller may reset them. */
    public void add(long startMillis, long endMillis, long connected, Figures figures) {
        add(Interval.of(startMillis, endMillis, connected, figures));
    }

    void add(Interval interval) {
        widenFor(interval);
        if (!slots.isEmpty() && slots.lastKey() < slotOf(interval)) {
            slots.computeIfPresent(slots.lastKey(), (slot, finished) -> finished.packed());
        }
        slots.merge(slotOf(interval), interval, Interval::followedBy);
    }

    /** The run so far, in order. */
    public List<Interval> intervals() {
        return List.copyOf(slots.values());
    }

    private void widenFor(Interval interval) {
        while (slotOf(interval) >= maxIntervals) {
            slotMillis *= 2;
            slots = slotted(slots.values());
            slots.replaceAll((slot, joined) -> joined.packed());
        }
    }

    private SortedMap<Long, Interval> slotted(Collection<Interval> intervals) {
        SortedMap<Long, Interval> slotted = new TreeMap<>();
        intervals.forEach(interval -> slotted.merge(slotOf(interval), interval, Interval::followedBy));
        return slotted;
    }

    /** Goes by the middle, so that a timer that fires a little early or late does not move an interval. */
    private long slotOf(Interval interval) {
        return (interval.startMillis() + interval.endMillis()) / 2 / slotMillis;
    }
}
