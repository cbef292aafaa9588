package plaza.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.Invocation;

class AbortOnFailTest {
    private static final String RUN =
            "simulate --entities 500 -o Workers=1 --clients 4 --ramp 1s --duration 59s --latency 20ms"
                    + " --mix healthy,drift --abort-on-fail --threshold ";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "divergences==0, 12",
        "drift:rebuild_time.count<1, 13",
        "frames<=400, 7",
        "steady:frame_latency.max<5ms, 7",
        "rtt.min>1s, 1",
        "join_time.p50<1ms, 2",
        "frame_latency.p90<5ms, 9"
    })
    void aRunEndsOnceAThresholdCanNoLongerHold(String threshold, int latestSeconds) throws IOException {
        Invocation run = run(RUN + threshold + " --json");

        JsonNode report = new ObjectMapper().readTree(run.out());
        assertThat(run.exit()).isEqualTo(99);
        assertThat(report.path("aborted_by").asText()).isEqualTo(threshold);
        assertThat(report.at("/run/elapsed_ms").asLong()).isLessThanOrEqualTo(latestSeconds * 1000L);
    }

    @Test
    void aThresholdThatFailsForNowAndCanStillHoldEndsNothing() throws IOException {
        // Few of the run's frames are late, and they are its first.
        Path scenario = Files.writeString(folder.resolve("late.yaml"), """
                cohorts: {late: {slow: {after: 0s, for: 1s, read: 30%}}}
                thresholds: [frame_latency.p90<30ms, frames>4000, clients.joined==4, frames_per_client_second>17]
                """);

        Invocation run = run(RUN.replace("healthy,drift", "late") + "divergences==0 --scenario " + scenario);

        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(run.out()).startsWith("PASSED");
    }

    @Test
    void everyOutputSaysWhyTheRunEnded() throws IOException {
        String outputs = Stream.of("json", "html", "xml", "hlog", "csv")
                .map(format -> " --out " + folder.resolve("run." + format))
                .collect(Collectors.joining());
        String why = "when divergences==0 could no longer hold";

        Invocation run = run(RUN + "divergences==0 --capture " + folder.resolve("run.cap") + outputs);

        for (Invocation shown :
                List.of(run, run("report " + folder.resolve("run.json")), run("replay " + folder.resolve("run.cap")))) {
            assertThat(shown.out().replaceAll("\\s+", " ")).contains(why);
        }
        assertThat(folder.resolve("run.html")).content(UTF_8).contains("Aborted after", "could no longer hold");
        for (String format : List.of("xml", "hlog")) {
            assertThat(folder.resolve("run." + format)).content(UTF_8).contains(why);
        }
        assertThat(folder.resolve("run.csv")).content(UTF_8).contains("divergences==0,aborted_run,1");
    }

    @ParameterizedTest
    @CsvSource({
        "frames>10",
        "rtt.p99<1s",
        "rtt.mean<1s",
        "served_share>99%",
        "bytes_per_frame<9",
        "rebuilds!=1",
        "server.overruns==0"
    })
    void theFlagIsRefusedIfOnlyTheEndCanDecide(String threshold) {
        Invocation run = run(RUN + threshold);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("needs a threshold that can fail before the end");
    }

    @Test
    void workersAreGivenTheThresholdsThatTheyCanDecide() {
        Invocation run = run("loadgen ws://plaza:7700 --kubernetes --dry-run --image plaza:1 --abort-on-fail"
                + " --threshold rebuilds==0 --threshold frames>9");

        assertThat(run.out())
                .contains("--abort-on-fail", "--threshold=rebuilds==0")
                .doesNotContain("frames>9");
    }

    private static Invocation run(String line) {
        return Invocation.of(line.split(" ", -1));
    }
}
