package plaza.loadgen.report.json;

import static plaza.loadgen.report.json.DamagedValueException.require;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;

/** One entry of {@code histograms}. The statistics are null without samples, and are not read back. */
record SavedHistogram(
        Unit unit,
        Long count,
        Long open,
        @Nullable Double min,
        @Nullable Double mean,
        @Nullable Double p50,
        @Nullable Double p90,
        @Nullable Double p99,
        @JsonProperty("p99.9") @Nullable Double p999,
        @Nullable Double max,
        String hdr) {
    static Map<String, SavedHistogram> of(List<Metric> metrics, Function<Metric, Distribution> samples) {
        return SavedFigures.byKey(metrics, metric -> of(samples.apply(metric)));
    }

    private static SavedHistogram of(Distribution samples) {
        DoubleFunction<@Nullable Double> ifAny = value -> samples.isEmpty() ? null : value;
        return new SavedHistogram(
                samples.unit(),
                samples.count(),
                samples.open(),
                ifAny.apply(samples.min()),
                ifAny.apply(samples.mean()),
                ifAny.apply(samples.percentile(50)),
                ifAny.apply(samples.percentile(90)),
                ifAny.apply(samples.percentile(99)),
                ifAny.apply(samples.percentile(99.9)),
                ifAny.apply(samples.max()),
                HistogramCodec.encode(samples));
    }

    static Map<Metric, Distribution> load(Map<String, SavedHistogram> saved) {
        int most = Metric.builtIn().size() + Tally.MAX_CUSTOM;
        require(saved.size() <= most, "histograms", "at most " + most + " histograms");
        Map<Metric, Distribution> histograms = new LinkedHashMap<>();
        saved.forEach((name, one) -> histograms.put(Metric.named(name, one.unit), one.load("histograms." + name)));
        return histograms;
    }

    private Distribution load(String key) {
        Distribution samples = HistogramCodec.decode(hdr, unit, open)
                .orElseThrow(() -> new DamagedValueException(key + ".hdr", "a compressed HdrHistogram"));
        require(count == samples.count(), key + ".count", "the number of samples in 'hdr'");
        return samples;
    }
}
