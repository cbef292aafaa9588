package plaza.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.wire.Close;

/** What whoever runs a server relies on, over real sockets. */
class OperationsTest {
    @Test
    void aDrainingServerIsNotReadyAdmitsNobodyNewAndStopsWithItsLastSession() throws InterruptedException {
        try (Server server = Yard.server().token("key").start();
                Caller stayer = new Caller(server);
                Caller latecomer = new Caller(server);
                Caller returner = new Caller(server)) {
            String resumeToken = stayer.send(Caller.hello("key", "")).welcome().resumeToken();
            assertThat(Http.get(server, "/readyz").statusCode()).isEqualTo(200);
            CompletableFuture<Boolean> drained = CompletableFuture.supplyAsync(
                    () -> server.drain(Duration.ofSeconds(Http.PATIENCE_SECONDS)), task -> new Thread(task).start());
            while (Http.get(server, "/readyz").statusCode() != 503) {
                assertThat(drained).isNotDone();
            }

            assertThat(Http.get(server, "/healthz").statusCode()).isEqualTo(200);
            assertThat(latecomer.send(Caller.hello("key", "")).closeCode()).isEqualTo(Close.TRY_AGAIN_LATER);
            assertThat(returner.send(Caller.hello("key", resumeToken)).welcome().isResumed())
                    .isTrue();
            assertThat(drained).isNotDone();
            returner.socket.sendClose(Close.NORMAL, "").join();
            assertThat(drained.join()).isTrue();
            assertThat(server.stopped().toCompletableFuture()).isCompleted();
        }
    }

    @Test
    void aDrainThatRunsOutOfTimeClosesThoseWhoAreLeft() throws InterruptedException {
        try (Server server = Yard.server().start();
                Caller stayer = new Caller(server)) {
            stayer.join();
            assertThat(server.drain(Duration.ofMillis(100))).isFalse();
            assertThat(stayer.closeCode()).isEqualTo(Close.SHUTTING_DOWN);
        }
    }

    @Test
    void aWorldsCountersAreInTheStatisticsAndTheMetrics() throws InterruptedException {
        try (Server server = Yard.server().start();
                Caller caller = new Caller(server)) {
            caller.join();
            assertThat(server.statsJson()).contains("\"world_counters\":{\"visitors\":1}");
            assertThat(Http.get(server, "/metrics").body())
                    .contains("\nplaza_world_counter_total{name=\"visitors\"} 1.0\n");
        }
    }

    @Test
    void aWorldLearnsASessionsAddressAndRoundTrip() throws InterruptedException {
        Yard yard = new Yard();
        yard.timesVisitors = true;
        try (Server server = Server.of(yard).port(0).start();
                Caller caller = new Caller(server)) {
            caller.join();
            InetSocketAddress address = yard.timedVisitor
                    .orTimeout(Http.PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
            assertThat(address.getAddress().isLoopbackAddress()).isTrue();
            assertThat(address.getPort()).isPositive().isNotEqualTo(server.port());
        }
    }
}
