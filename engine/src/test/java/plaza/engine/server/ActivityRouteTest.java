package plaza.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.options.EngineOptions;

@Timeout(Http.PATIENCE_SECONDS * 2)
class ActivityRouteTest {
    /** Each visitor looks at the south-east corner, at a rectangle, and at everything. */
    private static final class Corner implements World {
        final Semaphore tickPermits = new Semaphore(Integer.MAX_VALUE);

        @Override
        public Schema declare(WorldSettings settings) {
            return Schema.of("corner", Space.of(0, 0, 320, 320, 1), EntityType.of("post"));
        }

        @Override
        public void start(Scene scene) {}

        @Override
        public void tick(Scene scene) {
            tickPermits.acquireUninterruptibly();
        }

        @Override
        public void admit(Scene scene, Session session) {
            session.observeSphere(315, 25, 40, 50);
            session.observeRegion(0, 0, 20, 10);
            session.observeAll();
        }
    }

    private static JsonNode await(Server server, String path, Predicate<JsonNode> isAwaited) throws IOException {
        JsonNode answer;
        do {
            answer = Http.json(server.url(), path);
        } while (!isAwaited.test(answer));
        return answer;
    }

    private static ServerBuilder server() {
        return Server.of(new Corner()).port(0).options(EngineOptions.defaults().with("CloseStalledAfter", "60s"));
    }

    @Test
    void theMapIsLeftOutUnlessTheServerIsToldToShowIt() throws IOException {
        try (Server server = server().start()) {
            assertThat(Http.json(server.url(), "/activity").has("map")).isFalse();
        }
    }

    @Test
    void theMapCountsEachSessionInTheCellOfItsFirstObserver() throws Exception {
        try (Server server = server().showClientMap().start();
                Caller one = new Caller(server);
                Caller other = new Caller(server)) {
            one.join();
            other.join();
            JsonNode activity = Http.json(server.url(), "/activity");

            assertThat(activity.path("sessions").asInt()).isEqualTo(2);
            assertThat(activity.at("/map/2/31").asInt()).isEqualTo(2);
            assertThat(activity.path("map"))
                    .hasSize(32)
                    .flatMap(row -> row.valueStream().toList())
                    .filteredOn(count -> !count.toString().equals("0"))
                    .hasSize(1);
        }
    }

    @Test
    void onlyASessionsKeyShowsItsViewAndTheKeyCannotResumeIt() throws Exception {
        try (Server server = server().start();
                Caller owner = new Caller(server);
                Caller stranger = new Caller(server)) {
            Welcome welcome = owner.join();
            String key = welcome.resumeToken().substring(0, 16);

            assertThat(Http.json(server.url(), "/activity?session=" + key)
                            .at("/view/observers")
                            .toString()
                            .replace("\"", ""))
                    .isEqualTo(
                            "[{x:315.0,y:25.0,radius:40.0},{x:10.0,y:5.0,width:20.0,height:10.0},{x:160.0,y:160.0}]");
            for (String guess : List.of("", "0", key.substring(0, 15))) {
                assertThat(Http.json(server.url(), "/activity?session=" + guess).has("view"))
                        .isFalse();
            }
            assertThat(stranger.send(Caller.hello("", key + "0".repeat(16)))
                            .welcome()
                            .isResumed())
                    .isFalse();
        }
    }

    @Test
    void aTickThatWasStuckAtOneAnswerIsTheSlowestInTheNext() throws IOException {
        Corner world = new Corner();
        world.tickPermits.drainPermits();
        try (Server server = Server.of(world).port(0).warnings(warning -> {}).start()) {
            JsonNode stuck =
                    await(server, "/activity", answer -> answer.path("stuck").asBoolean());
            world.tickPermits.release(Integer.MAX_VALUE);
            JsonNode next =
                    await(server, "/activity?ticks_after=" + stuck.path("ticks"), answer -> answer.has("tick_max_ms"));

            assertThat(next.path("tick_max_ms").asDouble()).isGreaterThan(1900);
        }
    }
}
