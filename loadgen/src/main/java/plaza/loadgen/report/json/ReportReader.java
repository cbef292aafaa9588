package plaza.loadgen.report.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Timeline;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.document.TextFiles;

/** Reads a saved report back, whole. Percentiles, rates and totals are worked out again from what they derive from. */
public final class ReportReader {
    /** The report of a day-long run with a few cohorts takes about half a MiB. */
    public static final long MAX_BYTES = 32L << 20;

    /** Each cohort takes a few hundred KiB once read. */
    public static final int MAX_COHORTS = 256;

    private static final String HOW_TO_SAVE = " Save one with --out FILE.json.";

    private ReportReader() {}

    /** Reads a file, or standard input for {@code -}. */
    public static Report read(Path file) {
        String text = TextFiles.read(file, MAX_BYTES);
        try {
            return parse(text);
        } catch (InputException mistake) {
            throw mistake.at("Cannot read " + TextFiles.nameOf(file));
        }
    }

    /** Reads a report's text, or throws an {@link InputException} that says what is wrong with it. */
    public static Report parse(String text) {
        if (text.isBlank()) {
            throw new InputException("it is empty, so the run that was to write it did not finish.");
        }
        if (!text.stripLeading().startsWith("{")) {
            throw notAReport();
        }
        Field json = new Field("", parseJson(text));
        JsonNode schema = json.node().path("schema");
        if (schema.isIntegralNumber() && schema.asLong() > ReportWriter.SCHEMA) {
            throw new InputException("it has schema " + schema + ", and this plaza reads schema " + ReportWriter.SCHEMA
                    + ". Use a newer plaza.");
        }
        if (schema.asInt() != ReportWriter.SCHEMA || !json.get("histograms").isPresent()) {
            throw notAReport();
        }
        return read(json);
    }

    private static JsonNode parseJson(String text) {
        try {
            return Json.parse(text);
        } catch (StreamConstraintsException e) {
            throw new InputException(
                    "its JSON is beyond the limits of a report: " + Amounts.count(Json.MAX_TOKENS) + " tokens, nested "
                            + Json.MAX_DEPTH + " deep.",
                    e);
        } catch (JsonProcessingException e) {
            JsonLocation location = e.getLocation();
            String where = location == null ? "" : " at line " + location.getLineNr();
            throw new InputException("its JSON is broken or cut short" + where + ". A file holds one whole report.", e);
        }
    }

    private static InputException notAReport() {
        return new InputException("it is not the JSON report of a plaza run." + HOW_TO_SAVE);
    }

    private static Report read(Field json) {
        Report.Builder report = Report.builder(RunJson.read(json.get("run")))
                .partial(json.get("partial").flag())
                .steady(FiguresJson.read(json.get(Report.STEADY)))
                .shards(json.get("shards").items().stream()
                        .map(RunJson::readShard)
                        .toList())
                .intervals(readIntervals(json.get("intervals")));
        List<Field> invalidReasons = json.get("invalid_reasons").items();
        invalidReasons.forEach(reason -> report.invalid(reason.text()));
        if (!json.get("valid").flag() && invalidReasons.isEmpty()) {
            report.invalid("The saved report is marked as not valid.");
        }
        json.get("warnings").items().forEach(warning -> report.warning(warning.text()));
        json.get("notes").items().forEach(note -> report.note(note.text()));
        Field cohorts = json.get("cohorts");
        cohorts.require(cohorts.object().size() <= MAX_COHORTS, "at most " + MAX_COHORTS + " cohorts");
        cohorts.entries(FiguresJson::read).forEach(report::cohort);
        readServers(json, report);
        if (!json.get("generator").node().isEmpty()) {
            report.generator(RunJson.readGenerator(json.get("generator")));
        }
        Report read = report.build();
        requireSumOfCohorts(FiguresJson.read(json), read.total(), json);
        return read.withThresholds(json.get("thresholds").items().stream()
                .map(ReportReader::readJudgement)
                .toList());
    }

    /** Totals that were edited by hand would otherwise be replaced without a word. */
    private static void requireSumOfCohorts(Figures stated, Figures sum, Field json) {
        for (Counter counter : stated.metrics().plus(sum.metrics()).counters()) {
            json.get("counters")
                    .get(counter.key())
                    .require(
                            !sum.has(counter) || stated.count(counter) == sum.count(counter), "the sum of the cohorts");
        }
        for (Metric metric : stated.metrics().plus(sum.metrics()).histograms()) {
            boolean same = stated.histogram(metric)
                    .toHistogram()
                    .equals(sum.histogram(metric).toHistogram());
            json.get("histograms").get(metric.key()).require(same || !sum.has(metric), "the sum of the cohorts");
        }
    }

    private static List<Interval> readIntervals(Field json) {
        json.require(json.node().size() <= Timeline.MAX_INTERVALS, "at most " + Timeline.MAX_INTERVALS + " intervals");
        return json.items().stream().map(FiguresJson::readInterval).toList();
    }

    private static void readServers(Field json, Report.Builder report) {
        List<Field> servers =
                json.get("server").node().isEmpty() ? json.get("servers").items() : List.of(json.get("server"));
        servers.forEach(server -> report.server(server.get("target").text(), server.object()));
    }

    private static Judgement readJudgement(Field json) {
        Field value = json.get("value");
        return new Judgement(
                json.get("expression").text(),
                json.get("passed").flag(),
                value.isPresent() ? OptionalDouble.of(value.number()) : OptionalDouble.empty(),
                json.get("unit").oneOf(Unit.values(), Unit::key),
                json.get("measured").text());
    }
}
