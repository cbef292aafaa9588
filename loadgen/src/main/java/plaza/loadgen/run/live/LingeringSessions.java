package plaza.loadgen.run.live;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import okhttp3.Dns;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.client.socket.Destination;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.Supervisor;

/** Keeps the sessions that one run has left on a server, such as those that could still resume, out of the next run. */
public final class LingeringSessions {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration BETWEEN_READINGS = Duration.ofMillis(250);

    private OptionalLong beforeFirstRun = OptionalLong.empty();

    /** Returns once the plan's servers have no more sessions than they had at the first call. One that gives no statistics has none. */
    public void awaitGone(LivePlan plan, Supervisor supervisor) {
        long sessions = sessionsOn(plan);
        long others = beforeFirstRun.orElse(sessions);
        beforeFirstRun = OptionalLong.of(others);
        if (sessions > others) {
            supervisor.onStatus("waiting for the server to drop " + Amounts.count(sessions - others, "session"));
        }
        Instant deadline = Instant.now().plus(PATIENCE);
        while (sessions > others && Instant.now().isBefore(deadline) && !supervisor.wantsStop()) {
            LockSupport.parkNanos(BETWEEN_READINGS.toNanos());
            sessions = sessionsOn(plan);
        }
        if (sessions > others && !supervisor.wantsStop()) {
            supervisor.onWarning("The server still has " + Amounts.count(sessions - others, "session")
                    + " more than before the first trial. The trials go on beside them.");
            beforeFirstRun = OptionalLong.of(sessions);
        }
    }

    private static long sessionsOn(LivePlan plan) {
        long sessions = 0;
        for (Target target : plan.workload().protocol().isPlaza() ? plan.targets() : List.<Target>of()) {
            for (Destination destination : HostAddresses.of(
                            target, plan.generator().sources(), Dns.SYSTEM)
                    .used()) {
                sessions += sessionsAt(new RouteReader(target, destination, plan));
            }
        }
        return sessions;
    }

    private static long sessionsAt(RouteReader routes) {
        try {
            ServerStats stats = routes.stats(Long.MAX_VALUE);
            return (long)
                    (stats.sessions().orElse(0) + stats.sessionsResumable().orElse(0));
        } catch (IOException | InputException theRunWillSayWhy) {
            return 0;
        }
    }
}
