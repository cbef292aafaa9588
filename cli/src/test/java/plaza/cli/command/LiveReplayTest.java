package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.cli.Invocation;
import plaza.cli.Lamps;
import plaza.engine.options.EngineOptions;
import plaza.engine.server.Server;

class LiveReplayTest {
    @Test
    void aSampleKeepsItsCohortsAndTheReportHasTheServersFigures(@TempDir Path folder) throws IOException {
        String capture = folder.resolve("sample").toString();
        String load =
                "simulate --world class:plaza.cli.Lamps --clients 12 --duration 1s --mix healthy,hidden,slow,churn,drift"
                        + " --capture-sample 20% --capture";
        Invocation.of(
                Stream.concat(Stream.of(load.split(" ")), Stream.of(capture)).toArray(String[]::new));
        JsonNode recorded = json("replay", "--json", capture);
        JsonNode replayed;
        try (Server server = Server.of(new Lamps()).port(0).start()) {
            replayed = json("replay", "--json", capture, "--speed", "2", "--to", server.url());
        }

        assertThat(replayed.at("/run/mode").asText()).isEqualTo("replayed");
        assertThat(replayed.at("/run/workload/speed").asText()).isEqualTo("2");
        assertThat(replayed.at("/run/workload_id")).isNotEqualTo(recorded.at("/run/workload_id"));
        assertThat(replayed.at("/server/counters/sessions_joined").asInt()).isEqualTo(3);
        assertThat(replayed.at("/cohorts/healthy/clients/requested"))
                .isEqualTo(recorded.at("/cohorts/healthy/clients/requested"));
    }

    @Test
    void arrivalsAskTheServerOnlyForTheSessionsThatWereThereAtOnce(@TempDir Path folder) throws IOException {
        String capture = folder.resolve("arrivals").toString();
        Invocation.of(
                "simulate",
                "--world=class:plaza.cli.Lamps",
                "--arrival-rate=10/s",
                "--stay=500ms",
                "--duration=6s",
                "--capture",
                capture);
        JsonNode replayed;
        try (Server server = Server.of(new Lamps())
                .options(EngineOptions.defaults().with("MaxSessions", "30"))
                .port(0)
                .start()) {
            replayed = json(
                    "replay",
                    "--json",
                    capture,
                    "--speed",
                    "4",
                    "--to",
                    server.url().replace("ws:", "tcp:"));
        }

        assertThat(replayed.at("/clients/requested").asInt()).isGreaterThan(30);
        assertThat(replayed.at("/warnings").toString()).doesNotContain("MaxSessions");
        assertThat(replayed.at("/run/workload/transport").asText()).isEqualTo("tcp");
    }

    @Test
    void aCommandThatTheWorldLacksIsRefusedBeforeAnyClientJoins(@TempDir Path folder) throws IOException {
        String capture = folder.resolve("town").toString();
        Invocation.of("simulate", "--clients=2", "--duration=1s", "--capture", capture);
        try (Server server = Server.of(new Lamps()).port(0).start()) {
            assertThat(Invocation.of("replay", capture, "--to", server.url()).err())
                    .contains("has no command 'steer'");
            assertThat(new ObjectMapper()
                            .readTree(server.statsJson())
                            .at("/counters/sessions_joined")
                            .asInt(-1))
                    .isZero();
        }
        assertThat(Invocation.of("replay", capture, "--engine", "--world=class:plaza.cli.Lamps")
                        .err())
                .contains("has no command 'steer'");
    }

    private static JsonNode json(String... args) throws IOException {
        return new ObjectMapper().readTree(Invocation.of(args).out());
    }
}
