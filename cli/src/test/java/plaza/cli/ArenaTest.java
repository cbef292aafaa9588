package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example game and its bot, run as the README runs them. */
class ArenaTest {

    @Test
    void huntersPlayRealMatchesAndSlowerLinksAddTheirRoundTripToEachHit() throws IOException {
        JsonNode near = play("--latency=0ms");
        JsonNode far = play("--latency=50ms");

        assertThat(near.at("/server/world_counters/kills").asLong()).isGreaterThan(20);
        assertThat(near.at("/counters/timeouts").asLong()).isZero();
        assertThat(near.at("/histograms/join_time/p50").asDouble()).isGreaterThan(250);
        assertThat(far.at("/histograms/hit_latency/p50").asDouble()
                        - near.at("/histograms/hit_latency/p50").asDouble())
                .isCloseTo(100, within(10.0));
    }

    @Test
    void everyShotIsAnsweredWhateverTroubleItsHunterIsIn() throws IOException {
        JsonNode report = play("--transport=udp", "--mix=hidden,lossy,churn,slow");

        assertThat(report.at("/counters/hits").asLong()).isPositive();
        assertThat(report.at("/counters/reconnects").asLong()).isPositive();
        assertThat(report.at("/counters/timeouts").asLong()).isZero();
        assertThat(report.at("/counters/divergences").asLong()).isZero();
    }

    @Test
    void aHunterWhoseDriftDropsItsOwnAvatarWaitsForItsView(@TempDir Path folder) throws IOException {
        Path scenario = Files.writeString(folder.resolve("drift.yaml"), "cohorts: {drift: {drift: {every: 1s}}}");

        assertThat(play("--scenario=" + scenario).at("/counters/divergences").asLong())
                .isGreaterThan(200);
    }

    private static JsonNode play(String... flags) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                "simulate",
                "--world=../examples/arena/Arena.java",
                "--bot=../examples/arena/Hunter.java",
                "--clients=24",
                "--duration=25s",
                "--json"));
        line.addAll(List.of(flags));
        Invocation run = Invocation.of(line.toArray(String[]::new));
        assertThat(run.exit()).as(run.err()).isZero();
        return new JsonMapper().readTree(run.out());
    }
}
