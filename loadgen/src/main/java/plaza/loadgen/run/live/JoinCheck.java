package plaza.loadgen.run.live;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.RunMonitor;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/** Ends a run in which no client can join, and has the server diagnosed if it shows no sign of their protocol. */
final class JoinCheck implements RunMonitor {
    /** With nobody welcomed or refused by then, beyond what the links' latency explains, there is no server. */
    private static final Duration UNREACHABLE_AFTER = Duration.ofSeconds(4);

    /** A server that shows signs of life may only be busy, and is given longer. */
    private static final Duration UNJOINABLE_AFTER = Duration.ofSeconds(10);

    /** How often a join may cross a link, over TLS. */
    private static final int TRIPS_PER_JOIN = 8;

    private final RunLog log;
    private final ServerDiagnosis diagnosis;
    private final ProtocolSpec protocol;
    private final boolean hasRoutes;
    private final long longestJoinNanos;
    private long idleNanos;
    private boolean cannotJoin;
    private boolean hasProbed;

    /** Takes whether the first server has answered as plaza's does. */
    JoinCheck(Workload workload, ServerDiagnosis diagnosis, RunLog log, boolean hasRoutes) {
        this.diagnosis = diagnosis;
        this.log = log;
        this.hasRoutes = hasRoutes;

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
            throw diagnosis.unanswered(log);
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

        boolean wereClosed = total.closeCount() >= Math.max(1, total.count(Clients.JOINED));
        // A server may say why it closes.
        if (total.count(Counter.FRAMES) + total.count(Counter.MESSAGES) > total.closeCount()
                || !(isOver || wereClosed)) {
            return;
        }
        hasProbed = true;
        diagnosis.checkProtocol(log, wereClosed);
    }
}
