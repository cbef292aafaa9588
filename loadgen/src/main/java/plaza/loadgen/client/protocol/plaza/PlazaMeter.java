package plaza.loadgen.client.protocol.plaza;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.DropReason;
import plaza.engine.client.Event;
import plaza.engine.client.Frame;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.client.meter.ClientMeter;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.workload.Impairment;

/** Adds the figures of plaza's frames and commands to those that every protocol has. */
public final class PlazaMeter extends ClientMeter implements ClientListener {
    private final ClockOffset clock;
    private final Supplier<Client> client;
    private final InputMeter inputs = new InputMeter(cohort);

    private final RebuildMeter rebuilds = new RebuildMeter(cohort);
    private final FreezeMeter freezes = new FreezeMeter(cohort, served);
    /** Of the connection, from its welcome until it or the measuring ends. */
    private @Nullable ArrivalMeter arrivals;

    /** Hears of applied frames, enters, leaves and events after the meter, if the client has a bot. */
    private @Nullable BotFeed feed;

    /** Made for the first reliable command. Each object that a frame touches costs a miss in the cache. */
    private @Nullable ReliableInputMeter reliableInputs;

    private boolean isResumed;
    private long arrivedTick;

    /** The stamp of the last applied frame that brought far entities up to date. */
    private long completeNanos;

    /** How far the near entities have run ahead of that since. */
    private long farStalenessNanos;

    /** The clock's estimate as of the latest frame. Other clients change it between frames, at times that a replay cannot repeat. */
    private long serverToLocalNanos;

    /** Takes the way to the client, which is asked for only after a welcome. */
    public PlazaMeter(int id, CohortRecorder cohort, ClockOffset clock, Supplier<Client> client, Impairment link) {
        super(id, cohort, link);
        this.clock = clock;
        this.client = client;
    }

    void forwardTo(BotFeed value) {
        feed = value;
    }

    boolean isResumed() {
        return isResumed;
    }

    public void onCommandSent(long commandId, long scheduledNanos) {
        inputs.sent(commandId, scheduledNanos);
        sessions.commandSent();
    }

    /** A reliable command cannot be lost, so the server's count of a session's commands leaves it out. */
    public void onReliableCommandSent(long commandId, long scheduledNanos) {
        if (reliableInputs == null) {
            reliableInputs = new ReliableInputMeter(cohort);
        }
        reliableInputs.sent(commandId, scheduledNanos);
    }

    @Override
    public void onJoinScheduled(long atNanos) {
        super.onJoinScheduled(atNanos);
        rebuilds.joinScheduled(atNanos);
    }

    @Override
    public void onLag(long nanos) {
        super.onLag(nanos);
        if (arrivals != null) {
            arrivals.lagged(nanos);
        }
    }

    @Override
    public void onPause(long nowNanos) {
        freezes.pause(nowNanos);
        super.onPause(nowNanos);
    }

    @Override
    public void onWake(long nowNanos) {
        freezes.wake(nowNanos);
        super.onWake(nowNanos);
    }

    @Override
    public void onLeave(long nowNanos) {
        if (isPresent()) {
            rebuilds.end(nowNanos);
            freezes.end(nowNanos);
            endSession(nowNanos);
            endConnection(nowNanos);
        }
        super.onLeave(nowNanos);
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        onAdmitted(sessionId, nowNanos);
        cohort.addWire(client.get().wire());
        long tickPeriodNanos = client.get().catalog().schema().tickPeriodNanos();
        arrivals = new ArrivalMeter(cohort, clock, tickPeriodNanos);
        freezes.welcomed(tickPeriodNanos);
        rebuilds.welcomed(isResumed);
        this.isResumed = isResumed;
        if (!isResumed) {
            endSession(nowNanos);
        }
    }

    @Override
    public void onFrameArrived(Frame frame) {
        cohort.count(Counter.FRAMES, 1);
        cohort.count(Counter.BYTES, frame.sizeBytes());
        cohort.count(Counter.PARKED_FRAMES, frame.isParked() ? 1 : 0);
        if (frame.stallNumber() > 0) {
            // The stall ended with this frame's tick, however long a slow reader left the frame waiting.
            long endNanos = Math.min(frame.arrivedNanos(), clock.toLocalNanos(frame.scheduledNanos()));
            sessions.stallEnded(frame.stallNumber(), frame.stallNanos(), endNanos);
        }
        if (arrivals != null) {
            arrivals.arrived(frame);
            arrivedTick = frame.tick();
            serverToLocalNanos = clock.toLocalNanos(frame.scheduledNanos()) - frame.scheduledNanos();
            rebuildCount += rebuilds.arrived(frame) ? 1 : 0;
            served.arrived(frame.arrivedNanos());
        } else {
            cohort.count(Counter.FRAMES_AFTER_LEAVING, 1);
            cohort.count(Counter.BYTES_AFTER_LEAVING, frame.sizeBytes());
        }
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        countRecords(frame);
        inputs.reflected(frame.lastCommand(), atNanos);
        if (reliableInputs != null) {
            reliableInputs.applied(frame.tick(), atNanos);
        }
        if (frame.entersOwed() == 0) {
            joinTime.close(atNanos);
        }
        rebuilds.applied(frame, atNanos);
        freezes.applied(frame, atNanos);
        measureFarStaleness(frame);
        served.applied(client.get().mirror().size() == 0, atNanos);
        if (feed != null) {
            feed.onFrameApplied(frame, atNanos);
        }
    }

    @Override
    public void onEntityEnter(long key) {
        if (feed != null) {
            feed.onEntityEnter(key);
        }
    }

    @Override
    public void onEntityLeave(long key) {
        if (feed != null) {
            feed.onEntityLeave(key);
        }
    }

    @Override
    public void onEvent(Event event, long atNanos) {
        cohort.count(Counter.EVENTS, 1);
        cohort.record(Metric.EVENT_LATENCY, atNanos - (event.scheduledNanos() + serverToLocalNanos));
        if (feed != null) {
            feed.onEvent(event, atNanos);
        }
    }

    @Override
    public void onReliableApplied(long id, long nowNanos) {
        if (reliableInputs != null) {
            reliableInputs.confirmed(id, arrivedTick);
        }
    }

    @Override
    public void onEventsMissed(long count) {
        cohort.count(Counter.EVENTS_MISSED, count);
    }

    @Override
    public void onUnderrun() {
        cohort.count(Counter.UNDERRUNS, 1);
    }

    @Override
    public void onRestart() {
        cohort.count(Counter.RESTARTS, 1);
    }

    @Override
    public void onDivergence(Frame frame) {
        countRecords(frame);
        cohort.count(Counter.DIVERGENCES, 1);
        divergenceCount++;
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        rebuilds.dropped(reason, atNanos);
        if (feed != null) {
            feed.onMirrorDropped(reason, atNanos);
        }
        freezes.interrupted();
    }

    @Override
    public void onRoundTrip(long nanos) {
        if (isPresent()) {
            cohort.record(Metric.RTT, nanos);
        }
    }

    @Override
    public void onClosed(int code, String reason, long nowNanos) {
        if (isPresent()) {
            freezes.interrupted();
        }
        super.onClosed(code, reason, nowNanos);
        if (code == Close.REFUSED) {
            onRefused();
        }
        endConnection(nowNanos);
    }

    private void countRecords(Frame frame) {
        cohort.count(Counter.ENTERS, frame.enters());
        cohort.count(Counter.LEAVES, frame.leaves());
        cohort.count(Counter.UPDATES, frame.updates());
        cohort.count(Counter.UNKNOWN_UPDATES, frame.unknownUpdates());
        cohort.count(Counter.VALUE_CHECKS, frame.checksValues() ? 1 : 0);
    }

    private void measureFarStaleness(Frame frame) {
        if (frame.defersFarUpdates() && frame.fullCause() == null) {
            farStalenessNanos = frame.scheduledNanos() - completeNanos;
        } else if (!frame.isParked()) {
            if (farStalenessNanos > 0) {
                cohort.record(Metric.FAR_STALENESS, farStalenessNanos);
            }
            farStalenessNanos = 0;
            completeNanos = frame.scheduledNanos();
        }
    }

    private void endSession(long nowNanos) {
        if (reliableInputs != null) {
            reliableInputs.endSession(nowNanos);
        }
    }

    private void endConnection(long nowNanos) {
        inputs.abandon(nowNanos);
        if (arrivals != null) {
            arrivals.end(nowNanos);
            arrivals = null;
        }
    }
}
