package plaza.loadgen.run.live;

import static plaza.engine.internal.http.PrometheusPage.labelled;
import static plaza.engine.internal.http.PrometheusPage.only;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import plaza.engine.internal.http.ProcessUsage;
import plaza.engine.internal.http.PrometheusPage;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.run.Progress;

/** A run's progress in Prometheus's text format. Names that users chose are labels, so none can clash or break a rule. */
final class ProgressMetrics {
    private static final String PREFIX = "plaza_loadgen_";
    private static final String COHORT = "cohort";

    private static final double[] BUCKET_SECONDS = {
        0.001,
        0.0025,
        0.005,
        0.01,
        0.025,
        0.05,
        0.075,
        0.1,
        0.15,
        0.2,
        0.3,
        0.5,
        1,
        2.5,
        5,
        10,
        30,
        60,
        Double.POSITIVE_INFINITY
    };

    private static final double[] BUCKET_AMOUNTS = {
        1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 1e5, 1e6, Double.POSITIVE_INFINITY
    };

    private final PrometheusPage page = new PrometheusPage();
    private final Progress progress;

    private ProgressMetrics(Progress progress) {
        this.progress = progress;
    }

    static String of(Progress progress) {
        ProgressMetrics metrics = new ProgressMetrics(progress);
        metrics.addRun();
        metrics.addClients();
        MetricSet measured = progress.cohorts().values().stream()
                .map(Figures::metrics)
                .reduce(new MetricSet(List.of(), List.of()), MetricSet::plus);
        metrics.addCounters(measured.counters());
        metrics.addHistograms(measured.histograms());
        return metrics.page.print();
    }

    private void addRun() {
        ProcessUsage usage = ProcessUsage.now();
        page.info("plaza_loadgen", "The generator's version.", Labels.of("version", Version.current()));
        page.gauge(
                PREFIX + "elapsed_seconds",
                "How long the run has lasted.",
                only(progress.elapsed().toMillis() / 1e3));
        page.gauge(
                PREFIX + "planned_seconds",
                "How long the run is to last.",
                only(progress.planned().toMillis() / 1e3));
        page.counter(PREFIX + "cpu_seconds", "The generator's user and system time.", only(usage.cpuSeconds()));
        page.gauge(
                PREFIX + "memory_bytes",
                "The generator's memory in use.",
                labelled(
                        "kind",
                        Map.of("heap", usage.heapBytes(), "direct", usage.directBytes(), "resident", usage.rssBytes()),
                        Long::doubleValue));
    }

    private void addClients() {
        Map<String, Integer> states =
                Stream.of(ClientState.values()).collect(Collectors.toMap(Names::of, progress::count));
        page.gauge(PREFIX + "clients", "Clients in each state.", labelled("state", states, Integer::doubleValue));
        for (Clients kind : List.of(Clients.REQUESTED, Clients.JOINED, Clients.REFUSED)) {
            page.counter(
                    PREFIX + "clients_" + kind.key(),
                    "The report's clients." + kind.key() + ".",
                    labelled(COHORT, progress.cohorts(), figures -> (double) figures.count(kind)));
        }
        Map<Labels, Double> closes = new HashMap<>();
        // Prometheus sees no increase in a series that begins above zero, and any server can lose connections.
        progress.cohorts()
                .keySet()
                .forEach(cohort -> closes.put(Labels.of(COHORT, cohort, "code", Integer.toString(Close.LOST)), 0.0));
        progress.cohorts()
                .forEach((cohort, figures) -> figures.closes()
                        .forEach((code, count) ->
                                closes.put(Labels.of(COHORT, cohort, "code", code.toString()), (double) count)));
        page.counter(PREFIX + "closes", "Closes and refusals, by close code.", closes);
    }

    private void addCounters(List<Counter> counters) {
        Map<Labels, Double> custom = new HashMap<>();
        for (Counter counter : counters) {
            Map<Labels, Double> counts = byCohort(counter, figures -> (double) figures.count(counter));
            if (counter.isBuiltIn()) {
                page.counter(PREFIX + counter.key(), "The report's " + counter.key() + ".", counts);
            } else {
                custom.putAll(counts);
            }
        }
        page.counter(PREFIX + "custom", "The run's own counters, by name.", custom);
    }

    private void addHistograms(List<Metric> metrics) {
        Map<Labels, Histogram> customTimes = new HashMap<>();
        Map<Labels, Histogram> customAmounts = new HashMap<>();
        for (Metric metric : metrics) {
            Map<Labels, Histogram> samples =
                    byCohort(metric, figures -> figures.histogram(metric).toHistogram());
            boolean isTime = metric.unit() == Unit.MILLISECONDS;
            if (!metric.isBuiltIn()) {
                (isTime ? customTimes : customAmounts).putAll(samples);
            } else if (isTime) {
                page.histogram(PREFIX + metric.key() + "_seconds", metric.meaning(), BUCKET_SECONDS, 1e6, samples);
            } else {
                page.histogram(PREFIX + metric.key(), metric.meaning(), BUCKET_AMOUNTS, 1, samples);
            }
        }
        page.histogram(PREFIX + "custom_seconds", "The run's own timers, by name.", BUCKET_SECONDS, 1e6, customTimes);
        page.histogram(
                PREFIX + "custom_amount", "The run's other histograms, by name.", BUCKET_AMOUNTS, 1, customAmounts);
    }

    private <T> Map<Labels, T> byCohort(Instrument instrument, Function<Figures, T> read) {
        Labels name = instrument.isBuiltIn() ? Labels.EMPTY : Labels.of("name", instrument.key());
        Map<Labels, T> values = new HashMap<>();
        progress.cohorts().forEach((cohort, figures) -> {
            if (figures.has(instrument)) {
                values.put(name.add(COHORT, cohort), read.apply(figures));
            }
        });
        return values;
    }
}
