package plaza.loadgen.report.threshold;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Category;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.ServerHistogram;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.ServerStats.PoolUsage;
import plaza.loadgen.report.model.Unit;

/** Every figure that a path can name in a run with some set of histograms and counters. */
final class FigureCatalog {

    /** A path may be copied from the JSON report, where these come first. */
    private static final Pattern JSON_SECTION = Pattern.compile("^(?:counters|rates|histograms)\\.");

    private static final Pattern CLOSES = Pattern.compile("clients\\.closed\\.(\\d{4})");

    private static final Pattern WORLD_COUNTER = Pattern.compile("server\\.world_counters\\.([a-z][a-z0-9_]*)");

    private final Map<String, Function<Statistic, FigureReader>> histograms = new LinkedHashMap<>();
    private final List<FigureReader> readers = new ArrayList<>();
    private final boolean hasServer;

    FigureCatalog(MetricSet metrics) {
        metrics.histograms()
                .forEach(metric -> addHistogram(
                        metric.key(),
                        statistic -> new FigureReader.OfClients(
                                metric.key() + "." + statistic.name(),
                                statistic.unit(metric.unit()),
                                figures -> read(figures, metric, statistic))));
        addCounts(metrics);
        hasServer = metrics.areOfPlaza();
        if (hasServer) {
            addServer();
        }
        addGenerator();
    }

    /** The figures that have a fixed name, with the usual statistics of each histogram. */
    List<FigureReader> usual() {
        return readers;
    }

    /** A name as this catalog spells it. */
    static String spell(String given) {
        return JSON_SECTION
                .matcher(given.strip().toLowerCase(Locale.ROOT).replace('-', '_'))
                .replaceFirst("");
    }

    /** The figure of this name, if there is one. Throws an {@link InputException} for a histogram's wrong statistic. */
    Optional<FigureReader> find(String given) {
        String name = spell(given);
        Matcher worldCounter = WORLD_COUNTER.matcher(name);
        if (hasServer && worldCounter.matches()) {
            String counter = worldCounter.group(1);
            return Optional.of(new FigureReader.OfServer(
                    name,
                    Unit.NUMBER,
                    server -> Reading.of(server.worldCounters().getOrDefault(counter, OptionalDouble.empty()))));
        }
        Matcher closes = CLOSES.matcher(name);
        if (closes.matches()) {
            int code = Integer.parseInt(closes.group(1));
            return Optional.of(count(name, figures -> figures.closes().getOrDefault(code, 0L)));
        }
        return readers.stream()
                .filter(reader -> reader.name().equals(name))
                .findFirst()
                .or(() -> findStatistic(name));
    }

    private Optional<FigureReader> findStatistic(String name) {
        if (histograms.containsKey(name)) {
            throw new InputException(name + " is a histogram. Name one of its figures, such as " + name + ".p99.");
        }
        return histograms.keySet().stream()
                .filter(histogram -> name.startsWith(histogram + "."))
                .max(Comparator.comparingInt(String::length))
                .map(histogram -> requireNonNull(histograms.get(histogram))
                        .apply(Statistic.parse(name.substring(histogram.length() + 1))));
    }

    private void addHistogram(String name, Function<Statistic, FigureReader> reader) {
        histograms.put(name, reader);
        Statistic.USUAL.forEach(statistic -> readers.add(reader.apply(Statistic.parse(statistic))));
    }

    private static Reading read(Figures figures, Metric metric, Statistic statistic) {
        if (!figures.has(metric)) {
            return Reading.NO_DATA;
        }
        Distribution histogram = figures.histogram(metric);
        if (metric.is(Instrument.Trait.INCIDENT) && histogram.isEmpty()) {
            return ifFramesArrived(figures, statistic.isCount() ? Reading.of(0) : Reading.NEVER_HAPPENED);
        }
        return statistic.read(histogram);
    }

    private void addServerHistogram(String name, Function<ServerStats, ServerHistogram> histogram) {
        addHistogram(
                name,
                statistic -> new FigureReader.OfServer(
                        name + "." + statistic.name(),
                        statistic.unit(Unit.MILLISECONDS),
                        server -> histogram
                                .apply(server)
                                .samples()
                                .map(statistic::read)
                                .orElse(Reading.NO_DATA)));
    }

    private void addServer() {
        addServerHistogram("server.tick_time", ServerStats::tickTime);
        addServerHistogram("server.steady_tick_time", ServerStats::steadyTickTime);
        addServerHistogram("server.tick_lateness", ServerStats::tickLateness);
        addServer("tick_rate_hz", ServerStats::tickRateHz);
        addServer("ticks", ServerStats::ticks);
        addServer("overruns", ServerStats::overruns);
        addServer("cpu_seconds", ServerStats::cpuSeconds);
        addServer("cpu_cores", ServerStats::cpuCores);
        addServer("cpu_us_per_frame", ServerStats::cpuUsPerFrame);
        addServer("sessions", ServerStats::sessions);
        addServer("entities", ServerStats::entities);
        addServer("work_units", ServerStats::workUnits);
        addServer("ticks_missed", ServerStats::ticksMissed);
        Stream.of(Stat.values()).forEach(stat -> addServer("counters." + stat.key(), server -> server.count(stat)));
        for (Pool pool : Pool.values()) {
            String path = "pools." + pool.key();
            Function<ServerStats, PoolUsage> usage = server -> server.pool(pool.key());
            addServer(path + ".budget_bytes", usage.andThen(PoolUsage::budgetBytes));
            addServer(path + ".used_bytes", usage.andThen(PoolUsage::usedBytes));
            addServer(path + ".peak_bytes", usage.andThen(PoolUsage::peakBytes));
            addServer(path + ".refusals", usage.andThen(PoolUsage::refusals));
        }
    }

    private void addGenerator() {
        addGenerator("cpu_seconds", GeneratorUsage::cpuSeconds);
        addGenerator("cpu_cores", GeneratorUsage::cpuCores);
        addGenerator("cpu_us_per_frame", GeneratorUsage::cpuMicrosPerFrame);
        addGenerator("heap_bytes", GeneratorUsage::heapBytes);
        addGenerator("direct_bytes", GeneratorUsage::directBytes);
        addGenerator("rss_bytes", GeneratorUsage::rssBytes);
    }

    private void addCounts(MetricSet metrics) {
        for (Counter counter : metrics.counters()) {
            addClients(counter.key(), counter.unit(), figures -> read(figures, counter, figures.count(counter)));
        }
        Stream.of(Clients.values())
                .filter(metrics::counts)
                .forEach(kind -> addClients("clients." + kind.key(), Unit.NUMBER, figures -> read(figures, kind)));
        readers.add(count("clients.closed", Figures::closeCount));
        if (metrics.areOfPlaza() && metrics.counters().contains(Counter.REBUILDS)) {
            Stream.of(RebuildCause.values()).forEach(cause -> addRebuilds("rebuilds_by_cause.", cause));
            Stream.of(RebuildReason.values()).forEach(reason -> addRebuilds("rebuilds_by_reason.", reason));
        }
        Stream.of(Rate.values())
                .filter(rate -> rate.followsFrom(metrics))
                .forEach(rate -> addClients(rate.key(), rate.unit(), figures -> read(figures, rate)));
    }

    /** Reads a counter, or a part of one. */
    private static Reading read(Figures figures, Counter counter, long count) {
        Reading reading = figures.has(counter) ? Reading.of((double) count) : Reading.NO_DATA;
        return counter.is(Instrument.Trait.INCIDENT) && count == 0 ? ifFramesArrived(figures, reading) : reading;
    }

    private static Reading read(Figures figures, Clients kind) {
        return figures.metrics().counts(kind) ? Reading.of((double) figures.count(kind)) : Reading.NO_DATA;
    }

    private static Reading read(Figures figures, Rate rate) {
        OptionalDouble value = figures.rate(rate);
        return value.orElse(0) > 0 || rate == Rate.SERVED_SHARE
                ? Reading.of(value)
                : ifFramesArrived(figures, Reading.of(value));
    }

    private static FigureReader count(String name, ToLongFunction<Figures> count) {
        return new FigureReader.OfClients(
                name, Unit.NUMBER, figures -> Reading.of((double) count.applyAsLong(figures)));
    }

    private static Reading ifFramesArrived(Figures figures, Reading reading) {
        return figures.count(figures.deliveries()) > 0 ? reading : Reading.NO_DATA;
    }

    private void addClients(String name, Unit unit, Function<Figures, Reading> read) {
        readers.add(new FigureReader.OfClients(name, unit, read));
    }

    private void addRebuilds(String prefix, Category part) {
        addClients(prefix + part.key(), Unit.NUMBER, figures -> read(figures, Counter.REBUILDS, figures.count(part)));
    }

    private void addServer(String path, Function<ServerStats, OptionalDouble> figure) {
        readers.add(new FigureReader.OfServer("server." + path, unitOf(path), figure.andThen(Reading::of)));
    }

    private void addGenerator(String path, ToDoubleFunction<GeneratorUsage> figure) {
        readers.add(new FigureReader.OfGenerator("generator." + path, unitOf(path), figure));
    }

    private static Unit unitOf(String path) {
        return path.contains("bytes") ? Unit.BYTES : Unit.NUMBER;
    }
}
