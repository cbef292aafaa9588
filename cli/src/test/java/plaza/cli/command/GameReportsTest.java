package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.cli.Parlour;

/** What reports make of events, reliable commands and a world's counters. */
class GameReportsTest {
    private static final String PARLOUR = "simulate --clients 4 --duration 3s --world class:plaza.cli.Parlour";

    private final Workspace here;

    GameReportsTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @Test
    void aSlowerLinkAddsOneWayToEachEventAndBothWaysToEachReliableCommand() {
        JsonNode near = here.json(PARLOUR + " --out @near.json");
        JsonNode far = here.json(PARLOUR + " --latency 100ms --out @far.json");

        assertThat(far.at("/histograms/event_latency/p50").asDouble()
                        - near.at("/histograms/event_latency/p50").asDouble())
                .isCloseTo(100, within(2.0));
        assertThat(far.at("/histograms/input_latency/mean").asDouble()
                        - near.at("/histograms/input_latency/mean").asDouble())
                .isCloseTo(200, within(15.0));
        Invocation comparison = here.plaza("compare @near.json @far.json");
        assertThat(comparison.exit()).isEqualTo(99);
        assertThat(comparison.out()).contains("event_latency.p99", "events_missed");
    }

    @Test
    void reliableCommandsAreTimedAndNeverLostThroughLossAndResumes() {
        JsonNode report = here.json(
                "simulate --clients 4 --duration 25s --world class:plaza.cli.Parlour --transport udp --loss 20% --mix churn");

        long sent = report.at("/counters/commands").asLong();
        long applied = report.at("/server/world_counters/lines").asLong();
        assertThat(report.at("/counters/reconnects").asLong()).isPositive();
        assertThat(report.at("/counters/commands_lost")).hasToString("0");
        assertThat(applied).as("all but those still on their way at the end").isBetween(sent - 8, sent);
        assertThat(report.at("/histograms/input_latency/count").asLong()).isBetween(applied - 12, sent);
        assertThat(report.at("/counters/events").asLong()).isBetween(2 * applied - 40, 2 * applied);
        assertThat(report.at("/histograms/event_latency/count")).isEqualTo(report.at("/counters/events"));
    }

    @Test
    void everyEventIsEitherPlayedOrMissed() {
        Invocation run = here.plaza(PARLOUR + "$Flooded --out @run.json --capture @run --threshold events_missed==0");
        JsonNode report = here.json("report @run.json --threshold events>0");

        assertThat(run.exit()).isEqualTo(99);
        assertThat(run.out()).contains("missed event");
        assertThat(report.at("/counters/events").asLong()).isEqualTo(4 * 1024);
        assertThat(report.at("/counters/events_missed").asLong()).isEqualTo(4 * (Parlour.Flooded.EVENTS - 1024));
        assertThat(here.json("capture info @run").get("world_events_missed"))
                .isEqualTo(report.at("/counters/events_missed"));
    }

    @Test
    void everyOutputHasTheEventsAndTheWorldsCounters() throws IOException {
        Invocation run = here.plaza(
                PARLOUR + " --out @run.csv --out @run.html --out @run.hlog --threshold server.world_counters.lines>20");

        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(run.out())
                .containsPattern("event_latency +\\d")
                .containsPattern("world +lines \\d")
                .containsPattern("events \\d");
        assertThat(here.read("run.csv"))
                .contains(",event_latency.p99,", ",events,", ",events_missed,0,", ",server.world_counters.lines,");
        assertThat(here.read("run.html")).contains("event_latency").containsPattern("lines \\d");
        assertThat(here.read("run.hlog")).contains("Tag=event_latency,", "Tag=interval.event_latency,");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"events==0", "events_missed==0", "event_latency.count==0", "server.world_counters.lines==0"})
    void aReportOfTheFirstReleaseHasNoDataForThem(String threshold) {
        Invocation judged =
                here.plaza("report src/test/resources/release-1.0/plain-report.json --threshold " + threshold);

        assertThat(judged.exit()).isEqualTo(99);
        assertThat(judged.out()).contains("no data");
    }
}
