package plaza.loadgen.report.model;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.text.InputException;

/**
 * Accumulates what clients measure. One thread owns a tally, so a generator keeps one for each event loop and cohort
 * and adds them up to read them. Recording and counting allocate only when a histogram grows past its largest sample,
 * and at the first use of a custom histogram or counter, which is one that is not built in.
 *
 * <p>A tally has every built-in figure until it is told to {@link #omit} one, and a custom one from its first use. So a
 * sum has a built-in figure if all its parts have it, and a custom one if any has. One that is {@link
 * Instrument.Trait#ONLY_IF_SAMPLED} is like a custom one in that.
 */
public final class Tally implements Figures {
    /** Enough to see what the worst clients have in common, and few enough to read. */
    public static final int WORST_CLIENTS = 20;

    /** The most histograms, and the most counters, that are not built in. Each takes room in every cohort and interval. */
    public static final int MAX_CUSTOM = 64;

    private static final List<Category> CATEGORIES = Stream.<Category[]>of(
                    Clients.values(), ClientTime.values(), RebuildCause.values(), RebuildReason.values())
            .flatMap(Stream::of)
            .toList();

    private final Distribution[] histograms = Metric.builtIn().stream()
            .map(metric -> new Distribution(metric.unit(), Distribution.DIGITS))
            .toArray(Distribution[]::new);
    private final long[] counters = new long[Counter.builtIn().size()];
    private final Map<Metric, Distribution> customHistograms = new HashMap<>();
    private final Map<Counter, long[]> customCounters = new HashMap<>();
    private final Map<Category, long[]> sums =
            CATEGORIES.stream().collect(Collectors.toMap(category -> category, category -> new long[1]));
    private final Set<Keyed> absent = new HashSet<>();
    private final SortedMap<Integer, Long> closes = new TreeMap<>();
    private final TreeSet<ClientRecord> worst = new TreeSet<>(ClientRecord.WORST_FIRST);
    private long clientMicros;

    public static Tally sumOf(Collection<? extends Figures> parts) {
        Tally sum = new Tally();
        parts.forEach(sum::add);
        return sum;
    }

    /** Records a time in microseconds, or a depth in entities. A negative sample counts as zero. */
    public void record(Metric metric, long sample) {
        samplesOf(metric).record(sample);
    }

    /** Records the length so far of something that is still going on when the run ends. */
    public void recordOpen(Metric metric, long sample) {
        samplesOf(metric).recordOpen(sample);
    }

    /** Counts one rebuild: in {@link Counter#REBUILDS}, by cause and by reason. */
    public void rebuild(RebuildCause cause, RebuildReason reason) {
        add(Counter.REBUILDS, 1);
        add(cause, 1);
        add(reason, 1);
    }

    /** Counts a client among the affected and ranks it among the worst. Call it once per client, at the run's end. */
    public void finish(ClientRecord client) {
        add(Clients.STALLED, client.longestStallMicros() > 0 ? 1 : 0);
        add(Clients.REBUILT, client.rebuilds() > 0 ? 1 : 0);
        add(Clients.DIVERGED, client.divergences() > 0 ? 1 : 0);
        add(Clients.AFFECTED, client.wasAffected() ? 1 : 0);
        rank(client);
    }

    /** Ranks a client among the worst without counting it. */
    public void rank(ClientRecord client) {
        if ((client.wasAffected() || client.wasClosed()) && worst.add(client) && worst.size() > WORST_CLIENTS) {
            worst.pollLast();
        }
    }

    public void addCloses(int code, long count) {
        closes.merge(code, count, Long::sum);
    }

    /** Adds time that clients spent in the run, which the rates per client divide by. */
    public void addClientMicros(long micros) {
        clientMicros += micros;
    }

    /** Says that a figure was not measured. Any sum that this tally is part of then lacks it too. */
    public void omit(Keyed figure) {
        absent.add(figure);
    }

    /** Omits each built-in histogram and counter that is not among these. */
    public void limitTo(MetricSet measured) {
        MetricSet.BUILT_IN.all().stream()
                .filter(one -> !measured.all().contains(one))
                .forEach(this::omit);
    }

    public void add(Counter counter, long count) {
        if (counter.isBuiltIn()) {
            counters[counter.slot] += count;
        } else {
            if (!customCounters.containsKey(counter)) {
                requireRoom(customCounters, counter);
                customCounters.put(counter, new long[1]);
            }
            customCounters.get(counter)[0] += count;
        }
    }

    /** Adds clients, or microseconds of their time, or rebuilds by cause or by reason alone; see {@link #rebuild}. */
    public void add(Category category, long amount) {
        requireNonNull(sums.get(category))[0] += amount;
    }

    public void add(Metric metric, Distribution samples) {
        samplesOf(metric).add(samples);
    }

    public void add(Figures other) {
        MetricSet metrics = other.metrics();
        metrics.histograms().forEach(metric -> add(metric, other.histogram(metric)));
        metrics.counters().forEach(counter -> add(counter, other.count(counter)));
        CATEGORIES.forEach(category -> add(category, other.count(category)));
        Stream.<Keyed>concat(MetricSet.BUILT_IN.all().stream(), Arrays.stream(ClientTime.values()))
                .filter(figure -> !other.has(figure))
                .forEach(this::omit);
        other.closes().forEach(this::addCloses);
        other.worstClients().forEach(this::rank);
        addClientMicros(other.clientMicros());
    }

    /** Forgets every sample and count. It keeps the memory, and so the custom histograms and counters. */
    public void reset() {
        for (Distribution histogram : histograms) {
            histogram.reset();
        }
        customHistograms.values().forEach(Distribution::reset);
        customCounters.values().forEach(count -> count[0] = 0);
        Arrays.fill(counters, 0);
        sums.values().forEach(sum -> sum[0] = 0);
        absent.clear();
        closes.clear();
        worst.clear();
        clientMicros = 0;
    }

    /** A tally with the same figures, which another thread may own. */
    public Tally copy() {
        return sumOf(List.of(this));
    }

    @Override
    public Distribution histogram(Metric metric) {
        return has(metric) ? samplesOf(metric) : new Distribution(metric.unit(), Distribution.DIGITS);
    }

    @Override
    public long count(Counter counter) {
        if (!has(counter)) {
            return 0;
        }
        return counter.isBuiltIn() ? counters[counter.slot] : requireNonNull(customCounters.get(counter))[0];
    }

    @Override
    public long count(Category category) {
        return requireNonNull(sums.get(category))[0];
    }

    @Override
    public SortedMap<Integer, Long> closes() {
        return Collections.unmodifiableSortedMap(closes);
    }

    @Override
    public boolean has(Keyed figure) {
        if (figure instanceof Metric metric && metric.is(Instrument.Trait.ONLY_IF_SAMPLED)) {
            return !samplesOf(metric).isEmpty();
        }
        boolean isUnused = figure instanceof Instrument custom
                && !custom.isBuiltIn()
                && !customHistograms.containsKey(custom)
                && !customCounters.containsKey(custom);
        return !isUnused && !absent.contains(figure);
    }

    @Override
    public MetricSet metrics() {
        return MetricSet.BUILT_IN
                .plus(new MetricSet(List.copyOf(customHistograms.keySet()), List.copyOf(customCounters.keySet())))
                .filter(this::has);
    }

    @Override
    public long clientMicros() {
        return clientMicros;
    }

    @Override
    public List<ClientRecord> worstClients() {
        return List.copyOf(worst);
    }

    private Distribution samplesOf(Metric metric) {
        Distribution samples = metric.isBuiltIn() ? histograms[metric.slot] : customHistograms.get(metric);
        if (samples == null) {
            requireRoom(customHistograms, metric);
            customHistograms.keySet().stream()
                    .filter(known -> known.name().equals(metric.name()))
                    .forEach(known -> known.requireUnit(metric.unit()));
            samples = new Distribution(metric.unit(), Distribution.DIGITS);
            customHistograms.put(metric, samples);
        }
        return samples;
    }

    private static void requireRoom(Map<?, ?> custom, Instrument next) {
        if (custom.size() == MAX_CUSTOM) {
            throw new InputException("There is no room for " + next + ": a report holds at most " + MAX_CUSTOM
                    + " histograms and " + MAX_CUSTOM + " counters beside the built-in ones.");
        }
    }
}
