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

/** Gathers metrics, and prints them in Prometheus's text format. */
public final class PrometheusPage {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();

    public static Map<Labels, Double> only(double value) {
        return Map.of(Labels.EMPTY, value);
    }

    public static <T> Map<Labels, Double> labelled(String label, Map<?, T> things, ToDoubleFunction<T> figure) {
        Map<Labels, Double> values = new HashMap<>();
        things.forEach((key, thing) -> values.put(Labels.of(label, String.valueOf(key)), figure.applyAsDouble(thing)));
        return values;
    }

    public void info(String name, String help, Labels labels) {
        metrics.metricSnapshot(InfoSnapshot.builder()
                .name(name)
                .help(help)
                .dataPoint(new InfoDataPointSnapshot(labels))
                .build());
    }

    public void counter(String name, String help, Map<Labels, Double> values) {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
        values.forEach((labels, value) -> counter.dataPoint(
                CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
        metrics.metricSnapshot(counter.build());
    }

    public void gauge(String name, String help, Map<Labels, Double> values) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        values.forEach((labels, value) -> gauge.dataPoint(
                GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
        metrics.metricSnapshot(gauge.build());
    }

    /** The bounds ascend to infinity. A sample is divided by {@code samplesPerUnit}, as microseconds are for seconds. */
    public void histogram(
            String name, String help, double[] bounds, double samplesPerUnit, Map<Labels, Histogram> values) {
        HistogramSnapshot.Builder histogram =
                HistogramSnapshot.builder().name(name).help(help);
        values.forEach((labels, samples) -> {
            long[] counts = new long[bounds.length];
            double sum = 0;
            for (HistogramIterationValue recorded : samples.recordedValues()) {
                long sample = samples.medianEquivalentValue(recorded.getValueIteratedTo());
                int place = Arrays.binarySearch(bounds, sample / samplesPerUnit);
                counts[place < 0 ? -place - 1 : place] += recorded.getCountAtValueIteratedTo();
                sum += (double) sample * recorded.getCountAtValueIteratedTo();
            }
            histogram.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(labels)
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(bounds, counts))
                    .sum(sum / samplesPerUnit)
                    .build());
        });
        metrics.metricSnapshot(histogram.build());
    }

    public String print() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(out, metrics.build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }
}
