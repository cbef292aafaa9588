package plaza.engine.play;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Cursor;
import plaza.engine.client.Event;
import plaza.engine.client.Frame;
import plaza.engine.client.Lookahead;
import plaza.engine.internal.uplink.Arrival;
import plaza.engine.internal.uplink.PolledUplink;
import plaza.engine.internal.wire.Close;

/** Runs the state machine on what an uplink brings, and keeps the entities, the prediction and the listeners up to date. */
final class ClientDriver implements ClientListener {
    /** Long enough for a goodbye to be answered, and short enough not to hold up a game that is quitting. */
    private static final long GOODBYE_NANOS = 1_000_000_000;

    final Client client;
    final Listeners listeners = new Listeners();
    final EntityView view = new EntityView(listeners);
    final Prediction prediction = new Prediction();
    double teleportMetres = 4;

    @Nullable
    Disconnection lastDisconnection;

    private final PolledUplink uplink;
    private @Nullable Reading reading;
    /** It moves only in {@link #poll}, so that nothing in the view changes between polls. */
    private long nowNanos;

    private long arrivingFrameNanos;
    private boolean isPolling;
    private boolean isReleased;

    /** The ways into one connection's mirror. */
    private record Reading(Cursor cursor, Lookahead lookahead) {}

    ClientDriver(ClientSettings settings, PolledUplink uplink) {
        this.uplink = uplink;
        client = new Client(settings, new ClockOffset(), uplink, this);
        nowNanos = uplink.nowNanos();
        client.start(nowNanos);
    }

    /** What the server declared, or null before the first welcome. */
    @Nullable
    Schema schema() {
        return reading == null ? null : client.catalog().schema();
    }

    @Nullable
    Entity avatar() {
        return reading == null ? null : view.get(client.avatar());
    }

    void poll() {
        if (isPolling) {
            throw new IllegalStateException("A listener may not call poll(). Leave that to the game loop.");
        }
        isPolling = true;
        try {
            takeArrivals();
            client.poll(nowNanos);
            draw();
            listeners.callAll();
        } finally {
            isPolling = false;
        }
        if (client.state() == Client.State.CLOSED) {
            release();
        }
    }

    boolean send(CommandType type, List<?> arguments) {
        long id = client.send(type, arguments, nowNanos);
        if (id != 0) {
            prediction.onSent(type, arguments, id, nowNanos);
        }
        return id != 0;
    }

    void close() {
        if (client.state() != Client.State.CLOSED) {
            client.leave(nowNanos);
            long deadlineNanos = uplink.nowNanos() + GOODBYE_NANOS;
            while (client.state() == Client.State.LEAVING) {
                Arrival arrival = uplink.nowNanos() < deadlineNanos ? uplink.await(deadlineNanos) : null;
                deliver(arrival == null ? new Arrival.Ended(Close.NORMAL, "leaving", nowNanos) : arrival);
            }
        }
        listeners.discardWaiting();
        release();
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long atNanos) {
        reading = new Reading(client.mirror().cursor(), new Lookahead(client));
        prediction.onWelcome(isResumed);
        listeners.welcomes.post(isResumed);
    }

    @Override
    public void onFrameArrived(Frame frame) {
        arrivingFrameNanos = frame.scheduledNanos();
        prediction.onApplied(false, frame.lastCommand(), arrivingFrameNanos);
    }

    @Override
    public void onReliableApplied(long id, long atNanos) {
        prediction.onApplied(true, id, arrivingFrameNanos);
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        view.update(requireNonNull(reading).cursor());
        reading.lookahead().onFrameApplied(frame);
        prediction.onFramePlayed(frame);
    }

    @Override
    public void onEntityLeave(long key) {
        view.remove(key);
    }

    @Override
    public void onEvent(Event event, long atNanos) {
        listeners.events.post(Values.of(event));
    }

    @Override
    public void onEventsMissed(long count) {
        listeners.missedEvents.post(count);
    }

    @Override
    public void onClosed(int code, String reason, long atNanos) {
        lastDisconnection = new Disconnection(code, reason, client.state() != Client.State.CLOSED);
        listeners.disconnections.post(lastDisconnection);
    }

    /** Each is delivered at the time that it came, so the pace of the game loop is not mistaken for the link's jitter. */
    private void takeArrivals() {
        long beganNanos = uplink.nowNanos();
        // What comes from now on waits for the next poll, so that slow listeners cannot keep this one from ending.
        while (nowNanos <= beganNanos) {
            Arrival arrival = uplink.poll();
            if (arrival == null) {
                break;
            }
            deliver(arrival);
            listeners.callAll();
        }
        nowNanos = Math.max(nowNanos, beganNanos);
    }

    private void deliver(Arrival arrival) {
        nowNanos = Math.max(nowNanos, arrival.atNanos());
        arrival.deliverTo(client, nowNanos);
    }

    private void draw() {
        if (reading != null && client.state() == Client.State.OPEN) {
            view.interpolate(reading.lookahead(), teleportMetres, nowNanos);
            prediction.reconcile(avatar(), client.catalog().schema(), teleportMetres, nowNanos);
            prediction.draw(client.catalog().schema(), nowNanos);
        }
    }

    private void release() {
        if (!isReleased) {
            isReleased = true;
            uplink.close();
        }
    }
}
