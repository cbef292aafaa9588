package plaza.loadgen.client.meter;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.ClientRecord;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.spec.workload.Impairment;

/** Measures one client. Besides what the client reports, its driver tells it what was scheduled when. */
public final class Meter implements ClientListener {
    private final int id;
    private final CohortRecorder ledger;
    private final ClockOffset clock;
    private final Supplier<Client> client;
    private final InputMeter inputs;
    private final RebuildMeter rebuilds;
    private final SessionMeter troubles;
    private final ServedTimeMeter served;
    private final FreezeMeter freezes;
    /** Of the connection, from its welcome until it or the measuring ends. */
    private @Nullable ArrivalMeter arrivals;

    private boolean isPresent;
    private boolean hasSession;
    private boolean hasJoined;
    private boolean wasRefused;
    private boolean isRejoining;
    private boolean isClosedByServer;
    private long divergences;
    private String lastFailure = "";

    /** Takes the way to the client, which is asked for only after a welcome, and what the plan does to its link. */
    public Meter(int id, CohortRecorder ledger, ClockOffset clock, Supplier<Client> client, Impairment link) {
        this.id = id;
        this.ledger = ledger;
        this.clock = clock;
        this.client = client;
        served = new ServedTimeMeter(ledger, link);
        freezes = new FreezeMeter(ledger, served);
        inputs = new InputMeter(ledger);
        rebuilds = new RebuildMeter(ledger);
        troubles = new SessionMeter(ledger);
        ledger.tally.add(Clients.REQUESTED, 1);
    }

    /** The client was meant to connect at this time, however late it really does. */
    public void onJoinScheduled(long atNanos) {
        isPresent = true;
        isRejoining = false;
        ledger.addPresent(1, atNanos);
        rebuilds.joinScheduled(atNanos);
        served.joinScheduled(atNanos);
    }

    public void onCommandSent(long commandId, long scheduledNanos) {
        inputs.sent(commandId, scheduledNanos);
        if (hasSession) {
            troubles.commandSent();
        }
    }

    /** The driver has come to the client this long after it meant to. */
    public void onLag(long nanos) {
        ledger.record(Metric.GENERATOR_LAG, nanos);
        if (arrivals != null) {
            arrivals.lagged(nanos);
        }
    }

    public void onPause(long nowNanos) {
        ledger.tally.add(Counter.PAUSES, 1);
        freezes.pause(nowNanos);
        served.pause(nowNanos);
    }

    /** Call it before the client wakes, since that plays its backlog. */
    public void onWake(long nowNanos) {
        freezes.wake(nowNanos);
        served.wake(nowNanos);
    }

    /** The client now takes this long to read a frame, which is no time for a healthy one. */
    public void onPace(long frameGapNanos, long nowNanos) {
        if (frameGapNanos > 0) {
            served.beginFault(nowNanos);
        } else {
            served.endFault(nowNanos);
        }
    }

    /** The client is about to make its own mirror wrong. */
    public void onCorrupt(long nowNanos) {
        served.beginFault(nowNanos);
        served.endFault(nowNanos);
    }

    /** The client is about to cut its own connection, which is no close to count. */
    public void onHangUp(long nowNanos) {
        served.beginFault(nowNanos);
        served.endFault(nowNanos);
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
            freezes.end(nowNanos);
            served.end(nowNanos);
            endConnection(nowNanos);
        }
    }

    /** Takes in a server's note on one of {@link #sessionIds}. Says whether it closed the present session. */
    public boolean onNote(SessionNote note) {
        boolean endsSession = troubles.note(note);
        if (endsSession && hasSession && isPresent) {
            isClosedByServer = true;
            ledger.lastClose = describe(requireNonNull(note.close()));
        }
        return endsSession;
    }

    /** Where the client stands. One whose close has not reached it is not open, whatever it believes. */
    public ClientState state() {
        ClientState own = ClientState.valueOf(client.get().state().name());
        return own == ClientState.OPEN && isClosedByServer ? ClientState.BACKING_OFF : own;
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
        isClosedByServer = false;
        long tickPeriodNanos = client.get().catalog().schema().tickPeriodNanos();
        arrivals = new ArrivalMeter(ledger, clock, tickPeriodNanos);
        freezes.welcomed(tickPeriodNanos);
        served.welcomed(nowNanos);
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
            served.arrived(frame.arrivedNanos());
        } else {
            tally.add(Counter.FRAMES_AFTER_LEAVING, 1);
            tally.add(Counter.BYTES_AFTER_LEAVING, frame.sizeBytes());
        }
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        countRecords(frame);
        inputs.reflected(frame.lastCommand(), atNanos);
        rebuilds.applied(frame, atNanos);
        freezes.applied(frame, atNanos);
        served.applied(client.get().mirror().size() == 0, atNanos);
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
        freezes.interrupted();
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
            lastFailure = describe(new Close(code, reason));
            ledger.lastClose = lastFailure;
            freezes.interrupted();
            served.closed(code, nowNanos);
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

    private static String describe(Close close) {
        return close.code() == Close.LOST ? close.reason() : close.code() + ", " + close.reason();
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
