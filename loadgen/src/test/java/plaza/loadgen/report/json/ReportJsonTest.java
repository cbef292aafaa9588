package plaza.loadgen.report.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.workload.ShardId;

class ReportJsonTest {
    private static final Path FIXTURE = Path.of("src/test/resources/reports/schema-1.json");

    @Test
    void aReportReadsBackWhole() {
        String written = ReportWriter.write(Reports.awkward());

        assertThat(ReportWriter.write(ReportReader.parse(written))).isEqualTo(written);
        assertThat(written.chars()).allMatch(character -> character == '\n' || (character >= ' ' && character <= '~'));
    }

    @Test
    void shardsAndSeveralServersReadBack() {
        Run run = Reports.run(Reports.START, Map.of(), new Shard(new ShardId(1, 3), 10, true, Duration.ofMillis(40)));
        Report report = Report.builder(run)
                .server(ServerStats.of("ws://a/", Reports.server(1, 1)))
                .server(ServerStats.of("ws://b/", Reports.server(2, 1)))
                .partial(true)
                .invalid("Lost.")
                .build();

        Report read = ReportReader.parse(ReportWriter.write(report));

        assertThat(read.run()).isEqualTo(run);
        assertThat(read.servers()).extracting(ServerStats::target).containsExactly("ws://a/", "ws://b/");
        assertThat(read.partial()).isTrue();
        assertThat(read.outcome()).isEqualTo(Outcome.INVALID);
    }

    @Test
    void theKeysThatScriptsRelyOnAreThere() {
        JsonNode json = ReportWriter.tree(Reports.of(Reports.frames(1500)));

        assertThat(json.at("/histograms/frame_latency/p99.9").asDouble()).isEqualTo(1.5);
        assertThat(json.at("/histograms/stall_run/p50").isNull()).isTrue();
        assertThat(json.at("/histograms/stall_run/unit").asText()).isEqualTo("ms");
        assertThat(List.of(
                        "/clients/closed/1013",
                        "/rebuilds_by_cause/stale",
                        "/rates/rebuilds_per_client_minute",
                        "/cohorts/healthy/counters/frames",
                        "/run/seed"))
                .allMatch(pointer -> json.at(pointer).isNumber());
    }

    @Test
    void aReportOfSchemaOneStillOpens() {
        Report report = ReportReader.read(FIXTURE);

        assertThat(report.cohorts()).containsOnlyKeys("healthy", "slow");
        assertThat(report.total().histogram(Metric.FRAME_LATENCY).count()).isEqualTo(6000);
        assertThat(report.total().histogram(Metric.STALL_RUN).open()).isEqualTo(1);
        assertThat(report.intervals()).hasSize(3);
        assertThat(report.outcome()).isEqualTo(Outcome.PASSED);
    }

    @Test
    void aReportRedirectedByPowerShellReadsLikeACleanOne(@TempDir Path folder) throws IOException {
        String text = Files.readString(FIXTURE);
        Path saved = Files.writeString(
                folder.resolve("run.json"), "\uFEFF" + text.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);

        assertThat(ReportWriter.write(ReportReader.read(saved)))
                .isEqualTo(ReportWriter.write(ReportReader.parse(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' '                     | it is empty
            {"schema": 2}           | Use a newer plaza
            {"name": "package"}     | not the JSON report of a plaza run
            <!doctype html>         | not the JSON report of a plaza run
            {"schema": 1, "run": {  | broken or cut short at line 1
            {"schema": 1} {}        | A file holds one whole report
            """)
    void eachKindOfWrongFileGetsItsOwnMessage(String text, String message) {
        assertThatThrownBy(() -> ReportReader.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /histograms/rtt           | hdr    | "SElTVA=="
            /histograms/rtt           | count  | 1
            /counters                 | frames | 5
            /cohorts/slow/counters    | frames | -1
            /run                      | mode   | "dreamt"
            /run                      | ramp_ms | 1e300
            /run                      | seed   | "1"
            /run                      | target | 7
            /run                      | started_at | "noon"
            /run                      | elapsed_ms | null
            /run/machine              | cores  | 1.5
            /steady/clients           | joined | 9007199254740992
            /steady/clients           | closed | {"teapot": 1}
            /steady/histograms/rtt    | unit   | "furlongs"
            /generator                | cpu_cores | 1e999
            /cohorts/slow             | worst_clients | {}
            /cohorts                  | slow   | null
            """)
    void damageIsReportedWithItsPlace(String pointer, String key, String value) throws IOException {
        JsonNode json = Json.parse(Files.readString(FIXTURE));
        json.withObject(pointer).set(key, Json.parse(value));

        assertThatThrownBy(() -> ReportReader.parse(json.toString()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("'" + pointer.substring(1).replace('/', '.') + "." + key + "' should be ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        slot_ms | 0
        slot_ms | 4000000000000000
        extent  | {"start_ms": 5, "end_ms": 1}
        longest | {"start_ms": 5, "end_ms": 1}
        """)
    void damagedSpansAreReportedWithTheirPlace(String key, String value) throws IOException {
        JsonNode json = ReportWriter.tree(
                Reports.frozenOnce(Report.builder(Reports.run()), "tabs").build());
        json.withObject("/cohort_timelines/tabs/spans/freeze").set(key, Json.parse(value));

        assertThatThrownBy(() -> ReportReader.parse(json.toString()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("'cohort_timelines.tabs.spans.freeze." + key + "' should be ");
    }

    @Test
    void jsonThatIsTooDeepOrTooWideIsRefused() {
        assertThat(List.of("{\"a\":".repeat(100), "{\"a\":[" + "0,".repeat(2_100_000) + "0]}"))
                .allSatisfy(text ->
                        assertThatThrownBy(() -> ReportReader.parse(text)).hasMessageContaining("beyond the limits"));
    }

    @Test
    void aHistogramThatClaimsAHugeSizeIsRefusedBeforeItIsAllocated() {
        Deflater deflater = new Deflater();
        deflater.setInput(ByteBuffer.allocate(40)
                .putInt(0x1c849313)
                .putInt(Integer.MAX_VALUE - 16)
                .putInt(0)
                .putInt(3)
                .putLong(1)
                .putLong(2)
                .array());
        deflater.finish();
        ByteBuffer encoded = ByteBuffer.allocate(100).putInt(0x1c849314).putInt(92);
        deflater.deflate(encoded);
        deflater.end();

        assertThat(HistogramCodec.decode(Base64.getEncoder().encodeToString(encoded.array()), Unit.MILLISECONDS, 0))
                .isEmpty();
    }
}
