package plaza.loadgen.client.meter;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.LongStream;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.report.model.ClientRecord;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;

/** One client's stalls, closes and lost commands. Each is counted once, even if the server's notes tell of it too. */
public final class SessionMeter {
    /** The server's notes are read every few seconds, in which a client has at most a few sessions. */
    private static final int SESSIONS_KEPT = 16;

    private static final class Session {
        final long id;
        long stallNumber;
        boolean isCloseKnown;
        long commandsSent;

        /** When the client knew that the session was over. */
        long endedNanos = Long.MAX_VALUE;

        Session(long id) {
            this.id = id;
        }
    }

    private final CohortRecorder cohort;
    private final Deque<Session> sessions = new ArrayDeque<>(1);
    private boolean isOpen;
    private long longestStallMicros;
    private int closeCode = ClientRecord.NOT_CLOSED;

    SessionMeter(CohortRecorder cohort) {
        this.cohort = cohort;
    }

    void begin(long sessionId) {
        if (sessions.size() == SESSIONS_KEPT) {
            sessions.removeFirst();
        }
        sessions.addLast(new Session(sessionId));
        isOpen = true;
    }

    /** Whether the client has a session, as far as it knows. */
    boolean isOpen() {
        return isOpen;
    }

    public void commandSent() {
        if (isOpen) {
            sessions.getLast().commandsSent++;
        }
    }

    public void stallEnded(long number, long lengthNanos, long atNanos) {
        stall(sessions.getLast(), number, lengthNanos / 1000, atNanos, false);
    }

    void hangingUp() {
        if (isOpen) {
            close(sessions.getLast(), ClientRecord.NOT_CLOSED);
        }
    }

    /** The present session has ended, by the client's own wish if the code is {@code NOT_CLOSED}. */
    void closed(int code, long nowNanos) {
        sessions.getLast().endedNanos = nowNanos;
        isOpen = false;
        close(sessions.getLast(), code);
    }

    /** Takes in a note if it is about one of this client's sessions. Says whether it ends the present one. */
    boolean note(SessionNote note, long nowNanos) {
        for (Session session : sessions) {
            if (session.id == note.id()) {
                Close close = note.close();
                // A stall that the server did not end with a close was still going on when the client went.
                boolean isUnfinished = close == null || close.code() == Close.NORMAL || close.code() == Close.LOST;
                if (note.stallMicros() > 0) {
                    // A note does not say when the stall ended, so the latest time that it can have stands in.
                    stall(
                            session,
                            note.stallNumber(),
                            note.stallMicros(),
                            Math.min(nowNanos, session.endedNanos),
                            isUnfinished);
                }
                if (close != null) {
                    close(session, close.code() == Close.NORMAL ? ClientRecord.NOT_CLOSED : close.code());
                    countLostCommands(session, note);
                }
                return close != null && session == sessions.getLast();
            }
        }
        return false;
    }

    LongStream ids() {
        return sessions.stream().mapToLong(session -> session.id);
    }

    long longestStallMicros() {
        return longestStallMicros;
    }

    int closeCode() {
        return closeCode;
    }

    private void stall(Session session, long number, long micros, long endNanos, boolean isUnfinished) {
        if (number > session.stallNumber) {
            session.stallNumber = number;
            longestStallMicros = Math.max(longestStallMicros, micros);
            cohort.recordSpan(Metric.STALL_RUN, endNanos - micros * 1000, endNanos, isUnfinished);
        }
    }

    /** A frame tells only the last command that was applied, so it takes the server's own count to find the rest. */
    private void countLostCommands(Session session, SessionNote note) {
        if (note.commandsApplied() != SessionNote.NOT_TOLD) {
            cohort.count(Counter.COMMANDS_LOST, Math.max(0, session.commandsSent - note.commandsApplied()));
            session.commandsSent = 0;
        }
    }

    private void close(Session session, int code) {
        if (!session.isCloseKnown && code != ClientRecord.NOT_CLOSED) {
            cohort.tally().addCloses(code, 1);
            closeCode = code;
        }
        session.isCloseKnown = true;
    }
}
