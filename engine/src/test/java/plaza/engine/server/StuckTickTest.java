package plaza.engine.server;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;

class StuckTickTest {
    private static final class Gated implements World {
        final Semaphore gate = new Semaphore(0);

        @Override
        public Schema declare(WorldSettings settings) {
            return new Yard().declare(settings);
        }

        @Override
        public void tick(Scene scene) {
            if (scene.tick() == 3) {
                gate.acquireUninterruptibly();
            }
        }

        @Override
        public void admit(Scene scene, Session session) {
            session.observeAll();
        }
    }

    @Test
    void aStuckTickIsReportedWhileTheRoutesAnswerAndTheServerGoesOnAfterIt() throws Exception {
        BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
        Gated world = new Gated();
        try (Server server = Server.of(world).port(0).warnings(warnings::add).start()) {
            assertThat(warnings.poll(Http.PATIENCE_SECONDS, SECONDS))
                    .contains("Gated has been stuck", "in tick(), at ", "StuckTickTest.java:");
            assertThat(Http.get(server, "/healthz").statusCode()).isEqualTo(503);
            assertThat(Http.get(server, "/metrics").body()).contains("plaza_ticks_total 3.0");
            JsonNode stuck = Http.json(server.url(), "/stats").path("stuck");
            assertThat(stuck.path("for_ms").asLong()).isGreaterThanOrEqualTo(2000);
            assertThat(stuck.path("hook").asText()).isEqualTo("tick");
            assertThat(stuck.path("at").asText()).contains("StuckTickTest.java:");

            world.gate.release();

            try (Caller caller = new Caller(server)) {
                caller.join();
            }
            assertThat(Http.get(server, "/healthz").statusCode()).isEqualTo(200);
            assertThat(Http.json(server.url(), "/stats").has("stuck")).isFalse();
        }
    }
}
