package plaza.loadgen.client.meter;

import static java.util.Objects.requireNonNull;

import java.util.stream.LongStream;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.report.model.ClientRecord;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.workload.Impairment;

/** Measures one client's joins, closes and served time. A protocol extends it with figures of its own. */
public abstract class ClientMeter {
    protected final CohortRecorder cohort;
    protected final ServedTimeMeter served;
    protected final SessionMeter sessions;
    /** Opens at the scheduled join. The protocol closes it once the client has all that it joined for. */
    protected final Span joinTime;

    // What ranks a client among the worst, if its protocol has a mirror.
    protected long rebuildCount;
    protected long divergenceCount;

    private final int id;
    private boolean isPresent;
    private boolean hasJoined;
    private boolean wasRefused;
    private boolean wasRefusedOnReturn;
    private boolean isRejoining;
    private boolean isClosedByServer;
    private String lastFailure = "";

    protected ClientMeter(int id, CohortRecorder cohort, Impairment link) {
        this.id = id;
        this.cohort = cohort;
        served = new ServedTimeMeter(cohort, link);
        sessions = new SessionMeter(cohort);
        joinTime = new Span(cohort, Metric.JOIN_TIME);
        cohort.tally().add(Clients.REQUESTED, 1);
    }

    /** The client was meant to connect at this time, however late it really does. */
    public void onJoinScheduled(long atNanos) {
        isPresent = true;
        isRejoining = false;
        cohort.addPresent(1, atNanos);
        joinTime.open(atNanos);
        served.joinScheduled(atNanos);
    }

    /** The client will not connect this time. */
    public final void onLoginFailed(String reason) {
        lastFailure = reason;
        cohort.lastClose = reason;
        onRefused();
    }

    /** The generator has come to the client this long after it meant to. */
    public void onLag(long nanos) {
        cohort.record(Metric.GENERATOR_LAG, nanos);
    }

    public void onPause(long nowNanos) {
        cohort.count(Counter.PAUSES, 1);
        served.pause(nowNanos);
    }

    /** Call it before the client wakes, since that plays its backlog. */
    public void onWake(long nowNanos) {
        served.wake(nowNanos);
    }

    /** The client now takes this long to read a frame, which is no time for a healthy one. */
    public final void onPace(long frameGapNanos, long nowNanos) {
        if (frameGapNanos > 0) {
            served.beginFault(nowNanos);
        } else {
            served.endFault(nowNanos);
        }
    }

    /** The client is about to make its own mirror wrong. */
    public final void onCorrupt(long nowNanos) {
        served.instantFault(nowNanos);
    }

    /** The client is about to cut its own connection, which is not counted as a close. */
    public final void onHangUp(long nowNanos) {
        served.instantFault(nowNanos);
        sessions.hangingUp();
    }

    /** The client's time is up. What is unfinished is recorded as open. */
    public void onLeave(long nowNanos) {
        if (isPresent) {
            isPresent = false;
            cohort.addPresent(-1, nowNanos);
            joinTime.abandon(nowNanos);
            served.end(nowNanos);
        }
    }

    /** The server has given the client a session. */
    protected final void onAdmitted(long sessionId, long nowNanos) {
        cohort.tally().add(Clients.JOINED, hasJoined ? 0 : 1);
        cohort.count(Counter.RECONNECTS, isRejoining ? 1 : 0);
        hasJoined = true;
        isRejoining = true;
        isClosedByServer = false;
        served.welcomed(nowNanos);
        sessions.begin(sessionId);
    }

    /** The connection has ended with this WebSocket close code, or could not be made. */
    protected void onClosed(int code, String reason, long nowNanos) {
        if (isPresent) {
            lastFailure = describe(code, reason);
            cohort.lastClose = lastFailure;
            served.closed(code, nowNanos);
        }
        if (sessions.isOpen()) {
            sessions.closed(isPresent || code != Close.NORMAL ? code : ClientRecord.NOT_CLOSED, nowNanos);
        } else if (code != Close.LOST && isPresent) {
            cohort.tally().addCloses(code, 1);
        }
    }

    /** The server has turned the client away. That counts once, and only if it has never joined. */
    protected final void onRefused() {
        if (!hasJoined && !wasRefused) {
            wasRefused = true;
            cohort.tally().add(Clients.REFUSED, 1);
            joinTime.cancel();
        }
    }

    /** The server has turned the client away for good. That counts once, even if it had joined before. */
    protected final void onShutOut() {
        onRefused();
        cohort.tally().add(Clients.REFUSED, wasRefused ? 0 : 1);
        wasRefused = true;
        if (hasJoined && !wasRefusedOnReturn) {
            wasRefusedOnReturn = true;
            cohort.refusedReturns.add(lastFailure);
        }
    }

    /** Takes in a server's note on one of {@link #sessionIds}. Says whether it closed the present session. */
    public final boolean onNote(SessionNote note, long nowNanos) {
        boolean endsSession = sessions.note(note, nowNanos);
        if (endsSession && sessions.isOpen() && isPresent) {
            isClosedByServer = true;
            Close close = requireNonNull(note.close());
            cohort.lastClose = describe(close.code(), close.reason());
        }
        return endsSession;
    }

    /** Counts the client among the affected and the worst. Call it once, last of all. */
    public final void finish() {
        cohort.tally()
                .finish(new ClientRecord(
                        id,
                        cohort.name(),
                        rebuildCount,
                        divergenceCount,
                        sessions.longestStallMicros(),
                        sessions.closeCode()));
    }

    public final CohortRecorder cohort() {
        return cohort;
    }

    public final LongStream sessionIds() {
        return sessions.ids();
    }

    /** Why the client has not joined, or which breach of the protocol ended its session, or an empty string. */
    public final String failure() {
        return !hasJoined || Close.isProtocolFault(sessions.closeCode()) ? lastFailure : "";
    }

    public final boolean hasJoined() {
        return hasJoined;
    }

    /** Whether a note has told of a close that may not have reached the client. */
    public final boolean isClosedByServer() {
        return isClosedByServer;
    }

    /** Whether the client is between its scheduled join and its leave. */
    protected final boolean isPresent() {
        return isPresent;
    }

    private static String describe(int code, String reason) {
        return code == Close.LOST ? reason : code + (reason.isEmpty() ? "" : ", " + reason);
    }
}
