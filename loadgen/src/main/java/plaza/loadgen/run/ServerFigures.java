package plaza.loadgen.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import plaza.engine.internal.http.StatsJson;
import plaza.loadgen.report.findings.ServerLimit;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;

/** Turns readings of a server's {@code /stats}, which count from its start, into its figures over one run. */
public final class ServerFigures {
    /** The figures that rest on a reading from the end of the warm-up. */
    public static final List<String> AFTER_WARM_UP =
            List.of("steady_tick_time", "cpu_cores", "cpu_us_per_frame", "allocated_bytes_per_frame");

    private static final List<String> RUNNING_TOTALS =
            List.of("ticks", "overruns", "ticks_missed", "cpu_seconds", "allocated_bytes");
    /** What a server has at one moment. It is read before the clients leave. */
    private static final List<String> LEVELS = List.of(
            "sessions",
            "sessions_parked",
            "sessions_slowed",
            "sessions_degraded",
            "entities",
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
     * have left. Counts are for all of it; CPU rates and {@code steady_tick_time} are for the time after the warm-up.
     */
    public static ObjectNode over(ObjectNode first, ObjectNode warm, ObjectNode end, ObjectNode last) {
        ObjectNode figures = last.deepCopy();
        figures.remove(List.of("schema", "stalled", "closed", "closed_count", "options", "uptime_seconds"));
        LEVELS.stream()
                .filter(end::has)
                .forEach(key -> figures.set(key, end.get(key).deepCopy()));
        RUNNING_TOTALS.stream().filter(last::has).forEach(key -> subtract(figures, first, key));
        for (String group : List.of("counters", "closes")) {
            if (figures.get(group) instanceof ObjectNode counts) {
                last.get(group).fieldNames().forEachRemaining(key -> subtract(counts, first.path(group), key));
            }
        }
        for (Map.Entry<String, JsonNode> pool : figures.path("pools").properties()) {
            if (pool.getValue() instanceof ObjectNode usage) {
                subtract(usage, first.path("pools").path(pool.getKey()), "refusals");
            }
        }
        figures.set("tick_time", between(first, end, "tick_time"));
        figures.set("steady_tick_time", between(warm, end, "tick_time"));
        figures.set("tick_lateness", between(first, end, "tick_lateness"));
        putRate(figures, "cpu_cores", growth(warm, end, "/cpu_seconds"), growth(warm, end, "/uptime_seconds"));
        double frames = growth(warm, end, "/counters/frames_sent");
        putRate(figures, "cpu_us_per_frame", growth(warm, end, "/cpu_seconds") * 1e6, frames);
        putRate(figures, "allocated_bytes_per_frame", growth(warm, end, "/allocated_bytes"), frames);
        return figures;
    }

    /** A reading with the tick histograms of a later one, so that the ticks between the two are not lost. */
    public static ObjectNode withTicksOf(ObjectNode later, ObjectNode reading) {
        return reading.deepCopy().setAll(later.deepCopy().retain("tick_time", "tick_lateness"));
    }

    /** What one of a server's histograms gained between two readings, in microseconds. */
    public static Histogram samplesBetween(JsonNode earlier, JsonNode later, String key) {
        Histogram samples = histogram(later, key);
        try {
            samples.subtract(histogram(earlier, key));
        } catch (IllegalArgumentException notOneServer) {
            samples.reset();
        }
        return samples;
    }

    /** The options that a reading lists. */
    public static Map<String, String> optionsOf(JsonNode stats) {
        Map<String, String> options = new LinkedHashMap<>();
        stats.path("options")
                .properties()
                .forEach(entry -> options.put(entry.getKey(), entry.getValue().asText()));
        return options;
    }

    /** Adds what a server's figures over a run give cause to say. */
    public static void warn(ObjectNode figures, Report.Builder report) {
        long missed = figures.path("ticks_missed").asLong();
        if (missed > 0) {
            report.warning("The server fell so far behind that it left out " + missed
                    + " ticks. Each that a frame followed has a frame_latency sample, up to that frame.");
        }
        ServerStats server = new ServerStats("", figures);
        Stream.of(ServerLimit.values())
                .filter(limit -> limit.countOn(server) > 0)
                .forEach(limit -> report.warning(limit.warning()));
        warnOfFramesHeldBack(figures.path("counters"), report);
    }

    /** A lagging session is denied frames, then drops to a slower rate class, and at last is parked. */
    private static void warnOfFramesHeldBack(JsonNode counters, Report.Builder report) {
        long denied = counters.path("skipped_lag").asLong()
                + counters.path("skipped_socket").asLong();
        boolean wereSlowed = counters.path("rate_drops").asLong() > 0;
        if (wereSlowed
                || denied
                        > NOTICEABLE_DENIED_SHARE * counters.path("frames_sent").asDouble()) {
            report.warning("The load was lighter than was asked for: the server held frames back from stalled sessions"
                    + (wereSlowed ? ", and lowered their rate class." : "."));
        }
    }

    /** A pool's peak counts from the server's start, so it can be an earlier run's. */
    public static void noteOldPeaks(JsonNode first, JsonNode end, Report.Builder report) {
        List<String> pools = Stream.of(Pool.values())
                .map(Pool::key)
                .filter(pool -> {
                    JsonNode usage = end.path("pools").path(pool);
                    long peak = usage.path("peak_bytes").asLong();
                    return peak > usage.path("used_bytes").asLong()
                            && growth(first, end, "/pools/" + pool + "/peak_bytes") == 0;
                })
                .toList();
        if (!pools.isEmpty()) {
            report.note(
                    "The server's peak_bytes dates from before this run, which used that much at most, for these pools: "
                            + String.join(", ", pools) + ".");
        }
    }

    private static void subtract(ObjectNode totals, JsonNode earlier, String key) {
        if (totals.path(key).isIntegralNumber()) {
            totals.put(key, totals.path(key).asLong() - earlier.path(key).asLong());
        } else {
            totals.put(
                    key,
                    Amounts.rounded(
                            totals.path(key).asDouble() - earlier.path(key).asDouble()));
        }
    }

    private static ObjectNode between(JsonNode earlier, JsonNode later, String key) {
        return StatsJson.histogram(samplesBetween(earlier, later, key));
    }

    private static Histogram histogram(JsonNode stats, String key) {
        return HistogramCodec.decode(stats.path(key).path("hdr").asText(), Unit.MILLISECONDS, 0)
                .map(Distribution::toHistogram)
                .orElseGet(() -> new Histogram(3));
    }

    private static double growth(JsonNode earlier, JsonNode later, String pointer) {
        return later.at(pointer).isNumber()
                ? later.at(pointer).asDouble() - earlier.at(pointer).asDouble()
                : Double.NaN;
    }

    private static void putRate(ObjectNode figures, String key, double amount, double per) {
        if (Double.isFinite(amount / per)) {
            figures.put(key, Amounts.rounded(amount / per));
        }
    }
}
