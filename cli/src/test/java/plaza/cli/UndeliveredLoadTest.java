package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.cli.process.Exit;
import plaza.engine.api.WorldSettings;
import plaza.engine.server.Server;
import plaza.loadgen.spec.worlds.Town;

/** Runs through a relay that lets the sessions down while the server's routes go on answering. */
class UndeliveredLoadTest {
    @TempDir
    Path folder;

    /** The runs start at once, so they wait out their time together. */
    @Test
    void clientsThatCannotComeBackOrHearNothingMakeTheRunInvalid() throws Exception {
        Path churn = Files.writeString(folder.resolve("churn.yaml"), "cohorts:\n  all: {churn: {after: 2s}}\n");
        FutureTask<JsonNode> refusing =
                new FutureTask<>(() -> run(relay -> relay.refusesSessions = true, "--scenario=" + churn));
        new Thread(refusing).start();
        JsonNode silent = run(relay -> relay.silencesSessions = true, "--mix=healthy");
        JsonNode refused = refusing.get();

        assertThat(refused.get("invalid_reasons").toString()).contains("had no session");
        assertThat(refused.at("/rates/served_share").asDouble()).isLessThan(0.6);
        assertThat(silent.get("invalid_reasons").toString()).contains("connected and got no frames");
        assertThat(silent.at("/histograms/freeze/open").asInt()).isEqualTo(3);
        assertThat(silent.at("/histograms/freeze/max").asDouble()).isGreaterThan(3000);
    }

    /** Starts the fault once every client has had frames. */
    private static JsonNode run(Consumer<Relay> fault, String load) throws Exception {
        ObjectMapper json = new ObjectMapper();
        try (Server server = Server.of(Town.standard())
                        .settings(new WorldSettings(1, 2000, null, null))
                        .port(0)
                        .start();
                Relay relay = new Relay(server.port())) {
            CompletableFuture<Invocation> running = CompletableFuture.supplyAsync(
                    () -> Invocation.of(
                            "loadgen", relay.url(), load, "--clients=3", "--ramp=0s", "--duration=7s", "--json"),
                    task -> new Thread(task).start());
            while (!running.isDone()
                    && json.readTree(server.statsJson())
                                    .at("/counters/commands_applied")
                                    .asInt()
                            < 9) {
                Thread.sleep(20);
            }
            fault.accept(relay);
            assertThat(running.get().exit()).as(running.get().err()).isEqualTo(Exit.INVALID_MEASUREMENT);
            return json.readTree(running.get().out());
        }
    }
}
