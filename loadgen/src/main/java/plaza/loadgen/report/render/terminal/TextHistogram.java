package plaza.loadgen.report.render.terminal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;

/** Draws a histogram as a few bars, whose edges go up in steps of 1, 2 and 5 so that a long tail fits. */
public final class TextHistogram {
    private static final int MAX_BARS = 7;
    private static final int BAR_COLUMNS = 30;
    private static final int[] STEPS = {1, 2, 5};

    /** Keeps every edge within a long; the last bar takes whatever lies beyond. */
    private static final long MAX_DECADE = 100_000_000_000_000_000L;

    private TextHistogram() {}

    /** The bars of a histogram that has samples. */
    public static Table of(Metric metric, Distribution distribution, Style style) {
        Histogram samples = distribution.toHistogram();
        NavigableMap<Long, Long> bars = bars(samples);
        long tallest = Collections.max(bars.values());
        Table table = new Table(metric.key(), "count", "share", "").words(3);
        bars.forEach((from, count) -> table.row(
                label(from, bars.higherKey(from), distribution.unit()),
                Amounts.count(count),
                share(count, samples.getTotalCount()),
                style.bar((double) count / tallest, BAR_COLUMNS)));
        return table;
    }

    private static String share(long count, long all) {
        double percent = 100.0 * count / all;
        return count > 0 && percent < 0.1 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", percent);
    }

    /** The samples by the lower edge of their bar. */
    private static NavigableMap<Long, Long> bars(Histogram samples) {
        List<Long> edges = new ArrayList<>();
        for (long decade = 1; decade <= MAX_DECADE; decade *= 10) {
            for (int step : STEPS) {
                long edge = step * decade;
                // The fastest hundredth shares the first bar: it is the tail that matters.
                if (edge > samples.getValueAtPercentile(1) && edge <= samples.getMaxValue()) {
                    edges.add(edge);
                }
            }
        }
        // Empty bars right after the first would take the room that the tail needs.
        while (edges.size() > 1 && samples.getCountBetweenValues(edges.get(0), edges.get(1) - 1) == 0) {
            edges.remove(0);
        }
        NavigableMap<Long, Long> bars = new TreeMap<>(Map.of(0L, 0L));
        int stride = edges.size() / MAX_BARS + 1;
        for (int i = edges.size() - 1; i >= 0 && bars.size() < MAX_BARS; i -= stride) {
            bars.put(edges.get(i), 0L);
        }
        for (HistogramIterationValue bucket : samples.recordedValues()) {
            bars.merge(
                    Objects.requireNonNull(bars.floorKey(bucket.getValueIteratedTo())),
                    bucket.getCountAtValueIteratedTo(),
                    Long::sum);
        }
        return bars;
    }

    private static String label(long from, @Nullable Long to, Unit unit) {
        if (to == null) {
            return from == 0 ? "all" : "from " + edge(from, unit);
        }
        return from == 0 ? "under " + edge(to, unit) : edge(from, unit) + " to " + edge(to, unit);
    }

    private static String edge(long sample, Unit unit) {
        return Amounts.format(unit.fromSample((double) sample), unit);
    }
}
