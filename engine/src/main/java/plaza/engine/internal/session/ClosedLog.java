package plaza.engine.internal.session;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.internal.wire.Close;

/** Counts closes by code, and keeps notes on the latest sessions that ended in trouble. */
public final class ClosedLog {
    /** Enough for every session of the largest server to end between two readings. */
    private static final int MOST_NOTES = 65_536;

    /** Older notes go once there are more than these, so that a server which runs for days does not fill up with them. */
    private static final int NOTES_KEPT_AT_ANY_AGE = 1024;

    private static final long KEPT_MICROS = Duration.ofMinutes(10).toNanos() / 1000;

    private final TickTime now;
    private final Map<Integer, Long> byCode = new TreeMap<>();
    private final Deque<SessionNote> notes = new ArrayDeque<>();
    /** When each note was made. */
    private final LongRing notedMicros = new LongRing();

    private long noteCount;

    ClosedLog(TickTime now) {
        this.now = now;
    }

    public Map<Integer, Long> byCode() {
        return new TreeMap<>(byCode);
    }

    public long noteCount() {
        return noteCount;
    }

    /** The notes that came after this many, as far as they are still kept. */
    public List<SessionNote> notesAfter(long count) {
        return notes.stream()
                .skip(Math.max(0, notes.size() - (noteCount - Math.max(0, Math.min(count, noteCount)))))
                .toList();
    }

    void count(Close close) {
        byCode.merge(close.code(), 1L, Long::sum);
    }

    void add(SessionConnection connection, Close close) {
        count(close);
        if (close.code() != Close.NORMAL || connection.pacer.isStalled() || connection.hasLostCommands()) {
            while (notes.size() == MOST_NOTES || (notes.size() >= NOTES_KEPT_AT_ANY_AGE && isOldestExpired())) {
                notes.remove();
                notedMicros.removeFirst();
            }
            notes.add(connection.note(close));
            notedMicros.add(now.scheduledMicros);
            noteCount++;
        }
    }

    private boolean isOldestExpired() {
        return now.scheduledMicros - notedMicros.get(0) > KEPT_MICROS;
    }
}
