package plaza.loadgen.report.model;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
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
    /** The histograms that are kept over time. */
    public static final List<Metric> METRICS = List.of(
            Metric.FRAME_LATENCY,
            Metric.INPUT_LATENCY,
            Metric.RTT,
            Metric.FREEZE,
            Metric.STALL_RUN,
            Metric.GENERATOR_LAG);

    /** One part in a hundred is finer than a chart shows, and takes an eighth of the room. */
    private static final int DIGITS = 2;

    /** Copies the maps. */
    public Interval {
        counters = Map.copyOf(counters);
        histograms = Map.copyOf(histograms);
    }

    /** The slice in which {@code figures} were measured. */
    public static Interval of(long startMillis, long endMillis, long connected, Figures figures) {
        return new Interval(
                startMillis,
                endMillis,
                connected,
                eachCounter(figures::has, figures::count),
                eachMetric(figures::has, metric -> sum(figures.histogram(metric))));
    }

    /** Whether a counter or histogram was measured. */
    public boolean has(Keyed figure) {
        return figure instanceof Counter counter
                ? counters.containsKey(counter)
                : figure instanceof Metric metric && histograms.containsKey(metric);
    }

    /** How often something happened in this slice. */
    public long count(Counter counter) {
        return counters.getOrDefault(counter, 0L);
    }

    /** The samples of one of {@link #METRICS}. */
    public Distribution histogram(Metric metric) {
        Distribution histogram = histograms.get(metric);
        return histogram == null ? new Distribution(metric.unit(), DIGITS) : histogram;
    }

    /** The slice's length. */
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
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        counters.forEach((counter, count) ->
                counts.put(counter, shareBefore(untilMillis, count) - shareBefore(fromMillis, count)));
        Map<Metric, Distribution> samples = new EnumMap<>(Metric.class);
        histograms.forEach(
                (metric, all) -> samples.put(metric, hasSamples ? all : new Distribution(metric.unit(), DIGITS)));
        return new Interval(
                Math.max(startMillis, fromMillis), Math.min(endMillis, untilMillis), connected, counts, samples);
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
                eachMetric(this::has, metric -> histogram(metric).packed()));
    }

    /** Joins the next slice of the same clients to this one. */
    Interval followedBy(Interval next) {
        return plus(next, next.connected);
    }

    /** Joins the same slice of other clients to this one. */
    Interval beside(Interval other) {
        return plus(other, connected + other.connected);
    }

    private Interval plus(Interval other, long connectedAtEnd) {
        Predicate<Keyed> bothHave = figure -> has(figure) && other.has(figure);
        return new Interval(
                Math.min(startMillis, other.startMillis),
                Math.max(endMillis, other.endMillis),
                connectedAtEnd,
                eachCounter(bothHave, counter -> count(counter) + other.count(counter)),
                eachMetric(bothHave, metric -> sum(histogram(metric), other.histogram(metric))));
    }

    private static Distribution sum(Distribution... parts) {
        Distribution sum = new Distribution(parts[0].unit(), DIGITS);
        Arrays.stream(parts).forEach(sum::add);
        return sum;
    }

    private static Map<Counter, Long> eachCounter(Predicate<Keyed> isKnown, Function<Counter, Long> count) {
        return Arrays.stream(Counter.values()).filter(isKnown).collect(Collectors.toMap(counter -> counter, count));
    }

    private static Map<Metric, Distribution> eachMetric(
            Predicate<Keyed> isKnown, Function<Metric, Distribution> histogram) {
        return METRICS.stream().filter(isKnown).collect(Collectors.toMap(metric -> metric, histogram));
    }
}
