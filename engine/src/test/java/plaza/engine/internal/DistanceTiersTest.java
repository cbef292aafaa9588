package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Session;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.Mirror;

class DistanceTiersTest {
    private static final EntityType ROCK = EntityType.of("rock");

    private final ScriptedGame game = new ScriptedGame(Schema.of("plain", ScriptedGame.SPACE, ROCK));

    @AutoClose
    private final InMemoryServer server = new InMemoryServer(game);

    private final long near = game.scene.spawn(ROCK, 10, 0);
    private final long middle = game.scene.spawn(ROCK, 300, 0);
    private final long far = game.scene.spawn(ROCK, 600, 0);

    @BeforeEach
    void giveTiers() {
        game.onAdmit = session -> {
            session.observeSphere(0, 0, 900, 900);
            session.setDistanceTiers(200, 400);
        };
    }

    @Test
    void entitiesAreUpdatedOnEveryFirstSecondAndFourthTickAndStillVerified() {
        InMemoryClient viewer = server.join();
        assertThat(updatesIn80Ticks(viewer)).containsExactly(80, 40, 20);
        server.run(8);
        assertThat(viewer.client.mirror().y(far)).isEqualTo(game.scene.y(far));
        assertThat(viewer.divergences).isZero();
    }

    @Test
    void infiniteRadiiEndTheTiers() {
        InMemoryClient viewer = server.join();
        game.sessions.get(0).setDistanceTiers(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        assertThat(updatesIn80Ticks(viewer)).containsExactly(80, 80, 80);
    }

    @Test
    void aClientOnWireOneGetsEveryUpdate() {
        InMemoryClient viewer = server.join(ClientSettings.defaults().withWire(1));
        assertThat(viewer.client.wire()).isOne();
        assertThat(updatesIn80Ticks(viewer)).containsExactly(80, 80, 80);
    }

    @Test
    void radiiThatAreNotInOrderAreRefused() {
        server.join();
        Session session = game.sessions.get(0);
        assertThatThrownBy(() -> session.setDistanceTiers(5, 4)).hasMessageContaining("near radius <= far radius");
        assertThatThrownBy(() -> session.setDistanceTiers(Double.NaN, 4)).isInstanceOf(IllegalArgumentException.class);
    }

    /** Moves all three on every tick, and counts how often the client sees each move once that is under way. */
    private int[] updatesIn80Ticks(InMemoryClient viewer) {
        long[] keys = {near, middle, far};
        int[] updates = new int[keys.length];
        Mirror mirror = viewer.client.mirror();
        for (int tick = -30; tick < 80; tick++) {
            double[] before = LongStream.of(keys).mapToDouble(mirror::y).toArray();
            LongStream.of(keys).forEach(key -> game.scene.moveTo(key, game.scene.x(key), game.scene.y(key) + 1));
            server.run(1);
            for (int i = 0; i < keys.length; i++) {
                updates[i] += tick >= 0 && mirror.y(keys[i]) != before[i] ? 1 : 0;
            }
        }
        return updates;
    }
}
