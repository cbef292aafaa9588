package plaza.loadgen.report.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;
import plaza.engine.internal.support.HeapShare;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Timeline;
import plaza.loadgen.spec.document.TextFiles;

/** Reads a saved report back, whole. Percentiles, rates and totals are worked out again from what they derive from. */
public final class ReportReader {
    /** The report of a day-long run with a few cohorts takes about half a MiB. */
    public static final long MAX_BYTES = 32L << 20;

    /** Each cohort takes a few hundred KiB once read. */
    public static final int MAX_COHORTS = 256;

    /** A cohort has each built-in one, whether or not it was saved. */
    private static final long EMPTY_HISTOGRAM_BYTES = 16 << 10;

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
        JsonNode json = parseJson(text);
        JsonNode schema = json.path("schema");
        if (schema.isIntegralNumber() && schema.asLong() > ReportWriter.SCHEMA) {
            throw new InputException("it has schema " + schema + ", and this plaza reads schema " + ReportWriter.SCHEMA
                    + ". Use a newer plaza.");
        }
        if (schema.asInt() != ReportWriter.SCHEMA || !json.hasNonNull("histograms")) {
            throw notAReport();
        }
        requireAtMost(MAX_COHORTS, "cohorts", json);
        requireAtMost(Timeline.MAX_INTERVALS, "intervals", json);
        requireAtMost(MAX_COHORTS, "cohort_timelines", json);
        JsonNode timelines = json.path("cohort_timelines");
        timelines.forEach(
                timeline -> requireAtMost(CohortTimeline.maxIntervals(timelines.size()), "intervals", timeline));
        requireRoomForHistograms(json);
        return Json.read("", json, Report.class);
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

    private static void requireRoomForHistograms(JsonNode json) {
        long bytes = 0;
        for (JsonNode cohort : json.path("cohorts")) {
            for (Metric metric : Metric.builtIn()) {
                bytes += cohort.path("histograms").has(metric.key()) ? 0 : EMPTY_HISTOGRAM_BYTES;
            }
        }
        for (Map.Entry<String, JsonNode> part : json.properties()) {
            boolean isOverTime =
                    part.getKey().equals("intervals") || part.getKey().equals("cohort_timelines");
            int digits = isOverTime ? Interval.DIGITS : Distribution.DIGITS;
            for (String hdr : part.getValue().findValuesAsText("hdr")) {
                bytes += HistogramCodec.heapBytes(hdr, digits);
            }
        }
        if (bytes > HeapShare.BYTES) {
            throw new InputException("its histograms take more than " + HeapShare.describe()
                    + ". If a run did save it, give a larger heap, as with PLAZA_JAVA_OPTS=-Xmx4g.");
        }
    }

    /** Checked on the tree, before their histograms take any room. */
    private static void requireAtMost(int most, String key, JsonNode json) {
        if (json.path(key).size() > most) {
            throw new InputException("it has more than the limit of " + most + " " + key + ".");
        }
    }
}
