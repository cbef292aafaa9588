package plaza.loadgen.client.behaviour;

import java.util.List;
import plaza.engine.catalog.CommandType;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.protocol.plaza.PlazaProtocol;

/** Sends a behaviour's commands in plaza's protocol. A wedged client sends none. */
public record CommandSender(PlazaProtocol protocol, ClientLink link) {
    void send(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        if (!link.isWedged()) {
            protocol.send(type, arguments, scheduledNanos, nowNanos);
        }
    }

    void send(CommandType type, List<?> arguments, long scheduledNanos, long nowNanos) {
        if (!link.isWedged()) {
            protocol.send(type, arguments, scheduledNanos, nowNanos);
        }
    }
}
