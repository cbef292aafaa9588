package plaza.loadgen.client.meter;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.LongStream;
import plaza.engine.client.Frame;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.report.model.ClientRecord;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;

/** One client's stalls, closes and lost commands. Its frames and the server's notes may both tell of one, and it is counted once. */
final class SessionMeter {
    /** The server's notes are read every few seconds, in which a client has at most a few sessions. */
    private static final int SESSIONS_KEPT = 16;

    private static final class Seen {
        final long id;
        long stallNumber;
        boolean isCloseKnown;
        long commandsSent;

        Seen(long id) {
            this.id = id;
        }
    }

    private final CohortRecorder ledger;
    private final Deque<Seen> sessions = new ArrayDeque<>(1);
    private long longestStallMicros;
    private int closeCode = ClientRecord.NOT_CLOSED;

    SessionMeter(CohortRecorder ledger) {
        this.ledger = ledger;
    }

    void begin(long sessionId) {
        if (sessions.size() == SESSIONS_KEPT) {
            sessions.removeFirst();
        }
        sessions.addLast(new Seen(sessionId));
    }

    void commandSent() {
        sessions.getLast().commandsSent++;
    }

    void stallEnded(Frame frame) {
        stall(sessions.getLast(), frame.stallNumber(), frame.stallNanos() / 1000, false);
    }

    /** The present session has ended, or is about to by the client's own wish if the code is {@code NOT_CLOSED}. */
    void closed(int code) {
        close(sessions.getLast(), code);
    }

    /** Takes in a note if it is about one of this client's sessions. Says whether it ends the present one. */
    boolean note(SessionNote note) {
        for (Seen session : sessions) {
            if (session.id == note.id()) {
                Close close = note.close();
                // A stall that the server did not end with a close was still going on when the client went.
                boolean isOpen = close == null || close.code() == Close.NORMAL || close.code() == Close.LOST;
                if (note.stallMicros() > 0) {
                    stall(session, note.stallNumber(), note.stallMicros(), isOpen);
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

    LongStream sessionIds() {
        return sessions.stream().mapToLong(session -> session.id);
    }

    long longestStallMicros() {
        return longestStallMicros;
    }

    int closeCode() {
        return closeCode;
    }

    private void stall(Seen session, long number, long micros, boolean isOpen) {
        if (number > session.stallNumber) {
            session.stallNumber = number;
            longestStallMicros = Math.max(longestStallMicros, micros);
            if (isOpen) {
                ledger.tally.recordOpen(Metric.STALL_RUN, micros);
            } else {
                ledger.tally.record(Metric.STALL_RUN, micros);
            }
        }
    }

    /** A frame tells only the last command that was applied, so it takes the server's own count to find the rest. */
    private void countLostCommands(Seen session, SessionNote note) {
        if (note.commandsApplied() != SessionNote.NOT_TOLD) {
            ledger.tally.add(Counter.COMMANDS_LOST, Math.max(0, session.commandsSent - note.commandsApplied()));
            session.commandsSent = 0;
        }
    }

    private void close(Seen session, int code) {
        if (!session.isCloseKnown && code != ClientRecord.NOT_CLOSED) {
            ledger.tally.addCloses(code, 1);
            closeCode = code;
        }
        session.isCloseKnown = true;
    }
}
