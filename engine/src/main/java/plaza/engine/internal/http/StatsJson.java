package plaza.engine.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.HdrHistogram.Histogram;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.wire.Close;
import plaza.engine.options.EngineOptions;

/** A snapshot as {@code /stats} gives it. */
public final class StatsJson {
    private static final int SCHEMA = 1;

    private StatsJson() {}

    public static ObjectNode of(Snapshot snapshot, Catalog catalog, EngineOptions options) {
        Snapshot.Sessions sessions = snapshot.sessions();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("schema", SCHEMA)
                .put("version", Version.current())
                .put("world", catalog.schema().name())
                .put("tick_rate_hz", catalog.schema().tickRateHz())
                .put("ticks", snapshot.ticks())
                .put("overruns", snapshot.overruns())
                .put("ticks_missed", snapshot.ticksMissed())
                .put("entities", snapshot.entities())
                .put("rooms", snapshot.rooms())
                .put("work_units", snapshot.workUnits())
                .put("sessions", sessions.open())
                .put("sessions_parked", sessions.parked())
                .put("sessions_slowed", sessions.slowed())
                .put("sessions_degraded", sessions.degraded())
                .put("sessions_resumable", sessions.resumable())
                .put("sessions_deferred", sessions.deferred());
        json.set("tick_time", histogram(snapshot.tickTime()));
        json.set("tick_lateness", histogram(snapshot.tickLateness()));
        ObjectNode counters = json.putObject("counters");
        snapshot.counters().forEach((stat, count) -> counters.put(stat.key(), count));
        snapshot.worldCounters().forEach(json.putObject("world_counters")::put);
        ObjectNode closes = json.putObject("closes");
        snapshot.closesByCode().forEach((code, count) -> closes.put(code.toString(), count));
        ObjectNode pools = json.putObject("pools");
        snapshot.pools()
                .forEach((name, pool) -> pools.putObject(name)
                        .put("budget_bytes", pool.budgetBytes())
                        .put("used_bytes", pool.usedBytes())
                        .put("peak_bytes", pool.peakBytes())
                        .put("refusals", pool.refusals()));
        options.asText().forEach(json.putObject("options")::put);
        addNotes(json.putArray("stalled"), snapshot.stalled());
        addNotes(json.putArray("closed"), snapshot.closed());
        return json.put("closed_count", snapshot.closedCount());
    }

    /** Adds what a real server's process has used. */
    public static ObjectNode withUsage(ObjectNode json, ProcessUsage usage) {
        return json.put("cpu_seconds", usage.cpuSeconds())
                .put("allocated_bytes", usage.allocatedBytes())
                .put("heap_bytes", usage.heapBytes())
                .put("direct_bytes", usage.directBytes())
                .put("rss_bytes", usage.rssBytes());
    }

    /** Percentiles in milliseconds, and the microseconds themselves in HdrHistogram's compressed form. */
    public static ObjectNode histogram(Histogram micros) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("unit", "ms")
                .put("count", micros.getTotalCount())
                .put("open", 0);
        for (String percentile : List.of("50", "90", "99", "99.9", "100")) {
            Double millis = micros.getTotalCount() == 0
                    ? null
                    : micros.getValueAtPercentile(Double.parseDouble(percentile)) / 1000.0;
            json.put(percentile.equals("100") ? "max" : "p" + percentile, millis);
        }
        ByteBuffer buffer = ByteBuffer.allocate(micros.getNeededByteBufferCapacity());
        int length = micros.encodeIntoCompressedByteBuffer(buffer);
        return json.put("hdr", Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
    }

    /** The notes under {@code stalled} or {@code closed}. */
    public static List<SessionNote> readNotes(JsonNode array) {
        List<SessionNote> notes = new ArrayList<>();
        for (JsonNode note : array) {
            notes.add(new SessionNote(
                    note.path("id").asLong(),
                    note.path("label").asText(),
                    note.path("stall_number").asLong(),
                    Math.round(note.path("stall_ms").asDouble() * 1000),
                    note.path("commands_applied").asLong(SessionNote.NOT_TOLD),
                    note.has("code")
                            ? new Close(
                                    note.path("code").asInt(),
                                    note.path("reason").asText())
                            : null));
        }
        return notes;
    }

    private static void addNotes(ArrayNode array, List<SessionNote> notes) {
        for (SessionNote note : notes) {
            ObjectNode json = array.addObject()
                    .put("id", note.id())
                    .put("label", note.label())
                    .put("stall_number", note.stallNumber())
                    .put("stall_ms", note.stallMicros() / 1000.0)
                    .put("commands_applied", note.commandsApplied());
            if (note.close() != null) {
                json.put("code", note.close().code()).put("reason", note.close().reason());
            }
        }
    }
}
