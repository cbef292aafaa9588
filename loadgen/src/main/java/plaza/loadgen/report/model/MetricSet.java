package plaza.loadgen.report.model;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The histograms and counters that a run will have or that a report has, each once and in {@link Instrument#ORDER}. */
public record MetricSet(List<Metric> histograms, List<Counter> counters) {
    public static final MetricSet BUILT_IN = new MetricSet(Metric.builtIn(), Counter.builtIn());

    public MetricSet {
        histograms = histograms.stream().distinct().sorted(Instrument.ORDER).toList();
        counters = counters.stream().distinct().sorted(Instrument.ORDER).toList();
    }

    public MetricSet plus(MetricSet other) {
        return new MetricSet(
                Stream.concat(histograms.stream(), other.histograms.stream()).toList(),
                Stream.concat(counters.stream(), other.counters.stream()).toList());
    }

    public MetricSet filter(Predicate<? super Instrument> test) {
        return new MetricSet(
                histograms.stream().filter(test).toList(),
                counters.stream().filter(test).toList());
    }

    public MetricSet custom() {
        return filter(instrument -> !instrument.isBuiltIn());
    }

    /** The histograms, and then the counters. */
    public List<Instrument> all() {
        return Stream.<Instrument>concat(histograms.stream(), counters.stream()).toList();
    }
}
