package plaza.engine.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.internal.support.Backoff;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Probe;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.internal.wire.WireException;

/**
 * A plaza client with no I/O of its own. Its driver passes on what the connection brings, and calls {@link #poll} by
 * {@link #nextDeadlineNanos}, which any call may change. Times are nanoseconds on any one steady clock.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class Client {
    /** Where a client stands with its server. */
    public enum State {
        /** Not started yet, or ended for good. */
        CLOSED,
        /** Waiting to connect again. */
        BACKING_OFF,
        /** Waiting for the connection. */
        CONNECTING,
        /** Waiting for the welcome. */
        JOINING,
        /** Receiving frames. */
        OPEN,
        /** Waiting for the server to answer its close. Frames still on their way are counted but not applied. */
        LEAVING
    }

    private static final long HELLO_REPEAT_NANOS = 250_000_000;
    private static final long LEAVE_PATIENCE_NANOS = 3_000_000_000L;

    /** Hours of frames at the highest tick rate. A longer gap would be reported as that many lost frames. */
    private static final long MOST_FRAMES_SKIPPED = 1 << 24;

    private ClientSettings settings;
    private final ClockOffset clockOffset;
    private final Uplink uplink;
    private final ClientListener listener;
    private final Backoff backoff;
    private final ByteReader in = new ByteReader();

    private State state = State.CLOSED;
    private @Nullable ConnectionState connection;
    private @Nullable Catalog catalog;
    private String resumeToken = "";
    private int wire = 1;
    private boolean isPaused;
    private long originNanos;
    private long heardNanos;
    /** When to connect again, repeat HELLO or CLOSE, or nothing, by the state. */
    private long retryNanos;

    /** Makes a client that does nothing until it is started. */
    public Client(ClientSettings settings, ClockOffset clockOffset, Uplink uplink, ClientListener listener) {
        this.settings = settings;
        this.clockOffset = clockOffset;
        this.uplink = uplink;
        this.listener = listener;
        this.backoff = new Backoff(settings.newJitter());
    }

    /** Replaces the settings' login for later connections, as when a credential has been renewed. */
    public void setLogin(String login) {
        settings = settings.withLogin(login);
    }

    /** Connects, as a new session. */
    public void start(long nowNanos) {
        originNanos = nowNanos;
        resumeToken = "";
        if (connection != null) {
            state = State.CLOSED;
            connection.playout.emptyMirror();
        }
        connection = null;
        backoff.reset();
        connect(nowNanos);
    }

    /** The connection that {@link Uplink#connect} asked for is open. */
    public void onConnected(long nowNanos) {
        if (state == State.CONNECTING) {
            state = State.JOINING;
            heardNanos = nowNanos;
            sayHello(nowNanos);
        }
    }

    /** The connection has ended with no close message, or could not be made. */
    public void onDisconnected(String reason, long nowNanos) {
        onDisconnected(Close.LOST, reason, nowNanos);
    }

    /** The connection has ended with a code, as a WebSocket's does. The code decides whether the client comes back. */
    public void onDisconnected(int code, String reason, long nowNanos) {
        if (isConnected()) {
            playDue(nowNanos);
            boolean hasCode = code != Close.LOST && code != Close.NO_CODE;
            int unsaid = state == State.LEAVING ? Close.NORMAL : Close.LOST;
            end(new Close(hasCode ? code : unsaid, reason), nowNanos);
        }
    }

    /** Takes one whole message from the server, and keeps no hold on the array. */
    public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
        playDue(nowNanos);
        if (!isConnected()) {
            return;
        }
        heardNanos = state == State.LEAVING ? heardNanos : nowNanos;
        try {
            read(bytes, offset, length, nowNanos);
        } catch (WireException e) {
            fail(e, nowNanos);
        }
    }

    /** Does what is due: applies frames, acknowledges, pings, and reconnects. */
    public void poll(long nowNanos) {
        playDue(nowNanos);
        if (isPaused || state == State.CLOSED) {
            return;
        }
        if (state == State.BACKING_OFF) {
            if (nowNanos >= retryNanos) {
                connect(nowNanos);
            }
        } else if (nowNanos >= patienceEndsNanos()) {
            onDisconnected("nothing was heard from the server", nowNanos);
        } else if (state == State.OPEN) {
            requireNonNull(connection).sender.sendWhatIsDue(nowNanos);
        } else if (nowNanos >= retryNanos && state == State.JOINING) {
            sayHello(nowNanos);
        } else if (nowNanos >= retryNanos && state == State.LEAVING) {
            sayGoodbye(nowNanos);
        }
    }

    /**
     * Applies the frames and plays the events whose instants have come, and sends nothing. Every other call that takes
     * the time does this first.
     *
     * @hidden
     */
    public void playDue(long nowNanos) {
        try {
            if (state == State.OPEN && connection != null) {
                connection.playout.playDue(nowNanos);
            }
        } catch (WireException e) {
            fail(e, nowNanos);
        }
    }

    /** When to call {@link #poll} next. It may be in the past, or {@link Long#MAX_VALUE}. */
    public long nextDeadlineNanos() {
        if (isPaused || state == State.CLOSED) {
            return Long.MAX_VALUE;
        }
        if (state == State.OPEN && connection != null) {
            return connection.playout.wantsAck
                    ? heardNanos
                    : Math.min(connection.playout.nextDueNanos(), connection.sender.dueNanos());
        }
        return state == State.BACKING_OFF ? retryNanos : Math.min(retryNanos, patienceEndsNanos());
    }

    /**
     * Sends a command from the catalog, with a value for each argument. Gives the id that {@link Frame#lastCommand}
     * will reach, counted from 1 on each connection, or 0 if the client is not open or is paused and sent nothing.
     *
     * <p>A reliable command waits out a pause or a reconnection, and is lost only with its session. Its id is counted from
     * 1 in each session, and {@link ClientListener#onReliableApplied} will reach it. It is 0 if 256 wait already.
     */
    public long send(CommandType type, double[] arguments, long nowNanos) {
        playDue(nowNanos);
        return maySend(type) ? welcomed().sender.sendCommand(type, arguments, isOnline(), nowNanos) : 0;
    }

    /** The same for arguments of any kind: each is a {@link Number}, a {@link Boolean} or a {@link String}. */
    public long send(CommandType type, List<?> arguments, long nowNanos) {
        playDue(nowNanos);
        return maySend(type) ? welcomed().sender.sendCommand(type, arguments, isOnline(), nowNanos) : 0;
    }

    /** Stops drawing and acknowledging, as a hidden tab does. Messages are still taken, and probes answered. */
    public void pause(long nowNanos) {
        playDue(nowNanos);
        if (!isPaused && connection != null) {
            connection.playout.pause(nowNanos);
        }
        isPaused = true;
    }

    /** Ends a pause. The backlog is played, or if it is too long, discarded with one restart. */
    public void wake(long nowNanos) {
        if (!isPaused) {
            return;
        }
        isPaused = false;
        heardNanos = nowNanos;
        if (connection == null) {
            return;
        }
        if (state != State.OPEN) {
            connection.playout.flushEvents(nowNanos);
            connection.playout.drop(DropReason.RECONNECT, nowNanos);
            return;
        }
        try {
            connection.playout.wake(nowNanos);
            connection.playout.wantsAck = true;
        } catch (WireException e) {
            fail(e, nowNanos);
        }
    }

    /** Ends the session for good, with code 1000. */
    public void leave(long nowNanos) {
        playDue(nowNanos);
        isPaused = false;
        if (state == State.OPEN || state == State.JOINING) {
            state = State.LEAVING;
            heardNanos = nowNanos;
            sayGoodbye(nowNanos);
        } else if (state != State.LEAVING) {
            uplink.disconnect();
            state = State.CLOSED;
        }
    }

    /**
     * Makes the mirror wrong on purpose, to test recovery: drops the key that {@code choice} picks, or changes its last
     * field. Says whether there was anything to make wrong.
     *
     * @hidden
     */
    public boolean corruptMirror(long choice, boolean inValues, long nowNanos) {
        playDue(nowNanos);
        return connection != null && connection.playout.mirror.corrupt(choice, inValues);
    }

    /** Where the client stands. */
    public State state() {
        return state;
    }

    /** Whether it is between {@link #pause} and {@link #wake}. */
    public boolean isPaused() {
        return isPaused;
    }

    /** Whether the mirror holds a view that has passed every check so far. */
    public boolean isInSync() {
        return connection != null && connection.playout.isInSync();
    }

    /** What the server declared in its last welcome. Throws before the first. */
    public Catalog catalog() {
        if (catalog == null) {
            throw notWelcomed();
        }
        return catalog;
    }

    /** 2 if the last welcome agreed to compact updates, and otherwise 1. */
    public int wire() {
        return wire;
    }

    /** The entities that the client can see. Each welcome makes a new one, and from {@link #start} until then this throws. */
    public Mirror mirror() {
        return welcomed().playout.mirror;
    }

    /** The key of the client's own entity, or -1. It throws when {@link #mirror} does. */
    public long avatar() {
        return welcomed().playout.avatar;
    }

    private void read(byte[] bytes, int offset, int length, long nowNanos) {
        switch (in.wrap(bytes, offset, length).u8()) {
            case MessageType.FRAME -> onFrame(bytes, offset, length, nowNanos);
            case MessageType.WELCOME -> onWelcome(Welcome.read(in), nowNanos);
            case MessageType.PONG -> listener.onRoundTrip(onEcho(new Echo().readPong(in), nowNanos));
            case MessageType.PROBE -> send(Probe.reply(in.u64()));
            case MessageType.CLOSE -> end(Close.read(in), nowNanos);
            default ->
                throw new WireException(Close.PROTOCOL_ERROR, "the server sent a message that plaza does not know");
        }
    }

    private void onWelcome(Welcome welcome, long nowNanos) {
        if (state == State.JOINING) {
            state = State.OPEN;
            resumeToken = welcome.resumeToken();
            catalog = welcome.format().catalog();
            wire = welcome.wire();
            backoff.reset();
            connection = new ConnectionState(
                    welcome,
                    welcome.isResumed() ? connection : null,
                    settings,
                    uplink,
                    listener,
                    originNanos,
                    nowNanos);
            if (isPaused) {
                connection.playout.pause(nowNanos);
            }
            onEcho(welcome.echo(), nowNanos);
            listener.onWelcome(welcome.sessionId(), welcome.isResumed(), nowNanos);
        }
    }

    private void onFrame(byte[] bytes, int offset, int length, long nowNanos) {
        // On UDP a frame can overtake the welcome. Frames are full until one is acknowledged, so nothing is lost.
        if (connection == null || (state != State.OPEN && state != State.LEAVING)) {
            return;
        }
        if (length > catalog().frameBytes()) {
            throw new WireException(Close.TOO_LARGE, "a frame is larger than the catalog allows");
        }
        Frame frame = connection.playout.emptyFrame();
        frame.fill(bytes, offset, length, in, connection.previousFrame, nowNanos);
        if (frame.sequence() - connection.arrived.newest() > MOST_FRAMES_SKIPPED) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "a frame's sequence is far beyond any that can have been lost");
        }
        boolean isFresh = connection.arrived.observe(frame.sequence());
        if (isFresh && frame.header.hasEcho) {
            listener.onRoundTrip(onEcho(frame.header.echo, nowNanos));
        }
        if (isFresh) {
            listener.onFrameArrived(frame);
        }
        if (isFresh && frame.header.notices.hasStatus) {
            confirm(frame.header.notices.lastReliableCommand, nowNanos);
        }
        if (isFresh && state == State.OPEN) {
            connection.playout.push(frame, nowNanos);
        } else {
            connection.playout.recycle(frame);
        }
    }

    private void confirm(long reliableId, long nowNanos) {
        ReliableCommands commands = welcomed().sender.reliable;
        if (commands != null && commands.confirm(reliableId, nowNanos)) {
            listener.onReliableApplied(reliableId, nowNanos);
        }
    }

    /** Feeds the clock offset, and gives the round trip. */
    private long onEcho(Echo echo, long nowNanos) {
        long upNanos = (echo.receivedMicros - echo.clientMicros) * 1000 - originNanos;
        long downNanos = nowNanos - (echo.receivedMicros + echo.heldMicros) * 1000;
        clockOffset.add(upNanos, downNanos, nowNanos);
        return Math.max(0, upNanos + downNanos);
    }

    private void connect(long nowNanos) {
        state = State.CONNECTING;
        heardNanos = nowNanos;
        retryNanos = Long.MAX_VALUE;
        uplink.connect();
    }

    private void sayHello(long nowNanos) {
        sendAndRepeat(
                settings.hello((nowNanos - originNanos) / 1000, resumeToken).toBytes(), nowNanos);
    }

    private void sayGoodbye(long nowNanos) {
        sendAndRepeat(new Close(Close.NORMAL, "leaving").toBytes(), nowNanos);
    }

    private void sendAndRepeat(byte[] message, long nowNanos) {
        retryNanos = uplink.isReliable() ? Long.MAX_VALUE : nowNanos + HELLO_REPEAT_NANOS;
        send(message);
    }

    private void send(byte[] message) {
        uplink.send(message, message.length);
    }

    private void fail(WireException fault, long nowNanos) {
        send(fault.close().toBytes());
        end(fault.close(), nowNanos);
    }

    private void end(Close close, long nowNanos) {
        boolean isLeaving = state == State.LEAVING;
        state = close.invitesResume() && !isLeaving ? State.BACKING_OFF : State.CLOSED;
        retryNanos = nowNanos + backoff.nextNanos();
        uplink.disconnect();
        if (connection != null) {
            connection.playout.abandon();
            if (!isPaused && !isLeaving) {
                connection.playout.flushEvents(nowNanos);
            }
            if (!isPaused && state == State.BACKING_OFF) {
                connection.playout.drop(DropReason.RECONNECT, nowNanos);
            }
        }
        listener.onClosed(close.code(), close.reason(), nowNanos);
    }

    private boolean isOnline() {
        return state == State.OPEN && !isPaused;
    }

    private boolean maySend(CommandType type) {
        return connection != null
                && (isOnline() || (type.isReliable() && state != State.CLOSED && state != State.LEAVING));
    }

    private boolean isConnected() {
        return state != State.CLOSED && state != State.BACKING_OFF;
    }

    private long patienceEndsNanos() {
        return heardNanos + (state == State.LEAVING ? LEAVE_PATIENCE_NANOS : settings.silenceLimitNanos());
    }

    ConnectionState welcomed() {
        if (connection == null) {
            throw notWelcomed();
        }
        return connection;
    }

    private static IllegalStateException notWelcomed() {
        return new IllegalStateException("The server has not welcomed this client yet");
    }
}
