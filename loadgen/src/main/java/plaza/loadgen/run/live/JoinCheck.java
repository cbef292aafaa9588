package plaza.loadgen.run.live;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.RunMonitor;
import plaza.loadgen.spec.steps.Placeholders;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.ProtocolSpec.Kind;
import plaza.loadgen.spec.workload.SocketIoSpec;
import plaza.loadgen.spec.workload.Workload;

/** Ends a run in which no client can join, and names the server's protocol if it is another than the clients'. */
final class JoinCheck implements RunMonitor {
    /** With nobody welcomed or refused by then, beyond what the links' latency explains, there is no server. */
    private static final Duration UNREACHABLE_AFTER = Duration.ofSeconds(4);

    /** A server that shows signs of life may only be busy, and is given longer. */
    private static final Duration UNJOINABLE_AFTER = Duration.ofSeconds(10);

    /** How often a join may cross a link, over TLS. */
    private static final int TRIPS_PER_JOIN = 8;

    private final RunLog log;
    private final Target target;
    private final Target probed;
    private final InetAddress address;
    private final Trust trust;
    private final ProtocolSpec protocol;
    private final boolean hasRoutes;
    private final long longestJoinNanos;
    private long idleNanos;
    private boolean cannotJoin;
    private boolean hasProbed;

    /** Takes whether the first server has answered as plaza's does. */
    JoinCheck(LivePlan plan, HostAddresses firstServer, RunLog log, boolean hasRoutes) {
        Workload workload = plan.workload();
        this.log = log;
        this.hasRoutes = hasRoutes;
        target = plan.targets().get(0);
        probed = Placeholders.forGenerator(target, workload);
        address = firstServer.first().getAddress();
        trust = plan.trust();
        protocol = workload.protocol();
        longestJoinNanos = workload.cohorts().stream()
                .mapToLong(cohort -> TRIPS_PER_JOIN
                        * workload.link().followedBy(cohort.link()).latency().toNanos())
                .max()
                .orElseThrow();
    }

    /** The last time at which no client was connected or trying to be, so that silence was to be expected. */
    long idleNanos() {
        return idleNanos;
    }

    long longestJoinNanos() {
        return longestJoinNanos;
    }

    /** Throws if there is no sign of a server of the clients' protocol. */
    @Override
    public void onProgress(Progress progress, List<GroupReading> readings) {
        long nowNanos = progress.elapsed().toNanos();
        boolean areAllClosed = Stream.of(ClientState.values())
                .allMatch(state -> state == ClientState.CLOSED || progress.count(state) == 0);
        idleNanos = areAllClosed ? nowNanos : idleNanos;
        boolean haveAllGivenUp = areAllClosed && !log.failure().isEmpty();
        boolean isUnanswered =
                log.count(Clients.JOINED) + log.count(Clients.REFUSED) == 0 && log.count(Clients.REQUESTED) > 0;

        boolean areAllRefused = !protocol.isPlaza() && log.count(Clients.REFUSED) == log.count(Clients.REQUESTED);
        cannotJoin = isUnanswered
                ? haveAllGivenUp || nowNanos - idleNanos >= patienceNanos()
                : haveAllGivenUp && (log.brokenSessions() > 0 || areAllRefused);
        boolean isOver = cannotJoin || progress.elapsed().equals(progress.planned());
        if (!hasRoutes && !hasProbed) {
            checkProtocol(isOver);
        }
        if (isUnanswered && !hasRoutes && isOver) {
            checkTls();
            throw unreachable(log.failure().isEmpty() ? "it does not answer" : log.failure());
        }
    }

    @Override
    public boolean endsRun() {
        return cannotJoin;
    }

    private long patienceNanos() {
        boolean showsLife = protocol.isPlaza() ? hasRoutes : log.failure().isEmpty();
        return (showsLife ? UNJOINABLE_AFTER : UNREACHABLE_AFTER).toNanos() + longestJoinNanos;
    }

    /** A server is asked what it is only once the run has come to nothing, so a working one sees only the plan. */
    private void checkProtocol(boolean isOver) {
        Figures total = log.total();
        boolean hasNoneJoined = total.count(Clients.JOINED) == 0;
        boolean wereClosed = total.closeCount() >= Math.max(1, total.count(Clients.JOINED));
        // A server may say why it closes.
        if (total.count(Counter.FRAMES) + total.count(Counter.MESSAGES) > total.closeCount()
                || !(isOver || wereClosed)) {
            return;
        }
        hasProbed = true;
        // Any server takes plain WebSockets, and any but plaza's may share its port with a quiet one of JSON.
        Predicate<Kind> isTelling = found -> switch (found) {
            case PLAZA -> true;
            case JSON ->
                hasNoneJoined
                        && (protocol.kind() == Kind.COLYSEUS
                                || protocol.kind() == Kind.SOCKETIO
                                || (total.count(Clients.REFUSED) == 0 && protocol.kind() != Kind.CUSTOM));
            default -> hasNoneJoined || wereClosed;
        };
        ProtocolProbe probe = new ProtocolProbe(probed, address, trust);
        Optional<Kind> other = probe.identify(socketIoPath())
                .filter(found -> found != protocol.kind())
                .filter(isTelling);
        if (other.isPresent()) {
            String name = Names.of(other.get());
            throw new InputException("The server at %s does not speak %s%s. It %s. Use --protocol %s."
                    .formatted(
                            target,
                            protocol,
                            log.failure().isEmpty() ? "" : " (" + log.failure() + ")",
                            other.get() == Kind.JSON
                                    ? "takes plain WebSocket connections"
                                    : "answers as a " + name + " server does",
                            name));
        }
        if (protocol.kind() == Kind.SOCKETIO && hasNoneJoined) {
            checkSocketIoEndpoint(probe);
        }
    }

    /** A plaza server has been asked for its catalog before the run, which shows the same. */
    private void checkTls() {
        if (!protocol.isPlaza() && log.brokenSessions() == 0) {
            TlsCheck.check(probed, address, trust);
        }
    }

    private void checkSocketIoEndpoint(ProtocolProbe probe) {
        if (probe.lacksTransport(socketIoPath(), "websocket")) {
            throw new InputException(
                    "The Socket.IO server at " + target
                            + " forbids the websocket transport, and plaza has no other. Add 'websocket' to the server's 'transports'.");
        }
        if (probe.lacksPath(socketIoPath())) {
            throw unreachable("it answers with HTTP 404");
        }
    }

    private String socketIoPath() {
        return SocketIoSpec.of(protocol, target.request()).path();
    }

    private InputException unreachable(String why) {
        if (!protocol.isPlaza() && log.brokenSessions() > 0) {
            return new InputException("No client could understand the server at %s: %s.".formatted(target, why));
        }
        if (protocol.kind() == Kind.SOCKETIO) {
            return new InputException(
                    "Cannot reach a socketio server at %s with the path %s: %s. Check that it is running, and if it has another path, give that as 'path' in a scenario."
                            .formatted(target, socketIoPath(), why));
        }
        return protocol.isPlaza()
                ? StatsPoller.unreachable(target, why)
                : new InputException(
                        "Cannot reach a %s server at %s: %s. Check the URL and its path, and that the server is running."
                                .formatted(protocol, target, why));
    }
}
