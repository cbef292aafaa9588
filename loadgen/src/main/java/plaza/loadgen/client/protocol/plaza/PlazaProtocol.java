package plaza.loadgen.client.protocol.plaza;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.wire.MessageType;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.meter.ClientMeter;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.client.protocol.ProtocolListener;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.report.model.Counter;

/** The engine's own client, with its meter. */
public final class PlazaProtocol implements Protocol {
    private final PlazaMeter meter;
    private final Client client;
    private final ClientRecorder recorder;
    private final MirrorView view;

    /** Takes a function that may put another listener in front of the meter. */
    public PlazaProtocol(
            int id,
            CohortRecorder cohort,
            ClientProfile profile,
            ClientSettings settings,
            ClockOffset sharedClock,
            Uplink link,
            ClientRecorder recorder,
            BiFunction<Supplier<Client>, ClientListener, ClientListener> listener) {
        ClockOffset clock = sharedClock.forOneClient(Math.max(
                0, profile.link().latency().minus(profile.link().jitter()).toNanos()));
        meter = new PlazaMeter(id, cohort, clock, this::client, profile.link());
        client = new Client(profile.applyTo(settings), clock, link, listener.apply(this::client, meter));
        this.recorder = recorder;
        view = new MirrorView(client);
    }

    public Client client() {
        return client;
    }

    /** What the server declared. Throws before the first welcome. */
    public Schema schema() {
        return client.catalog().schema();
    }

    /**
     * Sends a command, unless the client is paused or not open. A reliable one waits out a reconnection. Its latency runs from
     * the scheduled time.
     */
    public boolean send(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        recorder.command(type, arguments, scheduledNanos, nowNanos);
        return !client.isPaused() && count(type, client.send(type, arguments, nowNanos), scheduledNanos);
    }

    /** The same for arguments of any kind, which must fit the command. */
    public boolean send(CommandType type, List<?> arguments, long scheduledNanos, long nowNanos) {
        recorder.command(type, arguments, scheduledNanos, nowNanos);
        return !client.isPaused() && count(type, client.send(type, arguments, nowNanos), scheduledNanos);
    }

    @Override
    public boolean send(Message message, long scheduledNanos, long nowNanos) {
        CommandType type = commandNamed(Messages.commandOf(message));
        return send(type, Messages.checked(type, Messages.argumentsOf(message, type)), scheduledNanos, nowNanos);
    }

    @Override
    public boolean send(String name, List<? extends @Nullable Object> arguments, long scheduledNanos, long nowNanos) {
        CommandType type = commandNamed(name);
        return send(type, Messages.checked(type, arguments), scheduledNanos, nowNanos);
    }

    @Override
    public void setListener(ProtocolListener listener) {
        meter.forwardTo(new BotFeed(view, listener));
    }

    @Override
    public ClientView view() {
        return view;
    }

    @Override
    public void catchUp(long nowNanos) {
        client.playDue(nowNanos);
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
    public void setLogin(String login) {
        client.setLogin(login);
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
    public boolean isResumed() {
        return meter.isResumed();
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
        boolean hasChanged = client.corruptMirror(choice, inValues, nowNanos);
        view.mayLackAvatar |= hasChanged && !inValues;
    }

    private CommandType commandNamed(String name) {
        return Names.find("command", name, schema().commands(), CommandType::name);
    }

    /** Says whether the command was sent. Until it leaves, a client gives a reliable one no id only when too many wait. */
    private boolean count(CommandType type, long commandId, long scheduledNanos) {
        if (commandId > 0 && type.isReliable()) {
            meter.onReliableCommandSent(commandId, scheduledNanos);
        } else if (commandId > 0) {
            meter.onCommandSent(commandId, scheduledNanos);
        } else if (type.isReliable()
                && client.state() != Client.State.CLOSED
                && client.state() != Client.State.LEAVING) {
            meter.cohort().count(Counter.COMMANDS_UNSENT, 1);
        }
        return commandId > 0;
    }
}
