package plaza.loadgen.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.report.findings.ServerLimit;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.spec.server.ServerSpec;

/** Turns readings of a server's {@code /stats}, which count from its start, into its figures over one run. */
public final class ServerFigures {
    private static final String WORLD = "world";
    private static final String TICK_RATE_HZ = "tick_rate_hz";
    private static final String TRANSPORT = "transport";

    /** What {@link #describe} tells even of a server that the run did not start. */
    public static final Set<String> KEYS_OF_ANY_SERVER = Set.of(WORLD, TICK_RATE_HZ, TRANSPORT);

    private static final List<String> NOT_FIGURES =
            List.of("schema", "stalled", "closed", "closed_count", "options", "uptime_seconds");
    /** What a server has at one moment. It is read before the clients leave. */
    private static final List<String> LEVELS = List.of(
            "sessions",
            "sessions_parked",
            "sessions_slowed",
            "sessions_degraded",
            "sessions_deferred",
            "entities",
            "rooms",
            "work_units",
            "pools",
            "heap_bytes",
            "direct_bytes",
            "rss_bytes");

    /** Fewer denied frames than this move no figure that a machine is sized by. */
    private static final double NOTICEABLE_DENIED_SHARE = 0.01;

    private ServerFigures() {}

    /**
     * Takes readings from before the first connect, the end of the warm-up, the end of the run, and after the clients
     * have left. Counts are for all of it. CPU rates and {@code steady_tick_time} are for the time after the warm-up,
     * and are left out without that reading. Keys that this release does not know stay as the last reading has them.
     */
    public static ServerStats over(ServerStats first, @Nullable ServerStats warm, ServerStats end, ServerStats last) {
        ObjectNode figures = last.json().remove(NOT_FIGURES).setAll(end.json().retain(LEVELS));
        subtract(figures, "ticks", first.ticks());
        subtract(figures, "overruns", first.overruns());
        subtract(figures, "ticks_missed", first.ticksMissed());
        subtract(figures, "cpu_seconds", first.cpuSeconds());
        subtract(figures, "allocated_bytes", first.allocatedBytes());
        first.counters().forEach((name, count) -> subtract(figures.path("counters"), name, count));
        first.worldCounters().forEach((name, count) -> subtract(figures.path("world_counters"), name, count));
        first.closes().forEach((code, count) -> subtract(figures.path("closes"), code, count));
        first.pools().forEach((name, pool) -> subtract(figures.path("pools").path(name), "refusals", pool.refusals()));
        figures.set("tick_time", StatsJson.histogram(end.tickTime().since(first.tickTime())));
        figures.set("tick_lateness", StatsJson.histogram(end.tickLateness().since(first.tickLateness())));
        if (warm != null) {
            figures.set("steady_tick_time", StatsJson.histogram(end.tickTime().since(warm.tickTime())));
            double cpuSeconds = growth(warm, end, ServerStats::cpuSeconds);
            double frames = growth(warm, end, reading -> reading.count(Stat.FRAMES_SENT));
            putRate(figures, "cpu_cores", cpuSeconds / growth(warm, end, ServerStats::uptimeSeconds));
            putRate(figures, "cpu_us_per_frame", cpuSeconds * 1e6 / frames);
            putRate(figures, "allocated_bytes_per_frame", growth(warm, end, ServerStats::allocatedBytes) / frames);
        }
        return ServerStats.of(last.target(), figures);
    }

    /** A reading with the tick histograms of a later one, so that the ticks between the two are not lost. */
    public static ServerStats withTicksOf(ServerStats later, ServerStats reading) {
        return ServerStats.of(
                reading.target(), reading.json().setAll(later.json().retain("tick_time", "tick_lateness")));
    }

    /** What a report says of the server's part in the workload, and of the transport. */
    public static Map<String, String> describe(ServerSpec server, ServerStats stats, String transport) {
        Map<String, String> description = new LinkedHashMap<>();
        description.put(WORLD, requireNonNullElse(stats.world(), Run.UNKNOWN));
        OptionalDouble hertz = stats.tickRateHz();
        description.put(TICK_RATE_HZ, hertz.isPresent() ? Long.toString(Math.round(hertz.getAsDouble())) : Run.UNKNOWN);
        description.putAll(server.description());
        description.put(TRANSPORT, transport);
        return description;
    }

    /** Adds a server's figures over a run, and the warnings that they give cause for. */
    public static void addTo(Report.Builder report, ServerStats figures) {
        report.server(figures);
        long missed = (long) figures.ticksMissed().orElse(0);
        if (missed > 0) {
            report.warning("The server fell so far behind that it left out " + missed
                    + " ticks. Each that a frame followed has a frame_latency sample, up to that frame.");
        }
        Stream.of(ServerLimit.values())
                .filter(limit -> limit.countOn(figures) > 0)
                .forEach(limit -> report.warning(limit.warning()));
        // A lagging session is denied frames, then drops to a slower rate class, and at last is parked.
        double denied = figures.count(Stat.SKIPPED_LAG).orElse(0)
                + figures.count(Stat.SKIPPED_SOCKET).orElse(0);
        boolean wereSlowed = figures.count(Stat.RATE_DROPS).orElse(0) > 0;
        if (wereSlowed
                || denied
                        > NOTICEABLE_DENIED_SHARE
                                * figures.count(Stat.FRAMES_SENT).orElse(0)) {
            report.warning("The load was lighter than was asked for: the server held frames back from stalled sessions"
                    + (wereSlowed ? ", and lowered their rate class." : "."));
        }
    }

    /** A pool's peak counts from the server's start, so it can be an earlier run's. */
    public static void noteOldPeaks(ServerStats first, ServerStats end, Report.Builder report) {
        String pools = Stream.of(Pool.values())
                .map(Pool::key)
                .filter(name -> end.pool(name).peakBytes().orElse(0)
                        > end.pool(name).usedBytes().orElse(0))
                .filter(name ->
                        end.pool(name).peakBytes().equals(first.pool(name).peakBytes()))
                .collect(Collectors.joining(", "));
        if (!pools.isEmpty()) {
            report.note("The peak_bytes of these pools was reached before this run, which may have used less: " + pools
                    + ".");
        }
    }

    private static void subtract(JsonNode totals, String key, OptionalDouble earlier) {
        if (totals instanceof ObjectNode object && totals.path(key).isNumber() && earlier.isPresent()) {
            if (totals.path(key).isIntegralNumber()) {
                object.put(key, totals.path(key).asLong() - (long) earlier.getAsDouble());
            } else {
                object.put(key, Amounts.rounded(totals.path(key).asDouble() - earlier.getAsDouble()));
            }
        }
    }

    private static double growth(ServerStats earlier, ServerStats later, Function<ServerStats, OptionalDouble> figure) {
        return figure.apply(later).orElse(Double.NaN) - figure.apply(earlier).orElse(Double.NaN);
    }

    private static void putRate(ObjectNode figures, String key, double rate) {
        if (Double.isFinite(rate)) {
            figures.put(key, Amounts.rounded(rate));
        }
    }
}
