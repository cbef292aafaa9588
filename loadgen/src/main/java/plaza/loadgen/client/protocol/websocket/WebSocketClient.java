package plaza.loadgen.client.protocol.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.support.Backoff;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.client.protocol.ProtocolListener;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.MessageRecorder;
import plaza.loadgen.client.recording.RecordedMessage;

/** The state machine that every {@link WebSocketProtocol} runs in. */
public final class WebSocketClient implements Protocol {
    private static final long NEVER = Long.MAX_VALUE;

    /** An attempt that has not joined by then is given up for another. */
    private static final int JOIN_TIMEOUT_SECONDS = 20;

    /** How long a client waits for the answer to its close. */
    private static final long LEAVE_TIMEOUT_NANOS = 1_000_000_000;

    /** A shorter session is one more failed attempt, and lengthens the wait before the next. */
    private static final long SOUND_SESSION_NANOS = 1_000_000_000;

    /** What an impaired link holds each way, as a TCP window would. */
    private static final long WINDOW_BYTES = 1 << 20;

    private final ClientLink link;
    private final MessageMeter meter;
    private final MessageRecorder recorder;
    private final FrameCodec frames;
    private final Backoff backoff;
    private final ClientConnection connection;
    private final Function<ClientConnection, HostedProtocol> protocols;

    private @Nullable HostedProtocol protocol;
    private ClientState state = ClientState.CLOSED;
    private long stateEndsNanos = NEVER;
    private boolean isPaused;

    /** Takes the way to make a protocol for each session. */
    public WebSocketClient(
            ProtocolContext context,
            ClientFigures figures,
            ClientProfile profile,
            ClientLink link,
            Function<ClientConnection, HostedProtocol> protocols) {
        this.link = link;
        this.protocols = protocols;
        recorder = figures.recorder();
        meter = new MessageMeter(context.id(), figures, profile.link());
        frames = new FrameCodec(link, context.spec().webSocket(), context.buffers());
        backoff = new Backoff(new SplittableRandom(profile.seed()));
        connection = new ClientConnection(this, context, link);
        link.limitInFlight(WINDOW_BYTES + context.spec().webSocket().maxMessageBytes());
    }

    @Override
    public MessageMeter meter() {
        return meter;
    }

    @Override
    public ClientState state() {
        return state;
    }

    @Override
    public void setLogin(String login) {
        connection.login = login;
    }

    @Override
    public void start(long nowNanos) {
        connection.nowNanos = nowNanos;
        if (state == ClientState.LEAVING) {
            end(Close.NORMAL, "", false);
        }
        protocol = protocols.apply(connection);
        backoff.reset();
        connect();
    }

    @Override
    public void leave(long nowNanos) {
        connection.nowNanos = nowNanos;
        isPaused = false;
        if (state == ClientState.OPEN) {
            protocol().onLeave(connection);
        }
        if (isConnected()) {
            connection.timers.clear();
            frames.send(new Close(Close.NORMAL, ""));
            enter(ClientState.LEAVING, LEAVE_TIMEOUT_NANOS);
        } else if (state != ClientState.LEAVING) {
            disconnect();
        }
    }

    @Override
    public void onConnected(long nowNanos) {
        connection.nowNanos = nowNanos;
        state = ClientState.JOINING;
        protocol().onOpen(connection);
    }

    @Override
    public boolean isResumed() {
        return protocol().isResumed();
    }

    @Override
    public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
        connection.nowNanos = nowNanos;
        meter.onHeard(nowNanos);
        if (!FrameType.isData(bytes[offset])) {
            recorder.event(EventKind.CONTROL_FRAME, nowNanos);
        }
        try {
            switch (bytes[offset]) {
                case FrameType.CLOSE -> close(Close.read(new ByteReader().wrap(bytes, offset + 1, length - 1)));
                case FrameType.PING ->
                    frames.send(FrameType.PONG, Arrays.copyOfRange(bytes, offset + 1, offset + length));
                case FrameType.PONG -> {}
                case FrameType.EXTENSIONS -> frames.onExtensions(new String(bytes, offset + 1, length - 1, UTF_8));
                case FrameType.REFUSAL -> onRefused(new String(bytes, offset + 1, length - 1, UTF_8));
                default -> onData(bytes, offset, length);
            }
        } catch (WireException breach) {
            close(breach.close());
        }
    }

    @Override
    public void onDisconnected(String reason, long nowNanos) {
        connection.nowNanos = nowNanos;
        end(Close.LOST, reason, false);
    }

    @Override
    public long nextDueNanos() {
        return Math.min(stateEndsNanos, Math.min(timersDueNanos(), meter.pingDueNanos()));
    }

    @Override
    public void poll(long nowNanos) {
        connection.nowNanos = nowNanos;
        if (timersDueNanos() <= nowNanos) {
            connection.timers.runDue(nowNanos, this::run);
        }
        if (meter.pingDueNanos() <= nowNanos) {
            meter.onPing(nowNanos);
            frames.send(FrameType.PING, new byte[0]);
        }
        if (stateEndsNanos <= nowNanos && state == ClientState.BACKING_OFF) {
            connect();
        } else if (stateEndsNanos <= nowNanos) {
            end(Close.LOST, "the server did not admit it in " + JOIN_TIMEOUT_SECONDS + " s", false);
        }
    }

    @Override
    public void setListener(ProtocolListener listener) {
        connection.listener = listener;
    }

    @Override
    public ClientView view() {
        return protocol == null ? ClientView.NONE : protocol.view();
    }

    @Override
    public boolean send(Message message, long scheduledNanos, long nowNanos) {
        if (state != ClientState.OPEN) {
            return false;
        }
        connection.nowNanos = nowNanos;
        if (!message.isRaw()) {
            protocol().send(connection, message);
        } else if (message.value() instanceof byte[] bytes) {
            connection.sendBytes(bytes);
        } else {
            connection.sendText(message.getText(""));
        }
        return state == ClientState.OPEN;
    }

    @Override
    public boolean send(String name, List<? extends @Nullable Object> arguments, long scheduledNanos, long nowNanos) {
        return state == ClientState.OPEN && send(protocol().messageOf(name, arguments), scheduledNanos, nowNanos);
    }

    /** A browser still reads a hidden tab's socket, so only the bot and the timers feel it. */
    @Override
    public void pause(long nowNanos) {
        isPaused = true;
    }

    @Override
    public void wake(long nowNanos) {
        isPaused = false;
    }

    @Override
    public boolean isPaused() {
        return isPaused;
    }

    @Override
    public boolean isFrame(byte[] bytes, int offset, int length) {
        return FrameType.isData(bytes[offset]);
    }

    @Override
    public long framePeriodNanos() {
        return meter.meanGapNanos();
    }

    @Override
    public void corruptMirror(long choice, boolean inValues, long nowNanos) {
        throw new IllegalStateException("A run refuses drift on any protocol but plaza's.");
    }

    void onJoined() {
        if (state == ClientState.JOINING) {
            state = ClientState.OPEN;
            stateEndsNanos = NEVER;
            meter.onJoined(connection.nowNanos);
        }
    }

    void onRefused(String reason) {
        if (isConnected()) {
            frames.send(new Close(Close.NORMAL, ""));
        }
        end(Close.LOST, reason, true);
    }

    void sendData(byte type, byte[] payload, boolean isMessage) {
        if (isConnected() && link.isCongested()) {
            end(Close.LOST, "the client's link is too narrow for what it sends", false);
        } else if (isConnected()) {
            int wireBytes = frames.send(type, payload);
            meter.onSent(wireBytes, isMessage);
            if (recorder.isOn()) {
                record(new RecordedMessage(
                        /* isSent= */ true, type == FrameType.TEXT, !isMessage, wireBytes, ByteBuffer.wrap(payload)));
            }
        }
    }

    /** The socket has answered a close that came from the server, and then sends no other. */
    void close(Close close) {
        if (isConnected() && WebSocketCloseStatus.isValidStatusCode(close.code())) {
            frames.send(close);
        }
        end(close.code(), close.reason(), false);
    }

    private void onData(byte[] bytes, int offset, int length) {
        if (!isConnected()) {
            return;
        }
        ByteBuffer payload = frames.payloadOf(bytes, offset, length);
        boolean isText = (bytes[offset] & ~FrameType.COMPRESSED) == FrameType.TEXT;
        boolean isHeartbeat = protocol().isHeartbeat(payload, isText);
        meter.onReceived(length - 1, isHeartbeat, connection.nowNanos);
        if (recorder.isOn()) {
            record(new RecordedMessage(/* isSent= */ false, isText, isHeartbeat, length - 1, payload));
        }
        connection.unheardBytes =
                isPaused || state != ClientState.OPEN ? connection.unheardBytes + payload.remaining() : 0;
        if (isText) {
            protocol().onText(connection, FrameCodec.textOf(payload));
        } else {
            protocol().onBytes(connection, payload);
        }
    }

    private void record(RecordedMessage message) {
        recorder.message(message, protocol()::redact, connection.nowNanos);
    }

    private void connect() {
        enter(ClientState.CONNECTING, TimeUnit.SECONDS.toNanos(JOIN_TIMEOUT_SECONDS));
        protocol().connect(connection);
    }

    private long timersDueNanos() {
        return connection.timers.nextDueNanos(isPaused && state == ClientState.OPEN);
    }

    private void run(Runnable timersAction) {
        try {
            protocol().run(timersAction);
        } catch (WireException breach) {
            close(breach.close());
        }
    }

    private void end(int code, String reason, boolean isRefusal) {
        if (state == ClientState.CLOSED || state == ClientState.BACKING_OFF) {
            return;
        }
        boolean wasLeaving = state == ClientState.LEAVING;
        boolean wasJoining = state == ClientState.JOINING;
        if (meter.hasBeenOpenFor(SOUND_SESSION_NANOS, connection.nowNanos)) {
            backoff.reset();
        }
        disconnect();
        meter.onEnded(wasLeaving ? Close.NORMAL : code, reason, isRefusal, connection.nowNanos);
        protocol().onClosed(code, reason);
        if (!wasLeaving && !isRefusal && protocol().shouldReconnect(code, reason)) {
            enter(ClientState.BACKING_OFF, backoff.nextNanos());
        } else if (wasJoining && !Close.isProtocolFault(code)) {
            meter.onTurnedAway(connection.nowNanos);
        }
    }

    private void disconnect() {
        state = ClientState.CLOSED;
        stateEndsNanos = NEVER;
        connection.timers.clear();
        frames.reset();
        link.disconnect();
    }

    private void enter(ClientState next, long lengthNanos) {
        state = next;
        stateEndsNanos = connection.nowNanos + lengthNanos;
    }

    private boolean isConnected() {
        return state == ClientState.JOINING || state == ClientState.OPEN;
    }

    private HostedProtocol protocol() {
        return requireNonNull(protocol);
    }
}
