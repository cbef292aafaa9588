package plaza.loadgen.run.live;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.RunMonitor;
import plaza.loadgen.spec.workload.Workload;

/** Ends a run in which no client can join, and tells each server's monitor what its clients have heard, and when. */
final class SilenceCheck implements RunMonitor {
    /** With nobody welcomed or refused by then, beyond what the links' latency explains, there is no server. */
    private static final Duration UNREACHABLE_AFTER = Duration.ofSeconds(4);
    /** A server whose routes answer may only be busy, and is given longer. */
    private static final Duration UNJOINABLE_AFTER = Duration.ofSeconds(10);
    /** How often a join may cross a link, over TLS. */
    private static final int TRIPS_PER_JOIN = 8;

    private final RunLog log;
    private final ClientLoops loops;
    private final List<LiveServerMonitor> servers;
    private final StatsPoller firstServer;
    private final long longestJoinNanos;
    /** The last time at which no client was connected or trying to be, so that silence was to be expected. */
    private long idleNanos;

    private boolean cannotJoin;

    SilenceCheck(
            Workload workload,
            RunLog log,
            ClientLoops loops,
            List<LiveServerMonitor> servers,
            StatsPoller firstServer) {
        this.log = log;
        this.loops = loops;
        this.servers = servers;
        this.firstServer = firstServer;
        longestJoinNanos = workload.cohorts().stream()
                .mapToLong(cohort -> TRIPS_PER_JOIN
                        * workload.link().followedBy(cohort.link()).latency().toNanos())
                .max()
                .orElseThrow();
    }

    @Override
    public void onProgress(Progress progress, List<GroupReading> readings) {
        loops.passOnServersHeard();
        long nowNanos = progress.elapsed().toNanos();
        boolean areAllClosed = Stream.of(ClientState.values())
                .allMatch(state -> state == ClientState.CLOSED || progress.count(state) == 0);
        idleNanos = areAllClosed ? nowNanos : idleNanos;
        checkJoins(progress, areAllClosed && !log.failure().isEmpty());
        for (int server = 0; server < servers.size(); server++) {
            long heardNanos = loops.answersFor(server, readings)
                    .mapToLong(GroupReading::heardNanos)
                    .reduce(idleNanos, Math::max);
            servers.get(server).checkSilence(nowNanos - heardNanos, longestJoinNanos);
        }
    }

    @Override
    public boolean endsRun() {
        return cannotJoin;
    }

    /** Throws if there is no sign of a plaza server at all. */
    private void checkJoins(Progress progress, boolean haveAllGivenUp) {
        boolean hasRoutes = firstServer.first() != null;
        boolean isUnanswered =
                log.count(Clients.JOINED) + log.count(Clients.REFUSED) == 0 && log.count(Clients.REQUESTED) > 0;
        long timeoutNanos = (hasRoutes ? UNJOINABLE_AFTER : UNREACHABLE_AFTER).toNanos() + longestJoinNanos;
        boolean hasTimedOut = progress.elapsed().toNanos() - idleNanos >= timeoutNanos;
        cannotJoin = isUnanswered ? hasTimedOut || haveAllGivenUp : haveAllGivenUp && log.brokenSessions() > 0;
        if (isUnanswered && !hasRoutes && (cannotJoin || progress.elapsed().equals(progress.planned()))) {
            throw StatsPoller.unreachable(
                    firstServer.target(), log.failure().isEmpty() ? "it does not answer" : log.failure());
        }
    }
}
