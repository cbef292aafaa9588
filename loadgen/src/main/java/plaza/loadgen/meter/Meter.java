package plaza.loadgen.meter;

import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;
import plaza.engine.stats.SessionNote;
import plaza.engine.wire.Close;
import plaza.loadgen.report.ClientRecord;
import plaza.loadgen.report.Clients;
import plaza.loadgen.report.Counter;
import plaza.loadgen.report.Metric;
import plaza.loadgen.report.Tally;

/** Measures one client. Besides what the client reports, its driver tells it what was scheduled when. */
public final class Meter implements ClientListener {
    private final int id;
    private final Ledger ledger;
    private final ClockOffset clock;
    private final Supplier<Schema> schema;
    private final InputMeter inputs;
    private final RebuildMeter rebuilds;
    private final SessionTroubles troubles;
    /** Of the connection, from its welcome until it or the measuring ends. */
    private @Nullable ArrivalMeter arrivals;

    private boolean isPresent;
    private boolean hasSession;
    private boolean hasJoined;
    private boolean wasRefused;
    private boolean isRejoining;
    private long divergences;
    private String lastFailure = "";

    /** Takes the way to the client's schema, which is asked for only after a welcome. */
    public Meter(int id, Ledger ledger, ClockOffset clock, Supplier<Schema> schema) {
        this.id = id;
        this.ledger = ledger;
        this.clock = clock;
        this.schema = schema;
        inputs = new InputMeter(ledger);
        rebuilds = new RebuildMeter(ledger);
        troubles = new SessionTroubles(ledger);
        ledger.tally.add(Clients.REQUESTED, 1);
    }

    /** The client was meant to connect at this time, however late it really does. */
    public void onJoinScheduled(long atNanos) {
        isPresent = true;
        isRejoining = false;
        ledger.addPresent(1, atNanos);
        rebuilds.joinScheduled(atNanos);
    }

    public void onCommandSent(long commandId, long scheduledNanos) {
        inputs.sent(commandId, scheduledNanos);
    }

    /** The driver has come to the client this long after it meant to. */
    public void onLag(long nanos) {
        ledger.record(Metric.GENERATOR_LAG, nanos);
        if (arrivals != null) {
            arrivals.lagged(nanos);
        }
    }

    public void onPause() {
        ledger.tally.add(Counter.PAUSES, 1);
    }

    /** The client is about to cut its own connection, which is no close to count. */
    public void onHangUp() {
        if (hasSession) {
            troubles.closed(ClientRecord.NOT_CLOSED);
        }
    }

    /** The client's time is up. What is unfinished is recorded as open, and frames still on their way are only counted. */
    public void onLeave(long nowNanos) {
        if (isPresent) {
            isPresent = false;
            ledger.addPresent(-1, nowNanos);
            rebuilds.end(nowNanos);
            endConnection(nowNanos);
        }
    }

    /** Takes in a server's note on one of {@link #sessionIds}. Says whether it closed the present session. */
    public boolean onNote(SessionNote note) {
        return troubles.note(note);
    }

    /** Counts the client among the affected and the worst. Call it once, last of all. */
    public void finish() {
        ledger.tally.finish(new ClientRecord(
                id,
                ledger.cohort(),
                rebuilds.count(),
                divergences,
                troubles.longestStallMicros(),
                troubles.closeCode()));
    }

    public LongStream sessionIds() {
        return troubles.sessionIds();
    }

    /** Why the client has not joined, or which breach of the protocol ended its session, or an empty string. */
    public String failure() {
        return !hasJoined || Close.isProtocolFault(troubles.closeCode()) ? lastFailure : "";
    }

    public boolean hasJoined() {
        return hasJoined;
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        ledger.tally.add(Clients.JOINED, hasJoined ? 0 : 1);
        ledger.tally.add(Counter.RECONNECTS, isRejoining ? 1 : 0);
        hasJoined = true;
        isRejoining = true;
        hasSession = true;
        arrivals = new ArrivalMeter(ledger, clock, schema.get().tickPeriodNanos());
        rebuilds.welcomed(isResumed);
        troubles.begin(sessionId);
    }

    @Override
    public void onFrameArrived(Frame frame) {
        Tally tally = ledger.tally;
        tally.add(Counter.FRAMES, 1);
        tally.add(Counter.BYTES, frame.sizeBytes());
        tally.add(Counter.PARKED_FRAMES, frame.isParked() ? 1 : 0);
        if (frame.stallNumber() > 0) {
            troubles.stallEnded(frame);
        }
        if (arrivals != null) {
            arrivals.arrived(frame);
            rebuilds.arrived(frame);
        }
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        countRecords(frame);
        inputs.reflected(frame.lastCommand(), atNanos);
        rebuilds.applied(frame, atNanos);
    }

    @Override
    public void onUnderrun() {
        ledger.tally.add(Counter.UNDERRUNS, 1);
    }

    @Override
    public void onRestart() {
        ledger.tally.add(Counter.RESTARTS, 1);
    }

    @Override
    public void onDivergence(Frame frame) {
        countRecords(frame);
        ledger.tally.add(Counter.DIVERGENCES, 1);
        divergences++;
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        rebuilds.dropped(reason, atNanos);
    }

    @Override
    public void onRoundTrip(long nanos) {
        if (isPresent) {
            ledger.record(Metric.RTT, nanos);
        }
    }

    @Override
    public void onClosed(int code, String reason, long nowNanos) {
        if (isPresent) {
            lastFailure = code == Close.LOST ? reason : code + ", " + reason;
        }
        if (hasSession && (isPresent || code != Close.NORMAL)) {
            troubles.closed(code);
        } else if (hasSession) {
            troubles.closed(ClientRecord.NOT_CLOSED);
        } else if (code != Close.LOST && isPresent) {
            ledger.tally.addCloses(code, 1);
        }
        if (code == Close.REFUSED && !hasJoined && !wasRefused) {
            wasRefused = true;
            ledger.tally.add(Clients.REFUSED, 1);
            rebuilds.refused();
        }
        hasSession = false;
        endConnection(nowNanos);
    }

    private void countRecords(Frame frame) {
        Tally tally = ledger.tally;
        tally.add(Counter.ENTERS, frame.enters());
        tally.add(Counter.LEAVES, frame.leaves());
        tally.add(Counter.UPDATES, frame.updates());
        tally.add(Counter.UNKNOWN_UPDATES, frame.unknownUpdates());
        tally.add(Counter.VALUE_CHECKS, frame.checksValues() ? 1 : 0);
    }

    private void endConnection(long nowNanos) {
        inputs.abandon(nowNanos);
        if (arrivals != null) {
            arrivals.end(nowNanos);
            arrivals = null;
        }
    }
}
