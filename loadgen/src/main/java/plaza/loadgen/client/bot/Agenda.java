package plaza.loadgen.client.bot;

import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import plaza.engine.text.InputException;

/** What one bot or protocol has asked to do later, in the order of its times, and of its asking where those are the same. */
public final class Agenda {
    /** Far more than a player has in hand. A bot that gets here adds them faster than they end. */
    static final int MAX_ENTRIES = 10_000;

    /** Clients are polled no more often, and code that kept asking for less would never let time go on. */
    private static final long SHORTEST_NANOS = 1_000_000;

    /** Longer than any run, and short enough to add to any instant. */
    private static final Duration LONGEST = Duration.ofDays(365);

    /**
     * Something to do.
     *
     * @param periodNanos 0 if it is done once
     */
    public record Entry(long dueNanos, long number, long periodNanos, Runnable action) {}

    private static final Comparator<Entry> ORDER =
            Comparator.comparingLong(Entry::dueNanos).thenComparingLong(Entry::number);

    private final NavigableSet<Entry> entries = new TreeSet<>(ORDER);
    private long added;
    private long firstDueNanos = Long.MAX_VALUE;

    /** A delay, a period or a timeout that a user's code has given. */
    public static long nanosOf(Duration length) {
        if (length.isNegative()) {
            throw new InputException("A delay, a period or a timeout cannot be negative.");
        }
        return Math.max(SHORTEST_NANOS, (length.compareTo(LONGEST) < 0 ? length : LONGEST).toNanos());
    }

    public long firstDueNanos() {
        return firstDueNanos;
    }

    public Entry add(long dueNanos, long periodNanos, Runnable action) {
        if (entries.size() == MAX_ENTRIES) {
            throw new InputException("A bot can have at most " + MAX_ENTRIES
                    + " running timers, and as many actions that wait. Start fewer.");
        }
        Entry entry = new Entry(dueNanos, added++, periodNanos, action);
        entries.add(entry);
        firstDueNanos = Math.min(firstDueNanos, dueNanos);
        return entry;
    }

    public void clear() {
        entries.clear();
        firstDueNanos = Long.MAX_VALUE;
    }

    void remove(Entry entry) {
        entries.remove(entry);
        firstDueNanos = entries.isEmpty() ? Long.MAX_VALUE : entries.first().dueNanos();
    }

    public Entry removeFirst() {
        Entry first = entries.first();
        remove(first);
        return first;
    }
}
