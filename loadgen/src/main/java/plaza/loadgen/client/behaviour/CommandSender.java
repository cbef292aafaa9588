package plaza.loadgen.client.behaviour;

import plaza.engine.catalog.CommandType;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.protocol.plaza.PlazaProtocol;
import plaza.loadgen.client.recording.ClientRecorder;

/** Sends and records a behaviour's commands in plaza's protocol. A wedged client sends none. */
public record CommandSender(PlazaProtocol protocol, ClientLink link, ClientRecorder recorder) {
    void send(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        if (!link.isWedged()) {
            recorder.command(type, arguments, scheduledNanos, nowNanos);
            protocol.send(type, arguments, scheduledNanos, nowNanos);
        }
    }
}
