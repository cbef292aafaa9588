package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import plaza.cli.process.Exit;

/** What only real processes show: signals, a server that stops or dies, and the child server's life. */
@DisabledOnOs(OS.WINDOWS)
@Execution(CONCURRENT)
class LoadgenProcessTest {
    private static final String RUNNING = " 10 clients";

    @TempDir
    Path folder;

    @Test
    void aServerStoppedForTwoSecondsShowsInTheLatencyAndClosesNobody() throws Exception {
        try (PlazaProcess loadgen = loadgen("8s")) {
            long server = loadgen.child().pid();
            PlazaProcess.signal("STOP", server);
            Thread.sleep(2000);
            PlazaProcess.signal("CONT", server);
            JsonNode report = loadgen.json();

            assertThat(report.at("/histograms/frame_latency/max").asDouble()).isGreaterThan(1900);
            assertThat(report.at("/histograms/frame_latency/p99").asDouble()).isGreaterThan(1500);
            assertThat(report.at("/server/ticks_missed").asLong()).isGreaterThan(35);
            assertThat(report.at("/clients/closed")).allMatch(count -> count.asLong() == 0);
            assertThat(report.at("/counters/divergences").asLong()).isZero();
        }
    }

    @Test
    void aServerThatIsStoppedUntilTheEndGivesNoValidReport() throws Exception {
        try (PlazaProcess loadgen = loadgen("7s")) {
            long secondsLeft = 8 - Long.parseLong(loadgen.await("\\d+(?=s of 8s " + RUNNING + ")"));
            long server = loadgen.child().pid();
            PlazaProcess.signal("STOP", server);
            TimeUnit.SECONDS.sleep(secondsLeft + 1);
            PlazaProcess.signal("CONT", server);

            assertThat(loadgen.json().get("invalid_reasons").toString()).contains("in the run's last");
        }
    }

    @Test
    void aServerThatDiesEndsTheRunWithAnInvalidReport() throws Exception {
        try (PlazaProcess loadgen = loadgen("10m")) {
            loadgen.child().destroyForcibly();

            assertThat(loadgen.exit()).isEqualTo(Exit.INVALID_MEASUREMENT);
            assertThat(loadgen.json().get("invalid_reasons").toString()).contains("was lost");
            assertThat(loadgen.json().at("/counters/frames").asLong()).isPositive();
        }
    }

    @Test
    void aTerminatedRunWritesAPartialReportAndTakesItsServerAlong() throws Exception {
        try (PlazaProcess loadgen = loadgen("10m")) {
            ProcessHandle server = loadgen.child();
            PlazaProcess.signal("TERM", loadgen.pid());

            assertThat(loadgen.exit()).isEqualTo(Exit.TERMINATED);
            assertThat(loadgen.json().get("partial").asBoolean()).isTrue();
            assertThat(loadgen.json().at("/server/counters/frames_sent").asLong())
                    .isPositive();
            assertThat(server.isAlive()).isFalse();
        }
    }

    @Test
    void theServerDoesNotOutliveAParentThatIsKilled() throws Exception {
        try (PlazaProcess loadgen = loadgen("10m")) {
            ProcessHandle server = loadgen.child();
            PlazaProcess.signal("KILL", loadgen.pid());

            // Where nothing reaps an orphan, it stays listed after its end, with no command.
            for (int tries = 0; server.isAlive() && server.info().command().isPresent(); tries++) {
                assertThat(tries).isLessThan(600);
                Thread.sleep(100);
            }
        }
    }

    @Test
    void tooFewDescriptorsAreReportedBeforeTheStartWithTheValueToSet() throws Exception {
        try (PlazaProcess loadgen = PlazaProcess.after("ulimit -n 256", folder, "loadgen")) {
            assertThat(loadgen.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(loadgen.err()).containsPattern("the limit is 256.*ulimit -n 1\\d{3}");
        }
    }

    @Test
    void theWarmUpIsAnnouncedAndLeavesNoTraceInTheServersFigures() throws Exception {
        try (PlazaProcess loadgen = started(
                " clients  ",
                "loadgen",
                "--clients=200",
                "--entities=2000",
                "--tick-rate=4",
                "--duration=1s",
                "--json")) {
            JsonNode report = loadgen.json();

            assertThat(loadgen.err())
                    .contains("warming up the server and the generator")
                    .doesNotContain("starts cold");
            assertThat(report.at("/server/counters/sessions_joined").asLong()).isEqualTo(200);
            assertThat(report.at("/histograms/join_time/count").asLong()).isEqualTo(200);
            assertThat(report.at("/server/entities").asLong()).isLessThan(2500);
        }
    }

    /** Gives a run whose clients have all joined. */
    private PlazaProcess loadgen(String duration) throws IOException, InterruptedException {
        return started(RUNNING, "loadgen", "--clients=10", "--entities=2000", "--duration=" + duration, "--json");
    }

    /** Runs wait side by side, but start in turn: two new JVMs take all the CPU that they can get. */
    private PlazaProcess started(String sign, String... arguments) throws IOException, InterruptedException {
        synchronized (LoadgenProcessTest.class) {
            PlazaProcess process = new PlazaProcess(folder, arguments);
            try {
                process.await(sign);
                return process;
            } catch (AssertionError failure) {
                process.close();
                throw failure;
            }
        }
    }
}
