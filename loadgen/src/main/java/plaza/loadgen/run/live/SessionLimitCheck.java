package plaza.loadgen.run.live;

import static plaza.engine.options.EngineOptions.INGRESS_POOL_BUDGET_BYTES;
import static plaza.engine.options.EngineOptions.INGRESS_RING_BYTES;
import static plaza.engine.options.EngineOptions.MAX_SESSIONS;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.text.Units;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.spec.workload.ClientAssignment;

/** Tells from a server's options whether it has room for the sessions that a run will ask of it. */
final class SessionLimitCheck {
    private SessionLimitCheck() {}

    /** Counts the clients of every shard, and two URLs with one address as one server. The servers of one URL share its clients. */
    static List<String> warnings(LivePlan plan, int clientsAtOnce, List<StatsPoller> servers) {
        ClientAssignment assignment = plan.assignment();
        Map<InetSocketAddress, Long> asked = new HashMap<>();
        for (int client = 0; client < clientsAtOnce; client++) {
            asked.merge(servers.get(assignment.targetOf(client)).addresses().first(), 1L, Long::sum);
        }
        List<String> warnings = new ArrayList<>();
        for (StatsPoller server : servers) {
            Long sessions = asked.remove(server.addresses().first());
            ServerStats first = server.first();
            if (sessions != null && first != null) {
                long share = -Math.floorDiv(-sessions, server.processes().all().size());
                warning(server.target(), first.options(), share).ifPresent(warnings::add);
            }
        }
        return warnings;
    }

    /** Names each option that would refuse some of {@code asked} sessions. */
    static Optional<String> warning(Target target, Map<String, String> options, long asked) {
        long maxSessions;
        long budgetBytes;
        long ringBytes;
        try {
            maxSessions = read(options, MAX_SESSIONS);
            budgetBytes = read(options, INGRESS_POOL_BUDGET_BYTES);
            ringBytes = read(options, INGRESS_RING_BYTES);
        } catch (InputException notTold) {
            return Optional.empty();
        }
        long rings = budgetBytes / ringBytes;
        if (asked <= Math.min(maxSessions, rings)) {
            return Optional.empty();
        }
        String sessions = MAX_SESSIONS.name() + " is " + maxSessions;
        String pool = "%s (%s) holds %s rings of %s (%s)"
                .formatted(
                        INGRESS_POOL_BUDGET_BYTES.name(),
                        Units.formatSize(budgetBytes),
                        rings,
                        INGRESS_RING_BYTES.name(),
                        Units.formatSize(ringBytes));
        String binding = maxSessions <= rings ? sessions : pool;
        String next = asked > Math.max(maxSessions, rings) ? ", and " + (maxSessions <= rings ? pool : sessions) : "";
        return Optional.of(("The run asks for %s sessions of %s, which admits %s: %s%s."
                        + " Raise that with -o on the server, or give more servers or fewer clients.")
                .formatted(asked, target, Math.min(maxSessions, rings), binding, next));
    }

    private static long read(Map<String, String> options, Setting<? extends Number> setting) {
        return EngineOptions.defaults()
                .with(setting.name(), options.getOrDefault(setting.name(), ""))
                .get(setting)
                .longValue();
    }
}
