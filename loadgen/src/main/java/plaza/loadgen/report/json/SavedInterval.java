package plaza.loadgen.report.json;

import java.util.HashMap;
import java.util.Map;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Interval;

/** One entry of {@code intervals}. */
record SavedInterval(
        Long startMs, Long endMs, Long connected, Map<String, Long> counters, Map<String, SavedHistogram> histograms) {
    static SavedInterval of(Interval interval) {
        return new SavedInterval(
                interval.startMillis(),
                interval.endMillis(),
                interval.connected(),
                SavedFigures.byKey(interval.metrics().counters(), interval::count),
                SavedHistogram.of(interval.metrics().histograms(), interval::histogram));
    }

    Interval load() {
        Map<Counter, Long> counts = new HashMap<>();
        counters.forEach((name, count) -> counts.put(Counter.named(name), count));
        return new Interval(startMs, endMs, connected, counts, SavedHistogram.load(histograms));
    }
}
