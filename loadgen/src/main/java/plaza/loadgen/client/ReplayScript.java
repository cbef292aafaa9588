package plaza.loadgen.client;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.client.Client;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.RecordedCommand;

/** What one recorded client did of its own accord, packed, for a bot to do again in place of a schedule. */
public final class ReplayScript {
    private static final Set<EventKind> CUES = EnumSet.of(
            EventKind.JOIN,
            EventKind.DEPART,
            EventKind.COMMAND,
            EventKind.PAUSE,
            EventKind.WAKE,
            EventKind.PACE,
            EventKind.HANG_UP,
            EventKind.CORRUPT);

    private final ClientProfile card;
    private final double speed;
    private final ByteWriter cues = new ByteWriter();
    private final ByteReader in = new ByteReader();
    private final CaptureEvent cue = new CaptureEvent();
    private final List<RecordedCommand> held = new ArrayList<>(0);
    private boolean awaitsWelcome;
    private long dueNanos = Long.MAX_VALUE;
    private volatile @Nullable String unknownCommand;

    /** Makes an empty script, whose times will be divided by {@code speed}. */
    public ReplayScript(ClientProfile card, double speed) {
        this.card = card;
        this.speed = speed;
    }

    /**
     * Makes commands wait for the welcome. A server's capture starts each session at its welcome, which is where the
     * new client only begins to connect.
     */
    public ReplayScript awaitingWelcome() {
        awaitsWelcome = true;
        return this;
    }

    public ClientProfile profile() {
        return card;
    }

    /** Adds an event, unless it is something that merely happened to the client. */
    public void add(EventKind kind, long nanos, byte[] payload, int offset, int length) {
        if (CUES.contains(kind)) {
            CaptureEvent.writeHead(cues, kind, 0, nanos, length).raw(payload, offset, length);
        }
    }

    /** The name of a command that the server's catalog lacked, if there was one. */
    public Optional<String> unknownCommand() {
        return Optional.ofNullable(unknownCommand);
    }

    void rewind() {
        in.wrap(cues.array(), 0, cues.length());
        advance();
    }

    long dueNanos() {
        return dueNanos;
    }

    void stop() {
        dueNanos = Long.MAX_VALUE;
    }

    void playDue(SyntheticClient bot, long nowNanos) {
        for (; dueNanos <= nowNanos; advance()) {
            ByteReader payload = cue.payload();
            switch (cue.kind()) {
                case JOIN -> {
                    held.clear();
                    bot.join(dueNanos, nowNanos);
                }
                case DEPART -> bot.leave(EventKind.DEPART, nowNanos);
                case COMMAND -> sendOrHold(bot, RecordedCommand.read(payload), nowNanos);
                case PAUSE, WAKE -> bot.setPaused(cue.kind() == EventKind.PAUSE, nowNanos);
                case PACE -> bot.pace(payload.varbits());
                case HANG_UP -> bot.hangUp(nowNanos);
                case CORRUPT -> bot.corrupt(payload.u64(), payload.u8() != 0, nowNanos);
                default -> throw new IllegalStateException(cue.kind() + " is no cue");
            }
        }
    }

    /** Sends the commands that waited, once the client is open. */
    void sendHeld(SyntheticClient bot, long nowNanos) {
        if (!held.isEmpty() && bot.client.state() == Client.State.OPEN) {
            held.forEach(order -> send(bot, order, nowNanos, nowNanos));
            held.clear();
        }
    }

    private void sendOrHold(SyntheticClient bot, RecordedCommand order, long nowNanos) {
        if (awaitsWelcome && bot.client.state() != Client.State.OPEN) {
            held.add(order);
        } else {
            send(bot, order, dueNanos, nowNanos);
        }
    }

    private void send(SyntheticClient bot, RecordedCommand order, long scheduledNanos, long nowNanos) {
        if (bot.meter.hasJoined()) {
            CommandType type = order.typeIn(bot.schema());
            if (type == null) {
                unknownCommand = order.name();
            } else {
                bot.send(type, order.arguments(), scheduledNanos, nowNanos);
            }
        }
    }

    private void advance() {
        if (in.remaining() == 0) {
            stop();
        } else {
            cue.read(in, cues.array());
            dueNanos = (long) (cue.nanos() / speed);
        }
    }
}
