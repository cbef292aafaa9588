package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static plaza.fuzz.Refusals.unlessRefused;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.loadgen.report.compare.Comparison;
import plaza.loadgen.report.compare.ComparisonResult;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.RunResult;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.threshold.Threshold;

class ReportFuzzTest {
    private static final int COMPRESSED_COOKIE = 0x1c849314;
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Report SOUND =
            Threshold.judgeAll(List.of(Threshold.parse("rtt.max<1s")), SmallRun.ON_TCP.report());
    private static final ObjectNode SAVED = ReportWriter.tree(SOUND);
    private static final List<JsonPointer> PLACES = List.copyOf(placesIn(SAVED, JsonPointer.empty()).stream()
            .collect(toMap(ReportFuzzTest::kindOf, place -> place, (first, later) -> first, LinkedHashMap::new))
            .values());

    /** Each gives the same awkward value to a few places. */
    static Stream<byte[]> edits() {
        return Stream.of("0", "-1", "4503599627370496", "1e308", "null", "\"\"", "[]", "{}")
                .map(value -> Step.join(List.of(new Step(0, 9, 0, value.getBytes(UTF_8)))));
    }

    /** Each step puts a value somewhere in a sound report, since bytes changed at random would only break its JSON. */
    @MethodSource("edits")
    @FuzzTest
    void anEditedReportIsShownOrRefused(byte[] input) {
        ObjectNode edited = SAVED.deepCopy();
        for (Step step : Step.parse(input)) {
            JsonPointer place = PLACES.get((step.kind() << 8 | step.who()) % PLACES.size());
            JsonNode value = valueOf(new String(step.payload(), UTF_8));
            if (edited.at(place.head()) instanceof ObjectNode object) {
                object.set(place.last().getMatchingProperty(), value);
            } else if (edited.at(place.head()) instanceof ArrayNode list) {
                list.insert(place.last().getMatchingIndex(), value);
            }
        }
        showOrRefuse(edited);
    }

    @Test
    void theSeedsOfHistogramsAreDecoded() {
        assertThat(histograms())
                .map(seed -> HistogramCodec.decode(compressed(seed), Unit.MILLISECONDS, 0)
                        .orElseThrow()
                        .count())
                .containsOnly(4L);
    }

    static Stream<byte[]> histograms() {
        return Stream.of(3, 0).map(digits -> {
            Histogram samples = new Histogram(digits);
            LongStream.of(0, 7, 7, 1L << 20).forEach(samples::recordValue);
            ByteBuffer encoded = ByteBuffer.allocate(samples.getNeededByteBufferCapacity());
            return Arrays.copyOf(encoded.array(), samples.encodeIntoByteBuffer(encoded));
        });
    }

    /** The input is a histogram before it is compressed, which no fuzzer would get past by itself. */
    @MethodSource("histograms")
    @FuzzTest
    void aHistogramIsShownOrRefused(byte[] input) {
        String hdr = compressed(input);
        HistogramCodec.decode(hdr, Unit.MILLISECONDS, 0).ifPresent(samples -> {
            ObjectNode edited = SAVED.deepCopy();
            edited.findParents("frame_latency").stream()
                    .map(histograms -> (ObjectNode) histograms.get("frame_latency"))
                    .forEach(saved -> saved.put("hdr", hdr).put("count", samples.count()));
            showOrRefuse(edited);
        });
    }

    private static String compressed(byte[] histogram) {
        Deflater deflater = new Deflater();
        deflater.setInput(histogram);
        deflater.finish();
        ByteBuffer envelope = ByteBuffer.allocate(2 * histogram.length + 64)
                .putInt(COMPRESSED_COOKIE)
                .putInt(0);
        envelope.putInt(Integer.BYTES, deflater.deflate(envelope));
        deflater.end();
        return Base64.getEncoder().encodeToString(Arrays.copyOf(envelope.array(), envelope.position()));
    }

    private static void showOrRefuse(ObjectNode edited) {
        unlessRefused(() -> ReportReader.parse(edited.toString())).ifPresent(report -> {
            RunResult result = new RunResult(report);
            assertThat(result.summary(Style.PLAIN)).isNotBlank();
            assertThat(Format.values())
                    .noneMatch(format -> result.render(format).isBlank());
            unlessRefused(() -> new ComparisonResult(Comparison.of(SOUND, report, List.of())).summary(Style.PLAIN));
            assertReadsBack(report);
        });
    }

    static void assertReadsBack(Report report) {
        assertThat(ReportReader.parse(ReportWriter.write(report)).cohorts().keySet())
                .isEqualTo(report.cohorts().keySet());
    }

    /** Most of a report is histograms that are read alike, and one of them is enough. */
    private static String kindOf(JsonPointer place) {
        return place.toString().replaceFirst(".*/histograms/\\w+", "");
    }

    private static JsonNode valueOf(String text) {
        try {
            return text.isBlank() ? new TextNode(text) : MAPPER.readTree(text);
        } catch (JsonProcessingException notJson) {
            return new TextNode(text);
        }
    }

    private static List<JsonPointer> placesIn(JsonNode node, JsonPointer at) {
        List<JsonPointer> places = new ArrayList<>(at.matches() ? List.of() : List.of(at));
        node.properties()
                .forEach(entry -> places.addAll(placesIn(entry.getValue(), at.appendProperty(entry.getKey()))));
        if (node.isArray()) {
            places.addAll(placesIn(node.path(0), at.appendIndex(0)));
        }
        return places;
    }
}
