package plaza.loadgen.run.live;

import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Predicate;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.spec.steps.Placeholders;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.ProtocolSpec.Kind;
import plaza.loadgen.spec.workload.SocketIoSpec;

/** Finds out why a run's first server is of no use to its clients, and throws an {@link InputException} that says so. */
final class ServerDiagnosis {
    private final Target target;
    /** With its placeholders filled in, and so not for messages. */
    private final Target probed;

    private final InetAddress address;
    private final Trust trust;
    private final ProtocolSpec protocol;

    ServerDiagnosis(LivePlan plan, HostAddresses firstServer) {
        target = plan.targets().get(0);
        probed = Placeholders.forGenerator(target, plan.workload());
        address = firstServer.first().getAddress();
        trust = plan.trust();
        protocol = plan.workload().protocol();
    }

    /** Before the run. Only Colyseus tells its version unasked. */
    void checkVersion() {
        if (protocol.kind() == Kind.COLYSEUS) {
            ColyseusVersionCheck.check(target, new ProtocolProbe(probed, address, trust).rootPage());
        }
    }

    /** Names the server's protocol if it is another than the clients'. Takes whether the server has closed all that joined. */
    void checkProtocol(RunLog log, boolean wereClosed) {
        boolean hasNoneJoined = log.count(Clients.JOINED) == 0;
        // Any server takes plain WebSockets, and any but plaza's may share its port with a quiet one of JSON.
        Predicate<Kind> isTelling = found -> switch (found) {
            case PLAZA -> true;
            case JSON -> hasNoneJoined && needsMoreThanWebSocket(log);
            case SOCKETIO, COLYSEUS, CUSTOM -> hasNoneJoined || wereClosed;
        };
        ProtocolProbe probe = new ProtocolProbe(probed, address, trust);
        Optional<Kind> other = probe.identify(socketIoPath())
                .filter(found -> found != protocol.kind())
                .filter(isTelling);
        if (other.isPresent()) {
            throw speaks(other.get(), log.failure());
        }
        if (protocol.kind() == Kind.SOCKETIO && hasNoneJoined) {
            checkSocketIoEndpoint(probe, log);
        }
    }

    /** The error for a server that has answered no client. */
    InputException unanswered(RunLog log) {
        // A plaza server has been asked for its catalog before the run, which shows a fault in TLS.
        if (!protocol.isPlaza() && log.brokenSessions() == 0) {
            TlsCheck.check(probed, address, trust);
        }
        return unreachable(log.failure().isEmpty() ? "it does not answer" : log.failure(), log);
    }

    private boolean needsMoreThanWebSocket(RunLog log) {
        return switch (protocol.kind()) {
            case COLYSEUS, SOCKETIO -> true;
            case PLAZA, JSON -> log.count(Clients.REFUSED) == 0;
            case CUSTOM -> false;
        };
    }

    private InputException speaks(Kind other, String failure) {
        String name = Names.of(other);
        return new InputException("The server at %s does not speak %s%s. It %s. Use --protocol %s."
                .formatted(
                        target,
                        protocol,
                        failure.isEmpty() ? "" : " (" + failure + ")",
                        other == Kind.JSON
                                ? "takes plain WebSocket connections"
                                : "answers as a " + name + " server does",
                        name));
    }

    private void checkSocketIoEndpoint(ProtocolProbe probe, RunLog log) {
        if (probe.lacksTransport(socketIoPath(), "websocket")) {
            throw new InputException(
                    "The Socket.IO server at " + target
                            + " forbids the websocket transport, and plaza has no other. Add 'websocket' to the server's 'transports'.");
        }
        if (probe.lacksPath(socketIoPath())) {
            throw unreachable("it answers with HTTP 404", log);
        }
    }

    private String socketIoPath() {
        return SocketIoSpec.of(protocol, target.request()).path();
    }

    private InputException unreachable(String why, RunLog log) {
        if (!protocol.isPlaza() && log.brokenSessions() > 0) {
            return new InputException("No client could understand the server at %s: %s.".formatted(target, why));
        }
        return switch (protocol.kind()) {
            case PLAZA -> StatsPoller.unreachable(target, why);
            case SOCKETIO ->
                new InputException(
                        "Cannot reach a socketio server at %s with the path %s: %s. Check that it is running, and if it has another path, give that as 'path' in a scenario."
                                .formatted(target, socketIoPath(), why));
            case JSON, COLYSEUS, CUSTOM ->
                new InputException(
                        "Cannot reach a %s server at %s: %s. Check the URL and its path, and that the server is running."
                                .formatted(protocol, target, why));
        };
    }
}
