package plaza.engine.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A world that declares nothing which release 1.0 lacked. */
class PlainWorldTest {
    private static final EntityType TANK = EntityType.of("tank");

    private final List<String> left = new ArrayList<>();
    private final World world = new World() {
        @Override
        public Schema declare(WorldSettings settings) {
            return Schema.of("tanks", Space.of(0, 0, 100, 100, 1), TANK);
        }

        @Override
        public void admit(Scene scene, Session session) {
            session.setAvatar(scene.spawn(TANK, 1, 1));
            session.observeAll();
        }

        @Override
        public void tick(Scene scene) {}

        @Override
        public void leave(Scene scene, Session session) {
            left.add(session.name());
        }
    };

    @Test
    void aRespawnGivesTheClientItsNewAvatar() {
        try (TestServer server = TestServer.start(world)) {
            GameClient ada = server.join("ada");

            server.arrange(scene -> {
                Session session = scene.sessions().get(0);
                scene.despawn(session.avatar());
                session.setAvatar(scene.spawn(TANK, 50, 50));
            });
            server.advance(1);

            assertThat(ada.avatar().map(Entity::x)).contains(50.0);
        }
    }

    @Test
    void everySessionLeavesWhenTheTestServerCloses() {
        try (TestServer server = TestServer.start(world)) {
            server.join("ada");
            server.cut(server.join("bob"));
        }

        assertThat(left).containsExactlyInAnyOrder("ada", "bob");
    }
}
