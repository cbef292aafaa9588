package plaza.loadgen.client.behaviour;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.RecordedCommand;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** What one recorded client did of its own accord, for a new client to do again. */
public final class ReplayScript {
    private static final Set<EventKind> ACTIONS = EnumSet.of(
            EventKind.JOIN,
            EventKind.DEPART,
            EventKind.COMMAND,
            EventKind.PAUSE,
            EventKind.WAKE,
            EventKind.PACE,
            EventKind.HANG_UP,
            EventKind.CORRUPT);

    private final ClientProfile profile;
    private final double speed;
    private final ByteWriter actions = new ByteWriter();
    private boolean awaitsWelcome;
    private int wire = ProtocolSpec.COMPACT_WIRE;

    /** Makes an empty script, whose times will be divided by {@code speed}. */
    public ReplayScript(ClientProfile profile, double speed) {
        this.profile = profile;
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
        return profile;
    }

    /** The encoding of frames that the recorded client had, which the new one asks for. */
    public int wire() {
        return wire;
    }

    public void setWire(int wire) {
        this.wire = wire;
    }

    /** Adds an event, unless it is something that merely happened to the client. */
    public void add(EventKind kind, long nanos, byte[] payload, int offset, int length) {
        if (ACTIONS.contains(kind)) {
            CaptureEvent.writeHead(actions, kind, 0, nanos, length).raw(payload, offset, length);
        }
    }

    /**
     * Plays the script from its start, with its own joins, leaves and faults. A command that the server's schema lacks is
     * not sent, and {@code onUnknownCommand} gets that schema.
     */
    public Behaviour play(ClientControls controls, CommandSender sender, Consumer<Schema> onUnknownCommand) {
        return new Player(controls, sender, onUnknownCommand);
    }

    private final class Player implements Behaviour {
        private final ClientControls controls;
        private final CommandSender sender;
        private final Consumer<Schema> onUnknownCommand;
        private final ByteReader in = new ByteReader().wrap(actions.array(), 0, actions.length());
        private final CaptureEvent next = new CaptureEvent();
        private final List<RecordedCommand> held = new ArrayList<>(0);
        /** Whether the client has been welcomed since its last scheduled join. */
        private boolean hasOpened;

        private long dueNanos;

        Player(ClientControls controls, CommandSender sender, Consumer<Schema> onUnknownCommand) {
            this.controls = controls;
            this.sender = sender;
            this.onUnknownCommand = onUnknownCommand;
            advance();
        }

        @Override
        public long nextDueNanos() {
            return dueNanos;
        }

        @Override
        public void runDue(long nowNanos) {
            for (; dueNanos <= nowNanos; advance()) {
                ByteReader payload = next.payload();
                switch (next.kind()) {
                    case JOIN -> {
                        held.clear();
                        hasOpened = false;
                        controls.join(dueNanos, nowNanos);
                    }
                    case DEPART -> controls.leave(EventKind.DEPART, nowNanos);
                    case COMMAND -> sendOrHold(RecordedCommand.read(payload), nowNanos);
                    case PAUSE, WAKE -> controls.setPaused(next.kind() == EventKind.PAUSE, nowNanos);
                    case PACE -> controls.pace(payload.varbits(), nowNanos);
                    case HANG_UP -> controls.hangUp(nowNanos);
                    case CORRUPT -> controls.corruptMirror(payload.u64(), payload.u8() != 0, nowNanos);
                    default -> throw new IllegalStateException(next.kind() + " is not an action");
                }
            }
        }

        @Override
        public void onOpen(long nowNanos) {
            hasOpened = true;
            for (RecordedCommand command : held) {
                CommandType type = command.typeIn(sender.protocol().schema());
                // A login may take longer than it did. What must arrive waits for it, and the rest is out of date by
                // now.
                if (awaitsWelcome || (type != null && type.isReliable())) {
                    send(command, nowNanos, nowNanos);
                }
            }
            held.clear();
        }

        private void sendOrHold(RecordedCommand command, long nowNanos) {
            if (awaitsWelcome ? sender.protocol().state() != ClientState.OPEN : !hasOpened) {
                held.add(command);
            } else {
                send(command, dueNanos, nowNanos);
            }
        }

        private void send(RecordedCommand command, long scheduledNanos, long nowNanos) {
            CommandType type = command.typeIn(sender.protocol().schema());
            if (type == null) {
                onUnknownCommand.accept(sender.protocol().schema());
            } else {
                sender.send(type, command.arguments(), scheduledNanos, nowNanos);
            }
        }

        private void advance() {
            if (in.remaining() == 0) {
                dueNanos = Long.MAX_VALUE;
            } else {
                next.read(in, actions.array());
                dueNanos = (long) (next.nanos() / speed);
            }
        }
    }
}
