package plaza.loadgen.run;

import java.util.List;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.report.model.ServerStats;

/**
 * What a run's servers tell of their sessions that no client can see for itself.
 *
 * @param countsCommands whether their notes say how many of a session's commands were applied
 * @param viewlessMicros the time that sessions spent with no observer, added up
 */
public record ServerAccount(boolean countsCommands, long viewlessMicros) {
    /** Takes each server's figures over the run, which are empty for one that gave none. */
    public static ServerAccount of(List<ServerStats> servers) {
        boolean countsCommands = servers.stream()
                .allMatch(server -> server.count(Stat.COMMANDS_SKIPPED).isPresent());
        double viewlessMicros = servers.stream()
                .mapToDouble(server -> 1e6
                        * server.count(Stat.VIEWS_MISSING).orElse(0)
                        / server.tickRateHz().orElse(1))
                .sum();
        return new ServerAccount(countsCommands && !servers.isEmpty(), Math.round(viewlessMicros));
    }

    ServerAccount plus(ServerAccount other) {
        return new ServerAccount(countsCommands && other.countsCommands, viewlessMicros + other.viewlessMicros);
    }
}
