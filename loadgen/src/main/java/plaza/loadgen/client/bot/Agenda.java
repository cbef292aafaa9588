package plaza.loadgen.client.bot;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import plaza.engine.text.InputException;

/** What one bot has asked to do later, in the order of its times, and of its asking where those are the same. */
final class Agenda {
    /** Far more than a player has in hand. A bot that gets here adds them faster than they end. */
    static final int MAX_ENTRIES = 10_000;

    /**
     * Something to do.
     *
     * @param periodNanos 0 if it is done once
     */
    record Entry(long dueNanos, long number, long periodNanos, Runnable action) {}

    private static final Comparator<Entry> ORDER =
            Comparator.comparingLong(Entry::dueNanos).thenComparingLong(Entry::number);

    private final NavigableSet<Entry> entries = new TreeSet<>(ORDER);
    private long added;
    private long firstDueNanos = Long.MAX_VALUE;

    long firstDueNanos() {
        return firstDueNanos;
    }

    Entry add(long dueNanos, long periodNanos, Runnable action) {
        if (entries.size() == MAX_ENTRIES) {
            throw new InputException("A bot can have at most " + MAX_ENTRIES
                    + " running timers, and as many actions that wait. Start fewer.");
        }
        Entry entry = new Entry(dueNanos, added++, periodNanos, action);
        entries.add(entry);
        firstDueNanos = Math.min(firstDueNanos, dueNanos);
        return entry;
    }

    void remove(Entry entry) {
        entries.remove(entry);
        firstDueNanos = entries.isEmpty() ? Long.MAX_VALUE : entries.first().dueNanos();
    }

    Entry removeFirst() {
        Entry first = entries.first();
        remove(first);
        return first;
    }
}
