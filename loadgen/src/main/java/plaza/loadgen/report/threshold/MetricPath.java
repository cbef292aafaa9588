package plaza.loadgen.report.threshold;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;

/**
 * Names one figure of a report: {@code frame_latency.p99}, {@code hidden:rebuilds}, {@code steady:rtt.max} or
 * {@code server.tick_time.p99}.
 */
public final class MetricPath {
    private static final Pattern MORE_IS_BETTER = Pattern.compile(
            "rebuild_interval\\.(?!count|open).*|(?:frames|messages)(?:_per_client_second)?|\\w+_passed|served_share|value_checks|clients\\.joined"
                    + "|server\\.(?:ticks|sessions|counters\\.frames_sent)");

    /** A client is in these counts for the whole run or not at all, so the time after the warm-up has none of its own. */
    private static final Pattern COUNTED_ONCE =
            Pattern.compile("(?:affected|served)_share|clients\\.(?:stalled|rebuilt|diverged|affected)");

    /** A cohort, {@link Report#STEADY}, or empty for the whole run. */
    private final String scope;

    private final FigureReader reader;

    private MetricPath(String scope, FigureReader reader) {
        this.scope = scope;
        this.reader = reader;
    }

    /** Parses a path to a built-in figure. */
    public static MetricPath parse(String text) {
        return parse(text, MetricSet.BUILT_IN);
    }

    /** Parses a path for a run with these metrics, or throws an {@link InputException} that names the nearest valid one. */
    public static MetricPath parse(String text, MetricSet metrics) {
        return find(text, metrics)
                .orElseThrow(() -> find(text, MetricSet.BUILT_IN)
                        .map(path -> new InputException("This run does not measure " + path.reader.name() + "."))
                        .orElseGet(() -> Names.unknown(
                                "metric",
                                nameIn(text),
                                usual(metrics).stream()
                                        .map(MetricPath::toString)
                                        .toList())));
    }

    /**
     * The metrics of a run with bots, as far as one path tells before the run: the built-in ones, and the timer or counter
     * that the path names if it starts with none of plaza's own names.
     */
    public static MetricSet withBotsMetric(String text) {
        String[] parts = FigureCatalog.spell(nameIn(text)).split("\\.", 2);
        if (builtInNames().contains(parts[0])) {
            return MetricSet.BUILT_IN;
        }
        return MetricSet.BUILT_IN.plus(
                parts.length == 2
                        ? new MetricSet(List.of(Metric.named(parts[0], Unit.MILLISECONDS)), List.of())
                        : new MetricSet(List.of(), List.of(Counter.named(parts[0]))));
    }

    /** Every name that a path can start with in a run without bots. */
    public static Set<String> builtInNames() {
        return Stream.concat(
                        Stream.of(Report.STEADY, "counters", "rates", "histograms"),
                        usual(MetricSet.BUILT_IN).stream()
                                .map(path -> path.toString().split("\\.", 2)[0]))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** As {@link #parse(String, MetricSet)}, but empty for a name that is not known. */
    public static Optional<MetricPath> find(String text, MetricSet metrics) {
        return new FigureCatalog(metrics).find(nameIn(text)).map(reader -> of(scopeIn(text), reader));
    }

    static String scopeIn(String text) {
        return text.substring(0, Math.max(text.lastIndexOf(':'), 0)).strip();
    }

    static String nameIn(String text) {
        return text.substring(text.lastIndexOf(':') + 1).strip();
    }

    private static MetricPath of(String scope, FigureReader reader) {
        boolean hasScope = reader instanceof FigureReader.OfClients
                && !(scope.equals(Report.STEADY)
                        && COUNTED_ONCE.matcher(reader.name()).matches());
        if (!scope.isEmpty() && !hasScope) {
            throw new InputException(
                    reader.name() + " covers the whole run. Leave out " + PlainText.quoted(scope + ":") + ".");
        }
        return new MetricPath(scope, reader);
    }

    /** Every path with a fixed name, and the usual statistics of each histogram, for the whole run. */
    public static List<MetricPath> usual(MetricSet metrics) {
        return new FigureCatalog(metrics)
                .usual().stream().map(reader -> new MetricPath("", reader)).toList();
    }

    /** The one figure that stands for each metric: a histogram's p99, or a counter's count. */
    public static List<MetricPath> headlines(MetricSet metrics) {
        return metrics.all().stream()
                .map(one -> parse(one instanceof Metric ? one.key() + ".p99" : one.key(), metrics))
                .toList();
    }

    /** Throws an {@link InputException} if the path names a cohort that is not among the run's. */
    public void checkCohort(Collection<String> cohorts) {
        List<String> scopes =
                Stream.concat(cohorts.stream(), Stream.of(Report.STEADY)).toList();
        if (!scope.isEmpty() && !scopes.contains(scope)) {
            throw Names.unknown("cohort", scope, scopes);
        }
    }

    public Unit unit() {
        return reader.unit();
    }

    public boolean isOfServer() {
        return reader instanceof FigureReader.OfServer;
    }

    /** Whether a larger value is the better one, as it is for few figures. */
    public boolean moreIsBetter() {
        return MORE_IS_BETTER.matcher(reader.name()).matches();
    }

    /**
     * The figure, to rank or compare runs by, unless it was not measured. With several servers it is the worst of them.
     * The length of a stall, backlog or rebuild that never happened is zero.
     */
    public OptionalDouble value(Report report) {
        Collection<Reading> readings = read(report).values();
        if (readings.contains(Reading.NO_DATA) || (moreIsBetter() && readings.contains(Reading.NEVER_HAPPENED))) {
            return OptionalDouble.empty();
        }
        DoubleStream values =
                readings.stream().mapToDouble(reading -> reading instanceof Reading.Value read ? read.value() : 0);
        return moreIsBetter() ? values.min() : values.max();
    }

    /** The figure for one group of clients, if it is a figure of clients and they have a value for it. */
    public OptionalDouble value(Figures figures) {
        return valueOf(read(figures));
    }

    Reading read(Figures figures) {
        return reader instanceof FigureReader.OfClients ofClients
                ? ofClients.read().apply(figures)
                : Reading.NO_DATA;
    }

    /** The figure for one server, if it is a figure of servers and this one gave it. */
    public OptionalDouble value(ServerStats server) {
        return reader instanceof FigureReader.OfServer ofServer
                ? valueOf(ofServer.read().apply(server))
                : OptionalDouble.empty();
    }

    public OptionalDouble value(GeneratorUsage usage) {
        return reader instanceof FigureReader.OfGenerator ofGenerator
                ? OptionalDouble.of(ofGenerator.read().applyAsDouble(usage))
                : OptionalDouble.empty();
    }

    /** Reads an amount in this figure's unit: {@code 50ms} for a time, {@code 64KiB} for a size, {@code 5%} for a share. */
    public double parseAmount(String text) {
        return switch (unit()) {
            case MILLISECONDS -> Units.parseDuration(text).toNanos() / 1e6;
            case BYTES -> Numbers.isDecimal(text.strip()) ? Numbers.parseDecimal(text) : (double) Units.parseSize(text);
            case SHARE -> Units.parsePercent(text);
            case ENTITIES, NUMBER -> Numbers.parseDecimal(text);
        };
    }

    /** At least one reading. Each has the server that it is from, when there are several, and otherwise an empty key. */
    Map<String, Reading> read(Report report) {
        if (reader instanceof FigureReader.OfClients ofClients) {
            return Map.of("", figures(report).map(ofClients.read()).orElse(Reading.NO_DATA));
        }
        if (reader instanceof FigureReader.OfServer ofServer
                && !report.servers().isEmpty()) {
            Map<String, Reading> readings = new LinkedHashMap<>();
            report.servers()
                    .forEach(server -> readings.put(
                            report.servers().size() > 1 ? server.target() : "",
                            ofServer.read().apply(server)));
            return readings;
        }
        return Map.of(
                "", report.generator().map(usage -> Reading.of(value(usage))).orElse(Reading.NO_DATA));
    }

    private Optional<Figures> figures(Report report) {
        return switch (scope) {
            case "" -> Optional.of(report.total());
            case Report.STEADY -> Optional.of(report.steady());
            default -> Optional.ofNullable(report.cohorts().get(scope));
        };
    }

    static OptionalDouble valueOf(Reading reading) {
        return reading instanceof Reading.Value read ? OptionalDouble.of(read.value()) : OptionalDouble.empty();
    }

    /** The path in its one standard spelling. */
    @Override
    public String toString() {
        return scope.isEmpty() ? reader.name() : scope + ":" + reader.name();
    }
}
