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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.loadgen.report.compare.Comparison;
import plaza.loadgen.report.compare.ComparisonResult;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.RunResult;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.threshold.Threshold;

class ReportFuzzTest {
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
