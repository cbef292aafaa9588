package plaza.loadgen.report.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One slice of a run, over all its cohorts.
 *
 * @param startMillis when the slice begins, counted from the run's start
 * @param connected the clients that were connected at its end
 */
public record Interval(
        long startMillis,
        long endMillis,
        long connected,
        Map<Counter, Long> counters,
        Map<Metric, Distribution> histograms) {

    /** One part in a hundred is finer than a chart shows, and takes an eighth of the room. */
    public static final int DIGITS = 2;

    public Interval {
        counters = Map.copyOf(counters);
        histograms = Map.copyOf(histograms);
    }

    public static Interval of(long startMillis, long endMillis, long connected, Figures figures) {
        MetricSet kept = figures.metrics().filter(one -> one instanceof Counter || one.is(Instrument.Trait.OVER_TIME));
        return new Interval(
                startMillis,
                endMillis,
                connected,
                each(kept.counters(), figures::count),
                each(kept.histograms(), metric -> sum(figures.histogram(metric))));
    }

    public boolean has(Instrument instrument) {
        return counters.containsKey(instrument) || histograms.containsKey(instrument);
    }

    public MetricSet metrics() {
        return new MetricSet(List.copyOf(histograms.keySet()), List.copyOf(counters.keySet()));
    }

    public long count(Counter counter) {
        return counters.getOrDefault(counter, 0L);
    }

    public Distribution histogram(Metric metric) {
        Distribution histogram = histograms.get(metric);
        return histogram == null ? new Distribution(metric.unit(), DIGITS) : histogram;
    }

    public TimeRange range() {
        return new TimeRange(startMillis, endMillis);
    }

    public double seconds() {
        return (endMillis - startMillis) / 1e3;
    }

    /** The same slice, counted from a start that is {@code millis} earlier. */
    public Interval shiftedBy(long millis) {
        return new Interval(startMillis + millis, endMillis + millis, connected, counters, histograms);
    }

    /** The same figures, as those of another slice. */
    Interval movedTo(long newStartMillis, long newEndMillis, long connectedAtEnd) {
        return new Interval(newStartMillis, newEndMillis, connectedAtEnd, counters, histograms);
    }

    /**
     * What of this slice falls from one time until before another. Counts are taken to be spread evenly, and samples,
     * which have no time of their own, go with the middle. Parts that adjoin add up to the whole exactly.
     */
    Interval part(long fromMillis, long untilMillis) {
        long middleMillis = (startMillis + endMillis) / 2;
        boolean hasSamples = fromMillis <= middleMillis && middleMillis < untilMillis;
        return new Interval(
                Math.max(startMillis, fromMillis),
                Math.min(endMillis, untilMillis),
                connected,
                each(
                        counters.keySet(),
                        counter -> shareBefore(untilMillis, count(counter)) - shareBefore(fromMillis, count(counter))),
                each(
                        histograms.keySet(),
                        metric -> hasSamples ? histogram(metric) : new Distribution(metric.unit(), DIGITS)));
    }

    private long shareBefore(long millis, long count) {
        if (millis <= startMillis) {
            return 0;
        }
        return millis >= endMillis
                ? count
                : Math.round((double) count * (millis - startMillis) / (endMillis - startMillis));
    }

    /** The same slice in less room, for one that is seldom added to. */
    Interval packed() {
        return new Interval(
                startMillis,
                endMillis,
                connected,
                counters,
                each(histograms.keySet(), metric -> histogram(metric).packed()));
    }

    /** The same slice without the figures that the whole run lacks. */
    Interval limitedTo(Figures run) {
        MetricSet kept = metrics().filter(run::has);
        return new Interval(
                startMillis,
                endMillis,
                connected,
                each(kept.counters(), this::count),
                each(kept.histograms(), this::histogram));
    }

    /** Joins the next slice of the same clients to this one. */
    Interval followedBy(Interval next) {
        return plus(next, next.connected);
    }

    /** Joins the same slice of other clients to this one. */
    Interval beside(Interval other) {
        return plus(other, connected + other.connected);
    }

    /** As in a sum of tallies, a built-in figure must be in both. */
    private Interval plus(Interval other, long connectedAtEnd) {
        MetricSet kept =
                metrics().plus(other.metrics()).filter(one -> !one.isBuiltIn() || (has(one) && other.has(one)));
        return new Interval(
                Math.min(startMillis, other.startMillis),
                Math.max(endMillis, other.endMillis),
                connectedAtEnd,
                each(kept.counters(), counter -> count(counter) + other.count(counter)),
                each(kept.histograms(), metric -> sum(histogram(metric), other.histogram(metric))));
    }

    private static Distribution sum(Distribution... parts) {
        Distribution sum = new Distribution(parts[0].unit(), DIGITS);
        Arrays.stream(parts).forEach(sum::add);
        return sum;
    }

    private static <K, V> Map<K, V> each(Collection<K> keys, Function<K, V> value) {
        return keys.stream().collect(Collectors.toMap(key -> key, value));
    }
}
