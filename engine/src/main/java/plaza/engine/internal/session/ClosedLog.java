package plaza.engine.internal.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Close;

/** Counts closes by code, and keeps notes on the latest sessions that ended in trouble. */
public final class ClosedLog {
    /** Enough for every session of the largest server to end between two readings. */
    private static final int MOST_NOTES = 65_536;

    private final Map<Integer, Long> byCode = new TreeMap<>();
    private final Deque<SessionNote> notes = new ArrayDeque<>();
    private long noteCount;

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
            if (notes.size() == MOST_NOTES) {
                notes.remove();
            }
            notes.add(connection.note(close));
            noteCount++;
        }
    }
}
