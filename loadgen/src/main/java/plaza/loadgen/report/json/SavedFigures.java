package plaza.loadgen.report.json;

import static java.util.Objects.requireNonNullElse;
import static plaza.loadgen.report.json.DamagedValueException.require;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.ClientRecord;
import plaza.loadgen.report.model.ClientTime;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Keyed;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;

/** The keys that the run, its steady time and each cohort have alike. The rates are not read back. */
record SavedFigures(
        ClientCounts clients,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Long> clientTimeUs,

        Map<String, Long> counters,
        Map<String, Long> rebuildsByCause,
        Map<String, Long> rebuildsByReason,

        @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.SKIP)
        Map<String, OptionalDouble> rates,

        Map<String, SavedHistogram> histograms,
        List<WorstClient> worstClients) {
    private static final Pattern CLOSE_CODE = Pattern.compile("\\d{1,5}");

    /** Always listed, so that a script can read the commonest close without testing for it. */
    private static final String TRY_AGAIN_LATER = "1013";

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record ClientCounts(
            Long requested,
            Long joined,
            Long refused,
            @JsonSetter(nulls = Nulls.SET) @Nullable Long stalled,
            @JsonSetter(nulls = Nulls.SET) @Nullable Long rebuilt,
            @JsonSetter(nulls = Nulls.SET) @Nullable Long diverged,
            @JsonSetter(nulls = Nulls.SET) @Nullable Long affected,
            Map<String, Long> closed,
            long timeUs) {
        static ClientCounts of(Figures figures) {
            Map<String, Long> closed = new LinkedHashMap<>(Map.of(TRY_AGAIN_LATER, 0L));
            figures.closes().forEach((code, count) -> closed.put(code.toString(), count));
            return new ClientCounts(
                    figures.count(Clients.REQUESTED),
                    figures.count(Clients.JOINED),
                    figures.count(Clients.REFUSED),
                    countOf(figures, Clients.STALLED),
                    countOf(figures, Clients.REBUILT),
                    countOf(figures, Clients.DIVERGED),
                    countOf(figures, Clients.AFFECTED),
                    closed,
                    figures.clientMicros());
        }

        private static @Nullable Long countOf(Figures figures, Clients kind) {
            return figures.metrics().counts(kind) ? figures.count(kind) : null;
        }

        void addTo(Tally tally) {
            tally.add(Clients.REQUESTED, requested);
            tally.add(Clients.JOINED, joined);
            tally.add(Clients.REFUSED, refused);
            tally.add(Clients.STALLED, requireNonNullElse(stalled, 0L));
            tally.add(Clients.REBUILT, requireNonNullElse(rebuilt, 0L));
            tally.add(Clients.DIVERGED, requireNonNullElse(diverged, 0L));
            tally.add(Clients.AFFECTED, requireNonNullElse(affected, 0L));
            tally.addClientMicros(timeUs);
            closed.forEach((code, count) -> {
                require(CLOSE_CODE.matcher(code).matches(), "clients.closed", "counts by close code");
                if (count > 0) {
                    tally.addCloses(Integer.parseInt(code), count);
                }
            });
        }
    }

    record WorstClient(
            int id,
            String cohort,
            Long rebuilds,
            Long divergences,
            double longestStallMs,
            @Nullable Integer closeCode) {
        static WorstClient of(ClientRecord client) {
            return new WorstClient(
                    client.id(),
                    client.cohort(),
                    client.rebuilds(),
                    client.divergences(),
                    client.longestStallMicros() / 1e3,
                    client.wasClosed() ? client.closeCode() : null);
        }

        ClientRecord load() {
            return new ClientRecord(
                    id,
                    cohort,
                    rebuilds,
                    divergences,
                    Unit.MILLISECONDS.toSample(longestStallMs),
                    closeCode == null ? ClientRecord.NOT_CLOSED : closeCode);
        }
    }

    static SavedFigures of(Figures figures) {
        MetricSet metrics = figures.metrics();
        boolean isPlaza = metrics.areOfPlaza();
        return new SavedFigures(
                ClientCounts.of(figures),
                figures.has(ClientTime.SERVED) ? byKey(List.of(ClientTime.values()), figures::micros) : Map.of(),
                byKey(metrics.counters(), figures::count),
                isPlaza ? byKey(List.of(RebuildCause.values()), figures::count) : Map.of(),
                isPlaza ? byKey(List.of(RebuildReason.values()), figures::count) : Map.of(),
                byKey(
                        Stream.of(Rate.values())
                                .filter(rate -> rate.followsFrom(isPlaza ? metrics.plus(MetricSet.OF_PLAZA) : metrics))
                                .toList(),
                        figures::rate),
                SavedHistogram.of(metrics.histograms(), figures::histogram),
                figures.worstClients().stream().map(WorstClient::of).toList());
    }

    static <K extends Keyed, V> Map<String, V> byKey(List<K> keys, Function<K, V> value) {
        return keys.stream().collect(Collectors.toMap(Keyed::key, value, (one, same) -> one, LinkedHashMap::new));
    }

    Tally load() {
        Tally tally = new Tally();
        clients.addTo(tally);
        counters.forEach((name, count) -> tally.add(Counter.named(name), count));
        SavedHistogram.load(histograms).forEach(tally::add);
        Stream.of(ClientTime.values()).forEach(part -> tally.add(part, clientTimeUs.getOrDefault(part.key(), 0L)));
        Stream.of(RebuildCause.values())
                .forEach(cause -> tally.add(cause, rebuildsByCause.getOrDefault(cause.key(), 0L)));
        Stream.of(RebuildReason.values())
                .forEach(reason -> tally.add(reason, rebuildsByReason.getOrDefault(reason.key(), 0L)));
        worstClients.forEach(client -> tally.rank(client.load()));
        omitAbsent(List.of(ClientTime.values()), clientTimeUs, tally);
        omitAbsent(Counter.builtIn(), counters, tally);
        omitAbsent(Metric.builtIn(), histograms, tally);
        return tally;
    }

    private static void omitAbsent(List<? extends Keyed> figures, Map<String, ?> saved, Tally tally) {
        figures.stream().filter(figure -> !saved.containsKey(figure.key())).forEach(tally::omit);
    }
}
