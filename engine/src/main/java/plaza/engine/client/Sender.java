package plaza.engine.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Input;
import plaza.engine.rules.AckWindow;

/** Writes one connection's acks, pings and commands, putting as many as it can into each message. */
final class Sender {
    /** Null if the catalog has none. */
    final @Nullable ReliableCommands reliable;

    private final Uplink uplink;
    private final Playout playout;
    private final Schema schema;
    private final long originNanos;
    private final long pingPeriodNanos;
    private final Input input = new Input();
    private final ByteWriter out = new ByteWriter();
    /** The command that is about to be sent. Writing it first keeps one with a bad argument from having any effect. */
    private final ByteWriter command = new ByteWriter();

    private long pingDueNanos;
    private boolean pingedAlone = true;
    private long lastCommand;

    Sender(
            Uplink uplink,
            Playout playout,
            @Nullable ReliableCommands reliable,
            Catalog catalog,
            long originNanos,
            long nowNanos) {
        this.uplink = uplink;
        this.playout = playout;
        this.reliable = reliable;
        this.schema = catalog.schema();
        this.originNanos = originNanos;
        pingPeriodNanos = 1_000_000_000L / catalog.pingHz();
        pingDueNanos = nowNanos + pingPeriodNanos;
    }

    long dueNanos() {
        return reliable == null ? pingDueNanos : Math.min(pingDueNanos, reliable.resendNanos());
    }

    void sendWhatIsDue(long nowNanos) {
        boolean pings = nowNanos >= pingDueNanos;
        boolean resends = reliable != null && nowNanos >= reliable.resendNanos();
        if (pings || resends || playout.wantsAck) {
            pingedAlone |= pings;
            begin(pings, false, resends, nowNanos);
            if (resends) {
                requireNonNull(reliable).writeFromOldest(out, nowNanos);
            }
            uplink.send(out.array(), out.length());
        }
    }

    long sendCommand(CommandType type, double[] arguments, boolean isOnline, long nowNanos) {
        int typeIndex = indexOf(type, arguments.length);
        CommandCodec.write(command.clear(), nextId(type), typeIndex, type, arguments);
        return dispatch(type, isOnline, nowNanos);
    }

    long sendCommand(CommandType type, List<?> arguments, boolean isOnline, long nowNanos) {
        int typeIndex = indexOf(type, arguments.size());
        CommandCodec.write(command.clear(), nextId(type), typeIndex, type, arguments);
        return dispatch(type, isOnline, nowNanos);
    }

    private int indexOf(CommandType type, int argumentCount) {
        int typeIndex = schema.commands().indexOf(type);
        if (typeIndex < 0 || argumentCount != type.arguments().size()) {
            throw new IllegalArgumentException(
                    "The catalog has no command " + type.name() + " of " + argumentCount + " arguments");
        }
        return typeIndex;
    }

    private long nextId(CommandType type) {
        return type.isReliable() ? requireNonNull(reliable).nextId() : lastCommand + 1;
    }

    private long dispatch(CommandType type, boolean isOnline, long nowNanos) {
        if (type.isReliable()) {
            return dispatchReliable(requireNonNull(reliable), isOnline, nowNanos);
        }
        beginCommand(false, nowNanos);
        out.raw(command.array(), 0, command.length());
        uplink.send(out.array(), out.length());
        return ++lastCommand;
    }

    private long dispatchReliable(ReliableCommands commands, boolean isOnline, long nowNanos) {
        if (commands.isFull()) {
            return 0;
        }
        long id = commands.nextId();
        commands.add(command.toArray(), nowNanos);
        if (isOnline) {
            beginCommand(true, nowNanos);
            // On UDP the earlier ones ride along, so that a loss delays them only until the next command.
            if (uplink.isReliable() && commands.isOnlyNewestUnsent()) {
                commands.writeNewest(out);
            } else {
                commands.writeFromOldest(out, nowNanos);
            }
            uplink.send(out.array(), out.length());
        }
        return id;
    }

    private void beginCommand(boolean isReliable, long nowNanos) {
        // A write costs as much as a frame. Pinging early once puts the pings in step with the commands, to ride on
        // them.
        boolean pings = pingedAlone || pingDueNanos - nowNanos <= pingPeriodNanos / 4;
        pingedAlone = false;
        begin(pings, !isReliable, isReliable, nowNanos);
    }

    private void begin(boolean pings, boolean hasCommand, boolean hasReliableCommands, long nowNanos) {
        input.hasAck = playout.window.newest() != AckWindow.NONE;
        input.newest = playout.window.newest();
        input.mask = playout.window.mask();
        input.digest = playout.mirror.keyDigest();
        input.hasPing = pings;
        input.clientMicros = (nowNanos - originNanos) / 1000;
        input.eventsReceived = playout.events == null ? 0 : playout.events.received();
        input.hasCommand = hasCommand;
        input.hasReliableCommands = hasReliableCommands;
        input.write(out.clear());
        playout.wantsAck = false;
        if (pings) {
            pingDueNanos = nowNanos + pingPeriodNanos;
        }
    }
}
