package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.OptBoolean;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.stats.Stat;

/**
 * One reading of a server's {@code /stats}, or its figures over a run, which have the same shape. A figure that the
 * server did not give is empty.
 *
 * @param json all that it gave, for saving, with the keys that this release does not know
 */
public record ServerStats(
        @JacksonInject(useInput = OptBoolean.FALSE) String target,
        @JacksonInject(useInput = OptBoolean.FALSE) ObjectNode json,
        @Nullable String world,
        @Nullable String startedAt,
        @Nullable String sockets,
        @Nullable Stuck stuck,
        OptionalDouble uptimeSeconds,
        OptionalDouble tickRateHz,
        OptionalDouble ticks,
        OptionalDouble overruns,
        OptionalDouble ticksMissed,
        OptionalDouble entities,
        OptionalDouble workUnits,
        OptionalDouble sessions,
        OptionalDouble sessionsParked,
        OptionalDouble sessionsSlowed,
        OptionalDouble sessionsDegraded,
        OptionalDouble sessionsResumable,
        OptionalDouble closedCount,
        OptionalDouble cpuSeconds,
        OptionalDouble cpuCores,
        OptionalDouble cpuUsPerFrame,
        OptionalDouble allocatedBytes,
        ServerHistogram tickTime,
        ServerHistogram steadyTickTime,
        ServerHistogram tickLateness,
        Map<String, OptionalDouble> counters,
        Map<String, OptionalDouble> worldCounters,
        Map<String, OptionalDouble> closes,
        Map<String, PoolUsage> pools,
        Map<String, String> options) {

    /** A tick that does not end, and the line of the world's code that it is at, if it is in the world's code. */
    public record Stuck(@Nullable String at) {}

    public record PoolUsage(
            OptionalDouble budgetBytes, OptionalDouble usedBytes, OptionalDouble peakBytes, OptionalDouble refusals) {
        private static final PoolUsage UNKNOWN = new PoolUsage(
                OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty());
    }

    /** Throws {@link plaza.engine.text.InputException} if a part that this release knows has another shape. */
    public static ServerStats of(String target, ObjectNode json) {
        return ServerStatsMapper.read(target, json);
    }

    /** Those of a server that gave none. */
    public static ServerStats none(String target) {
        return of(target, JsonNodeFactory.instance.objectNode());
    }

    /** A copy of the tree. */
    @Override
    public ObjectNode json() {
        return json.deepCopy();
    }

    public OptionalDouble count(Stat stat) {
        return counters.getOrDefault(stat.key(), OptionalDouble.empty());
    }

    public PoolUsage pool(String name) {
        return pools.getOrDefault(name, PoolUsage.UNKNOWN);
    }

    /** The notes on the sessions that were stalled at the time of a reading. */
    public List<SessionNote> stalledSessions() {
        return StatsJson.readNotes(json.path("stalled"));
    }

    /** The notes on the closed sessions that a reading asked for. */
    public List<SessionNote> closedSessions() {
        return StatsJson.readNotes(json.path("closed"));
    }
}
