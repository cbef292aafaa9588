package plaza.loadgen.client.protocol.plaza;

import java.util.function.BiFunction;
import java.util.function.Supplier;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;
import plaza.engine.internal.wire.MessageType;
import plaza.loadgen.client.meter.ClientMeter;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.client.recording.ClientProfile;

/** The engine's own client, with its meter. */
public final class PlazaProtocol implements Protocol {
    private final PlazaMeter meter;
    private final Client client;

    /** Takes a function that may put another listener in front of the meter. */
    public PlazaProtocol(
            int id,
            CohortRecorder cohort,
            ClientProfile profile,
            ClientSettings settings,
            ClockOffset clock,
            Uplink link,
            BiFunction<Supplier<Client>, ClientListener, ClientListener> listener) {
        meter = new PlazaMeter(id, cohort, clock, this::client, profile.link());
        client = new Client(profile.applyTo(settings), clock, link, listener.apply(this::client, meter));
    }

    public Client client() {
        return client;
    }

    /** What the server declared. Throws before the first welcome. */
    public Schema schema() {
        return client.catalog().schema();
    }

    /** Sends a command, unless the client is paused or not open. Its latency runs from the scheduled time. */
    public void send(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        long commandId = client.send(type, arguments, nowNanos);
        if (commandId > 0 && type.isReliable()) {
            meter.onReliableCommandSent();
        } else if (commandId > 0) {
            meter.onCommandSent(commandId, scheduledNanos);
        }
    }

    @Override
    public ClientMeter meter() {
        return meter;
    }

    @Override
    public ClientState state() {
        return switch (client.state()) {
            case CLOSED -> ClientState.CLOSED;
            case BACKING_OFF -> ClientState.BACKING_OFF;
            case CONNECTING -> ClientState.CONNECTING;
            case JOINING -> ClientState.JOINING;
            case OPEN -> ClientState.OPEN;
            case LEAVING -> ClientState.LEAVING;
        };
    }

    @Override
    public void start(long nowNanos) {
        client.start(nowNanos);
    }

    @Override
    public void leave(long nowNanos) {
        client.leave(nowNanos);
    }

    @Override
    public void onConnected(long nowNanos) {
        client.onConnected(nowNanos);
    }

    @Override
    public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
        client.onMessage(bytes, offset, length, nowNanos);
    }

    @Override
    public void onDisconnected(String reason, long nowNanos) {
        client.onDisconnected(reason, nowNanos);
    }

    @Override
    public long nextDueNanos() {
        return client.nextDeadlineNanos();
    }

    @Override
    public void poll(long nowNanos) {
        client.poll(nowNanos);
    }

    @Override
    public void pause(long nowNanos) {
        client.pause(nowNanos);
    }

    @Override
    public void wake(long nowNanos) {
        client.wake(nowNanos);
    }

    @Override
    public boolean isPaused() {
        return client.isPaused();
    }

    @Override
    public boolean isFrame(byte[] bytes, int offset, int length) {
        return length > 0 && bytes[offset] == MessageType.FRAME;
    }

    @Override
    public long framePeriodNanos() {
        return schema().tickPeriodNanos();
    }

    @Override
    public void corruptMirror(long choice, boolean inValues, long nowNanos) {
        client.corruptMirror(choice, inValues, nowNanos);
    }
}
