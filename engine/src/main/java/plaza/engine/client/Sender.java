package plaza.engine.client;

import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Input;
import plaza.engine.rules.AckWindow;

/** Writes one connection's acks, pings and commands, putting as many as it can into each message. */
final class Sender {
    private final Uplink uplink;
    private final Playout playout;
    private final Schema schema;
    private final long originNanos;
    private final long pingPeriodNanos;
    private final Input input = new Input();
    private final ByteWriter out = new ByteWriter();
    private long pingDueNanos;
    private boolean pingedAlone = true;
    private long lastCommand;

    Sender(Uplink uplink, Playout playout, Catalog catalog, long originNanos, long nowNanos) {
        this.uplink = uplink;
        this.playout = playout;
        this.schema = catalog.schema();
        this.originNanos = originNanos;
        pingPeriodNanos = 1_000_000_000L / catalog.pingHz();
        pingDueNanos = nowNanos + pingPeriodNanos;
    }

    long pingDueNanos() {
        return pingDueNanos;
    }

    void sendWhatIsDue(long nowNanos) {
        boolean pings = nowNanos >= pingDueNanos;
        if (pings || playout.wantsAck) {
            pingedAlone |= pings;
            begin(pings, false, nowNanos);
            uplink.send(out.array(), out.length());
        }
    }

    long sendCommand(CommandType type, double[] arguments, long nowNanos) {
        int typeIndex = schema.commands().indexOf(type);
        if (typeIndex < 0 || arguments.length != type.arguments().size()) {
            throw new IllegalArgumentException(
                    "The catalog has no command " + type.name() + " of " + arguments.length + " arguments");
        }
        // A write costs as much as a frame. Pinging early once puts the pings in step with the commands, to ride on
        // them.
        boolean pings = pingedAlone || pingDueNanos - nowNanos <= pingPeriodNanos / 4;
        pingedAlone = false;
        begin(pings, true, nowNanos);
        CommandCodec.write(out, ++lastCommand, typeIndex, type, arguments);
        uplink.send(out.array(), out.length());
        return lastCommand;
    }

    private void begin(boolean pings, boolean hasCommand, long nowNanos) {
        input.hasAck = playout.window.newest() != AckWindow.NONE;
        input.newest = playout.window.newest();
        input.mask = playout.window.mask();
        input.digest = playout.mirror.keyDigest();
        input.hasPing = pings;
        input.clientMicros = (nowNanos - originNanos) / 1000;
        input.hasCommand = hasCommand;
        input.write(out.clear());
        playout.wantsAck = false;
        if (pings) {
            pingDueNanos = nowNanos + pingPeriodNanos;
        }
    }
}
