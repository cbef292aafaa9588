package plaza.loadgen.report.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.ClientRecord;
import plaza.loadgen.report.model.ClientTime;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Keyed;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;

/** The part of a report that the run, its steady time and each cohort have alike. */
final class FiguresJson {
    private static final List<Double> PERCENTILES = List.of(50.0, 90.0, 99.0, 99.9);
    private static final Pattern CLOSE_CODE = Pattern.compile("\\d{1,5}");

    /** Always listed, so that a script can read the commonest close without testing for it. */
    private static final String TRY_AGAIN_LATER = "1013";

    private FiguresJson() {}

    static void write(Figures figures, ObjectNode json) {
        ObjectNode clients = json.putObject("clients");
        writeCounts(Clients.values(), figures::has, figures::count, clients);
        ObjectNode closed = clients.putObject("closed").put(TRY_AGAIN_LATER, 0L);
        figures.closes().forEach((code, count) -> closed.put(code.toString(), count));
        clients.put("time_us", figures.clientMicros());
        if (figures.has(ClientTime.SERVED)) {
            writeCounts(ClientTime.values(), figures::has, figures::micros, json.putObject("client_time_us"));
        }
        writeCounts(
                figures.metrics().counters().toArray(Counter[]::new),
                figures::has,
                figures::count,
                json.putObject("counters"));
        writeCounts(RebuildCause.values(), figures::has, figures::count, json.putObject("rebuilds_by_cause"));
        writeCounts(RebuildReason.values(), figures::has, figures::count, json.putObject("rebuilds_by_reason"));
        ObjectNode rates = json.putObject("rates");
        for (Rate rate : Rate.values()) {
            Json.put(rates, rate.key(), figures.rate(rate));
        }
        writeHistograms(figures.metrics().histograms(), figures::histogram, json);
        ArrayNode worst = json.putArray("worst_clients");
        figures.worstClients().forEach(client -> writeClient(client, worst.addObject()));
    }

    static Tally read(Field json) {
        Tally tally = new Tally();
        Field clients = json.get("clients");
        readCounts(Clients.values(), clients).forEach(tally::add);
        clients.get("closed").entries(Field::count).forEach((code, count) -> {
            clients.get("closed").require(CLOSE_CODE.matcher(code).matches(), "counts by close code");
            if (count > 0) {
                tally.addCloses(Integer.parseInt(code), count);
            }
        });
        tally.addClientMicros(clients.get("time_us").whole());
        readCounters(json.get("counters")).forEach(tally::add);
        readCounts(RebuildCause.values(), json.get("rebuilds_by_cause")).forEach(tally::add);
        readCounts(RebuildReason.values(), json.get("rebuilds_by_reason")).forEach(tally::add);
        readHistograms(json.get("histograms")).forEach(tally::add);
        Field time = json.get("client_time_us");
        if (time.isPresent()) {
            readCounts(ClientTime.values(), time).forEach(tally::add);
        }
        omitAbsent(ClientTime.values(), time, tally);
        omitAbsent(Counter.builtIn().toArray(Keyed[]::new), json.get("counters"), tally);
        omitAbsent(Metric.builtIn().toArray(Keyed[]::new), json.get("histograms"), tally);
        json.get("worst_clients").items().forEach(client -> tally.rank(readClient(client)));
        return tally;
    }

    static void writeInterval(Interval interval, ObjectNode json) {
        json.put("start_ms", interval.startMillis())
                .put("end_ms", interval.endMillis())
                .put("connected", interval.connected());
        writeCounts(
                interval.metrics().counters().toArray(Counter[]::new),
                counter -> true,
                interval::count,
                json.putObject("counters"));
        writeHistograms(interval.metrics().histograms(), interval::histogram, json);
    }

    static Interval readInterval(Field json) {
        return new Interval(
                json.get("start_ms").millis().toMillis(),
                json.get("end_ms").millis().toMillis(),
                json.get("connected").count(),
                readCounters(json.get("counters")),
                readHistograms(json.get("histograms")));
    }

    private static <K extends Keyed> void writeCounts(
            K[] keys, Predicate<Keyed> isKnown, ToLongFunction<K> count, ObjectNode json) {
        Arrays.stream(keys).filter(isKnown).forEach(key -> json.put(key.key(), count.applyAsLong(key)));
    }

    private static void omitAbsent(Keyed[] keys, Field json, Tally tally) {
        Arrays.stream(keys).filter(key -> !json.get(key.key()).isPresent()).forEach(tally::omit);
    }

    private static void writeHistograms(List<Metric> metrics, Function<Metric, Distribution> samples, ObjectNode json) {
        ObjectNode histograms = json.putObject("histograms");
        metrics.forEach(metric -> writeHistogram(samples.apply(metric), histograms.putObject(metric.key())));
    }

    private static <K extends Keyed> Map<K, Long> readCounts(K[] keys, Field json) {
        json.require(json.node().isObject(), "an object");
        return Arrays.stream(keys)
                .filter(key -> json.get(key.key()).isPresent())
                .collect(Collectors.toMap(key -> key, key -> json.get(key.key()).count()));
    }

    private static void writeHistogram(Distribution histogram, ObjectNode json) {
        json.put("unit", histogram.unit().key()).put("count", histogram.count()).put("open", histogram.open());
        Map<String, Double> values = new LinkedHashMap<>();
        values.put("min", histogram.min());
        values.put("mean", histogram.mean());
        PERCENTILES.forEach(percent -> values.put("p" + Amounts.exact(percent), histogram.percentile(percent)));
        values.put("max", histogram.max());
        values.forEach((key, value) -> json.put(key, histogram.isEmpty() ? null : value));
        json.put("hdr", HistogramCodec.encode(histogram));
    }

    private static Map<Counter, Long> readCounters(Field json) {
        Map<Counter, Long> counters = new HashMap<>();
        json.entries(Field::count).forEach((name, count) -> counters.put(Counter.named(name), count));
        return counters;
    }

    private static Map<Metric, Distribution> readHistograms(Field json) {
        Map<Metric, Distribution> histograms = new HashMap<>();
        for (Map.Entry<String, Field> entry : json.entries(field -> field).entrySet()) {
            Field histogram = entry.getValue();
            Metric metric = Metric.named(entry.getKey(), histogram.get("unit").oneOf(Unit.values(), Unit::key));
            Field hdr = histogram.get("hdr");
            Distribution samples = HistogramCodec.decode(
                            hdr.text(), metric.unit(), histogram.get("open").count())
                    .orElseThrow(() -> hdr.mistake("a compressed HdrHistogram"));
            histogram
                    .get("count")
                    .require(histogram.get("count").count() == samples.count(), "the number of samples in 'hdr'");
            histograms.put(metric, samples);
        }
        return histograms;
    }

    private static void writeClient(ClientRecord client, ObjectNode json) {
        json.put("id", client.id())
                .put("cohort", client.cohort())
                .put("rebuilds", client.rebuilds())
                .put("divergences", client.divergences())
                .put("longest_stall_ms", Unit.MILLISECONDS.fromSample((double) client.longestStallMicros()))
                .put("close_code", client.wasClosed() ? Integer.valueOf(client.closeCode()) : null);
    }

    private static ClientRecord readClient(Field json) {
        return new ClientRecord(
                json.get("id").smallCount(),
                json.get("cohort").text(),
                json.get("rebuilds").count(),
                json.get("divergences").count(),
                Unit.MILLISECONDS.toSample(json.get("longest_stall_ms").number()),
                json.get("close_code").smallCount());
    }
}
