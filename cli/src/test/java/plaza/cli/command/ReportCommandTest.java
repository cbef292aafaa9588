package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.cli.process.Exit;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.workload.ShardId;

class ReportCommandTest {
    private final Path folder;

    ReportCommandTest(@TempDir Path folder) {
        this.folder = folder;
    }

    /** Saves a run of one frame, judged by {@code frames==2}. */
    private String save(String name, long latencyMicros, @Nullable Shard shard) throws IOException {
        Tally tally = new Tally();
        tally.add(Counter.FRAMES, 1);
        tally.record(Metric.FRAME_LATENCY, latencyMicros);
        Schedule schedule = new Schedule(Duration.ZERO, Duration.ZERO, Duration.ofSeconds(1), Duration.ofSeconds(1));
        Run run = new Run(
                "1",
                1,
                "ws://a/",
                Run.Mode.LIVE,
                Instant.EPOCH,
                schedule,
                Map.of(),
                Map.of(),
                Machine.current(),
                shard);
        Report report = Threshold.judgeAll(
                List.of(Threshold.parse("frames==2")),
                Report.builder(run).cohort("healthy", tally).build());
        return Files.writeString(folder.resolve(name), ReportWriter.write(report))
                .toString();
    }

    private String saveShard(int index) throws IOException {
        return save("shard-" + index + ".json", 1000, new Shard(new ShardId(index, 2), 2, true, Duration.ZERO));
    }

    @Test
    void savedThresholdsCountUnlessOthersAreGiven() throws IOException {
        String run = save("run.json", 1000, null);

        assertThat(Invocation.of("report", run).exit()).isEqualTo(Exit.THRESHOLD_FAILED);
        assertThat(Invocation.of("report", run, "--threshold", "frames==1").exit())
                .isEqualTo(Exit.OK);
        assertThat(Invocation.of("report", run, "--threshold", "hiden:frames==1")
                        .exit())
                .isEqualTo(Exit.TROUBLE);
    }

    @Test
    void jsonIsAloneOnStandardOutputAndTheFailureGoesToStandardError() throws IOException {
        String run = save("run.json", 1000, null);

        Invocation shown = Invocation.of("report", run, "--json");

        assertThat(Path.of(run)).hasContent(shown.out());
        assertThat(shown.err()).contains("frames==2 (measured: 1)");
    }

    @Test
    void aReportConvertsButIsNeverWrittenOver() throws IOException {
        String run = save("run.json", 1000, null);
        Path page = folder.resolve("run.html");

        assertThat(Invocation.of("report", run, "--out", page.toString(), "--out", "-.csv")
                        .out())
                .contains("run,,frame_latency.p99,1,ms");
        assertThat(page).content(StandardCharsets.UTF_8).startsWith("<!doctype html>");
        assertThat(Invocation.of("report", run, "--out", run).err()).contains("which this command reads");
    }

    @Test
    void shardsAreJudgedOnceAsAWhole() throws IOException {
        Invocation merged = Invocation.of("report", saveShard(0), saveShard(1));

        assertThat(merged.out()).startsWith("PASSED  1 threshold met.");
        assertThat(merged.exit()).isEqualTo(Exit.OK);
        assertThat(Invocation.of("report", saveShard(0)).exit()).isEqualTo(Exit.INVALID_MEASUREMENT);
        assertThat(Invocation.of("report", saveShard(0), saveShard(0)).exit()).isEqualTo(Exit.TROUBLE);
    }

    @Test
    void compareFailsOnARegressionBeyondItsTolerances() throws IOException {
        String base = save("base.json", 20_000, null);
        String slower = save("slower.json", 24_000, null);

        assertThat(Invocation.of("compare", base, slower).exit()).isEqualTo(Exit.THRESHOLD_FAILED);
        assertThat(Invocation.of("compare", base, slower, "--tolerance", "frame_latency.p50=30%")
                        .exit())
                .isEqualTo(Exit.OK);
        assertThat(Invocation.of("compare", base, base, "--threshold", "frames==0")
                        .exit())
                .isEqualTo(Exit.THRESHOLD_FAILED);
        assertThat(Invocation.of("compare", base, slower, "--tolerance", "frame_latency.p50=30")
                        .err())
                .contains("Write 30%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "compare"})
    void helpEndsWithExamples(String command) {
        assertThat(Invocation.of(command, "--help").out()).contains("--threshold", "Examples:");
    }
}
