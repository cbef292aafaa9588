package plaza.engine.internal.http;

import static plaza.engine.internal.http.PrometheusPage.labelled;
import static plaza.engine.internal.http.PrometheusPage.only;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Map;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.PlainText;

/** A snapshot as {@code /metrics} gives it. The Prometheus client loads at the first scrape. */
public final class MetricsText {
    public static final String CONTENT_TYPE = PrometheusPage.CONTENT_TYPE;

    /** They include the periods of 60, 30, 20 and 10 Hz, so that a query can count the ticks that took too long. */
    private static final double[] BUCKET_SECONDS = {
        0.0005, 0.001, 0.0025, 0.005, 0.01, 0.0167, 0.025, 0.0334, 0.05, 0.1, 0.25, 1, Double.POSITIVE_INFINITY
    };

    private final PrometheusPage page = new PrometheusPage();

    private MetricsText() {}

    public static String of(Snapshot snapshot, Schema schema, ProcessUsage usage) {
        MetricsText text = new MetricsText();
        text.addServer(schema, usage);
        text.addTicks(snapshot);
        text.addSessions(snapshot);
        text.addPools(snapshot.pools());
        for (Stat stat : Stat.values()) {
            String name = "plaza_" + stat.key().replace("_nanos", "_seconds");
            text.page.counter(
                    name, stat.help(), only(snapshot.count(stat) / (stat.key().endsWith("_nanos") ? 1e9 : 1)));
        }
        text.page.counter(
                "plaza_world_counter",
                "The world's own counters, by name.",
                labelled("name", snapshot.worldCounters(), Long::doubleValue));
        return text.page.print();
    }

    private void addServer(Schema schema, ProcessUsage usage) {
        page.info(
                "plaza_server",
                "The engine's version and the world's name.",
                Labels.of("version", Version.current(), "world", PlainText.of(schema.name())));
        page.gauge("plaza_tick_period_seconds", "The time between ticks.", only(schema.tickPeriodNanos() / 1e9));
        page.counter("plaza_cpu_seconds", "The process's user and system time.", only(usage.cpuSeconds()));
        page.gauge(
                "plaza_memory_bytes",
                "The process's memory in use.",
                labelled(
                        "kind",
                        Map.of("heap", usage.heapBytes(), "direct", usage.directBytes(), "resident", usage.rssBytes()),
                        Long::doubleValue));
    }

    private void addTicks(Snapshot snapshot) {
        page.counter("plaza_ticks", "Ticks run.", only(snapshot.ticks()));
        page.counter("plaza_overruns", "Ticks that ended after the next was due.", only(snapshot.overruns()));
        page.counter("plaza_ticks_missed", "Ticks never run, for being too far behind.", only(snapshot.ticksMissed()));
        page.histogram(
                "plaza_tick_time_seconds",
                "How long ticks took.",
                BUCKET_SECONDS,
                1e6,
                Map.of(Labels.EMPTY, snapshot.tickTime()));
        page.histogram(
                "plaza_tick_lateness_seconds",
                "How late ticks began.",
                BUCKET_SECONDS,
                1e6,
                Map.of(Labels.EMPTY, snapshot.tickLateness()));
        page.gauge("plaza_entities", "Entities alive.", only(snapshot.entities()));
        page.gauge("plaza_rooms", "Rooms besides the main one.", only(snapshot.rooms()));
        page.gauge("plaza_work_units", "Sessions times watched blocks.", only(snapshot.workUnits()));
    }

    private void addSessions(Snapshot snapshot) {
        Snapshot.Sessions sessions = snapshot.sessions();
        page.gauge("plaza_sessions", "Sessions connected.", only(sessions.open()));
        page.gauge("plaza_sessions_resumable", "Sessions that await a resume.", only(sessions.resumable()));
        page.gauge("plaza_sessions_deferred", "Clients that await the answer to a login.", only(sessions.deferred()));
        Map<String, Integer> troubles = Map.of(
                "stalled", snapshot.stalled().size(),
                "parked", sessions.parked(),
                "slowed", sessions.slowed(),
                "degraded", sessions.degraded());
        page.gauge(
                "plaza_sessions_troubled",
                "Sessions in each kind of trouble. One can be in several.",
                labelled("trouble", troubles, Integer::doubleValue));
        page.counter(
                "plaza_closes",
                "Connections closed, by close code.",
                labelled("code", snapshot.closesByCode(), Long::doubleValue));
    }

    private void addPools(Map<String, Budget.Usage> pools) {
        page.gauge("plaza_pool_budget_bytes", "A pool's ceiling.", labelled("pool", pools, Budget.Usage::budgetBytes));
        page.gauge("plaza_pool_used_bytes", "What a pool holds.", labelled("pool", pools, Budget.Usage::usedBytes));
        page.gauge(
                "plaza_pool_peak_bytes",
                "The most that a pool held.",
                labelled("pool", pools, Budget.Usage::peakBytes));
        page.counter(
                "plaza_pool_refusals",
                "Times that a pool had no room.",
                labelled("pool", pools, Budget.Usage::refusals));
    }
}
