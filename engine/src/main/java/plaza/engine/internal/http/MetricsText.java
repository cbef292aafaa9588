package plaza.engine.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.PlainText;

/** A snapshot as {@code /metrics} gives it. No other class uses the Prometheus client, so it loads at the first scrape. */
public final class MetricsText {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    /** They include the periods of 60, 30, 20 and 10 Hz, so that a query can count the ticks that took too long. */
    private static final double[] BUCKET_SECONDS = {
        0.0005, 0.001, 0.0025, 0.005, 0.01, 0.0167, 0.025, 0.0334, 0.05, 0.1, 0.25, 1, Double.POSITIVE_INFINITY
    };

    private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();

    private MetricsText() {}

    public static String of(Snapshot snapshot, Schema schema, ProcessUsage usage) {
        MetricsText text = new MetricsText();
        text.addServer(schema, usage);
        text.addTicks(snapshot);
        text.addSessions(snapshot);
        text.addPools(snapshot.pools());
        for (Stat stat : Stat.values()) {
            String name = "plaza_" + stat.key().replace("_nanos", "_seconds");
            text.counter(
                    name, stat.help(), only(snapshot.count(stat) / (stat.key().endsWith("_nanos") ? 1e9 : 1)));
        }
        text.counter(
                "plaza_world_counter",
                "The world's own counters, by name.",
                labelled("name", snapshot.worldCounters(), Long::doubleValue));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(out, text.metrics.build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }

    private void addServer(Schema schema, ProcessUsage usage) {
        metrics.metricSnapshot(InfoSnapshot.builder()
                .name("plaza_server")
                .help("The engine's version and the world's name.")
                .dataPoint(new InfoDataPointSnapshot(
                        Labels.of("version", Version.current(), "world", PlainText.of(schema.name()))))
                .build());
        gauge("plaza_tick_period_seconds", "The time between ticks.", only(schema.tickPeriodNanos() / 1e9));
        counter("plaza_cpu_seconds", "The process's user and system time.", only(usage.cpuSeconds()));
        gauge(
                "plaza_memory_bytes",
                "The process's memory in use.",
                labelled(
                        "kind",
                        Map.of("heap", usage.heapBytes(), "direct", usage.directBytes(), "resident", usage.rssBytes()),
                        Long::doubleValue));
    }

    private void addTicks(Snapshot snapshot) {
        counter("plaza_ticks", "Ticks run.", only(snapshot.ticks()));
        counter("plaza_overruns", "Ticks that ended after the next was due.", only(snapshot.overruns()));
        counter("plaza_ticks_missed", "Ticks never run, for being too far behind.", only(snapshot.ticksMissed()));
        histogram("plaza_tick_time_seconds", "How long ticks took.", snapshot.tickTime());
        histogram("plaza_tick_lateness_seconds", "How late ticks began.", snapshot.tickLateness());
        gauge("plaza_entities", "Entities alive.", only(snapshot.entities()));
        gauge("plaza_rooms", "Rooms besides the main one.", only(snapshot.rooms()));
        gauge("plaza_work_units", "Sessions times watched blocks.", only(snapshot.workUnits()));
    }

    private void addSessions(Snapshot snapshot) {
        Snapshot.Sessions sessions = snapshot.sessions();
        gauge("plaza_sessions", "Sessions connected.", only(sessions.open()));
        gauge("plaza_sessions_resumable", "Sessions that await a resume.", only(sessions.resumable()));
        gauge("plaza_sessions_deferred", "Clients that await the answer to a login.", only(sessions.deferred()));
        Map<String, Integer> troubles = Map.of(
                "stalled", snapshot.stalled().size(),
                "parked", sessions.parked(),
                "slowed", sessions.slowed(),
                "degraded", sessions.degraded());
        gauge(
                "plaza_sessions_troubled",
                "Sessions in each kind of trouble. One can be in several.",
                labelled("trouble", troubles, Integer::doubleValue));
        counter(
                "plaza_closes",
                "Connections closed, by close code.",
                labelled("code", snapshot.closesByCode(), Long::doubleValue));
    }

    private void addPools(Map<String, Budget.Usage> pools) {
        gauge("plaza_pool_budget_bytes", "A pool's ceiling.", labelled("pool", pools, Budget.Usage::budgetBytes));
        gauge("plaza_pool_used_bytes", "What a pool holds.", labelled("pool", pools, Budget.Usage::usedBytes));
        gauge("plaza_pool_peak_bytes", "The most that a pool held.", labelled("pool", pools, Budget.Usage::peakBytes));
        counter(
                "plaza_pool_refusals",
                "Times that a pool had no room.",
                labelled("pool", pools, Budget.Usage::refusals));
    }

    private void counter(String name, String help, Map<Labels, Double> values) {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
        values.forEach((labels, value) -> counter.dataPoint(
                CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
        metrics.metricSnapshot(counter.build());
    }

    private void gauge(String name, String help, Map<Labels, Double> values) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        values.forEach((labels, value) -> gauge.dataPoint(
                GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
        metrics.metricSnapshot(gauge.build());
    }

    private void histogram(String name, String help, Histogram micros) {
        long[] counts = new long[BUCKET_SECONDS.length];
        double sumMicros = 0;
        for (HistogramIterationValue recorded : micros.recordedValues()) {
            long valueMicros = micros.medianEquivalentValue(recorded.getValueIteratedTo());
            int place = Arrays.binarySearch(BUCKET_SECONDS, valueMicros / 1e6);
            counts[place < 0 ? -place - 1 : place] += recorded.getCountAtValueIteratedTo();
            sumMicros += (double) valueMicros * recorded.getCountAtValueIteratedTo();
        }
        metrics.metricSnapshot(HistogramSnapshot.builder()
                .name(name)
                .help(help)
                .dataPoint(HistogramDataPointSnapshot.builder()
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(BUCKET_SECONDS, counts))
                        .sum(sumMicros / 1e6)
                        .build())
                .build());
    }

    private static Map<Labels, Double> only(double value) {
        return Map.of(Labels.EMPTY, value);
    }

    private static <T> Map<Labels, Double> labelled(String label, Map<?, T> things, ToDoubleFunction<T> figure) {
        Map<Labels, Double> values = new HashMap<>();
        things.forEach((key, thing) -> values.put(Labels.of(label, String.valueOf(key)), figure.applyAsDouble(thing)));
        return values;
    }
}
