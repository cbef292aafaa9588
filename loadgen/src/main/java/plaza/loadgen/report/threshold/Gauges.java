package plaza.loadgen.report.threshold;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Unit;

/** Every figure that a path can name. */
final class Gauges {
    private static final List<String> SERVER_HISTOGRAMS = List.of("tick_time", "steady_tick_time", "tick_lateness");
    private static final List<String> SERVER_NUMBERS = List.of(
            "tick_rate_hz",
            "ticks",
            "overruns",
            "cpu_seconds",
            "cpu_cores",
            "cpu_us_per_frame",
            "sessions",
            "entities",
            "work_units",
            "ticks_missed");

    /** A zero among these says nothing about clients that got no frame. */
    private static final Set<Counter> FOUND_IN_FRAMES = Set.of(
            Counter.UNDERRUNS,
            Counter.RESTARTS,
            Counter.DIVERGENCES,
            Counter.REBUILDS,
            Counter.UNKNOWN_UPDATES,
            Counter.LOST_FRAMES);

    /** A path may be copied from the JSON report, where these come first. */
    private static final Pattern JSON_SECTION = Pattern.compile("^(?:counters|rates|histograms)\\.");

    private static final Pattern CLOSES = Pattern.compile("clients\\.closed\\.(\\d{4})");

    private static final Map<String, Function<Statistic, Gauge>> HISTOGRAMS = histograms();
    private static final List<Gauge> USUAL = listUsual();

    private Gauges() {}

    /** The figures that have a fixed name, with the usual statistics of each histogram. */
    static List<Gauge> usual() {
        return USUAL;
    }

    static Gauge named(String given) {
        String name = JSON_SECTION
                .matcher(given.strip().toLowerCase(Locale.ROOT).replace('-', '_'))
                .replaceFirst("");
        for (Map.Entry<String, Function<Statistic, Gauge>> histogram : HISTOGRAMS.entrySet()) {
            if (name.equals(histogram.getKey())) {
                throw new InputException(name + " is a histogram. Name one of its figures, such as " + name + ".p99.");
            }
            if (name.startsWith(histogram.getKey() + ".")) {
                return histogram
                        .getValue()
                        .apply(Statistic.parse(name.substring(histogram.getKey().length() + 1)));
            }
        }
        Matcher closes = CLOSES.matcher(name);
        if (closes.matches()) {
            int code = Integer.parseInt(closes.group(1));
            return count(name, Unit.NUMBER, figures -> figures.closes().getOrDefault(code, 0L));
        }
        return USUAL.stream()
                .filter(gauge -> gauge.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "metric", given.strip(), USUAL.stream().map(Gauge::name).toList()));
    }

    private static Map<String, Function<Statistic, Gauge>> histograms() {
        Map<String, Function<Statistic, Gauge>> histograms = new LinkedHashMap<>();
        for (Metric metric : Metric.values()) {
            histograms.put(
                    metric.key(),
                    statistic -> new Gauge.OfClients(
                            metric.key() + "." + statistic.name(),
                            statistic.unit(metric.unit()),
                            figures -> read(figures, metric, statistic)));
        }
        for (String key : SERVER_HISTOGRAMS) {
            histograms.put(
                    "server." + key,
                    statistic -> new Gauge.OfServer(
                            "server." + key + "." + statistic.name(),
                            statistic.unit(Unit.MILLISECONDS),
                            server -> server.histogram(key).map(statistic::read).orElse(Reading.NO_DATA)));
        }
        return histograms;
    }

    private static Reading read(Figures figures, Metric metric, Statistic statistic) {
        if (!figures.has(metric)) {
            return Reading.NO_DATA;
        }
        Distribution histogram = figures.histogram(metric);
        if (metric.isIncident() && histogram.isEmpty()) {
            return ifFramesArrived(figures, statistic.isCount() ? Reading.of(0) : Reading.NEVER_HAPPENED);
        }
        return statistic.read(histogram);
    }

    private static List<Gauge> listUsual() {
        List<Gauge> gauges = new ArrayList<>();
        HISTOGRAMS
                .values()
                .forEach(histogram ->
                        Statistic.USUAL.forEach(name -> gauges.add(histogram.apply(Statistic.parse(name)))));
        addCounts(gauges);
        for (Rate rate : Rate.values()) {
            gauges.add(new Gauge.OfClients(rate.key(), rate.unit(), figures -> read(figures, rate)));
        }
        SERVER_NUMBERS.forEach(path -> gauges.add(ofServer(path)));
        Stream.of(Stat.values()).forEach(stat -> gauges.add(ofServer("counters." + stat.key())));
        for (Pool pool : Pool.values()) {
            Stream.of("budget_bytes", "used_bytes", "peak_bytes", "refusals")
                    .forEach(figure -> gauges.add(ofServer(pool.path(figure))));
        }
        gauges.add(new Gauge.OfGenerator("generator.cpu_seconds", Unit.NUMBER, GeneratorUsage::cpuSeconds));
        gauges.add(new Gauge.OfGenerator("generator.cpu_cores", Unit.NUMBER, GeneratorUsage::cpuCores));
        gauges.add(new Gauge.OfGenerator("generator.cpu_us_per_frame", Unit.NUMBER, GeneratorUsage::cpuMicrosPerFrame));
        gauges.add(new Gauge.OfGenerator("generator.heap_bytes", Unit.BYTES, usage -> (double) usage.heapBytes()));
        gauges.add(new Gauge.OfGenerator("generator.direct_bytes", Unit.BYTES, usage -> (double) usage.directBytes()));
        gauges.add(new Gauge.OfGenerator("generator.rss_bytes", Unit.BYTES, usage -> (double) usage.rssBytes()));
        return List.copyOf(gauges);
    }

    private static void addCounts(List<Gauge> gauges) {
        for (Counter counter : Counter.values()) {
            gauges.add(new Gauge.OfClients(counter.key(), counter.unit(), figures -> read(figures, counter)));
        }
        for (Clients kind : Clients.values()) {
            gauges.add(count("clients." + kind.key(), Unit.NUMBER, figures -> figures.count(kind)));
        }
        gauges.add(count("clients.closed", Unit.NUMBER, Figures::closeCount));
        for (RebuildCause cause : RebuildCause.values()) {
            gauges.add(incidents("rebuilds_by_cause." + cause.key(), figures -> figures.count(cause)));
        }
        for (RebuildReason reason : RebuildReason.values()) {
            gauges.add(incidents("rebuilds_by_reason." + reason.key(), figures -> figures.count(reason)));
        }
    }

    private static Reading read(Figures figures, Counter counter) {
        Reading count = figures.has(counter) ? Reading.of((double) figures.count(counter)) : Reading.NO_DATA;
        return FOUND_IN_FRAMES.contains(counter) && figures.count(counter) == 0
                ? ifFramesArrived(figures, count)
                : count;
    }

    private static Reading read(Figures figures, Rate rate) {
        OptionalDouble value = figures.rate(rate);
        return value.orElse(0) > 0 || rate == Rate.SERVED_SHARE
                ? Reading.of(value)
                : ifFramesArrived(figures, Reading.of(value));
    }

    private static Gauge count(String name, Unit unit, ToLongFunction<Figures> count) {
        return new Gauge.OfClients(name, unit, figures -> Reading.of((double) count.applyAsLong(figures)));
    }

    private static Gauge incidents(String name, ToLongFunction<Figures> count) {
        return new Gauge.OfClients(name, Unit.NUMBER, figures -> {
            long incidents = count.applyAsLong(figures);
            return incidents > 0 ? Reading.of((double) incidents) : ifFramesArrived(figures, Reading.of(0));
        });
    }

    private static Reading ifFramesArrived(Figures figures, Reading reading) {
        return figures.count(Counter.FRAMES) > 0 ? reading : Reading.NO_DATA;
    }

    private static Gauge ofServer(String path) {
        return new Gauge.OfServer(
                "server." + path,
                path.contains("bytes") ? Unit.BYTES : Unit.NUMBER,
                server -> Reading.of(server.number(path)));
    }
}
