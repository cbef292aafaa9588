import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import plaza.engine.play.Entity;
import plaza.engine.play.GameClient;
import plaza.engine.play.TestServer;

/** The arena's rules as its players see them. Ada and Bob are in different teams, and he stands 10 m east of her. */
class ArenaRulesTest {
    private static final double EAST = 0;

    private final TestServer server = TestServer.start(new Arena());
    private final GameClient ada = server.join("ada");
    private final GameClient bob = server.join("bob");
    private final long adaKey = avatarOf(ada).key();
    private final long bobKey = avatarOf(bob).key();

    @BeforeEach
    void takePlaces() {
        server.arrange(scene -> {
            scene.moveTo(adaKey, 10, 10);
            scene.moveTo(bobKey, 20, 10);
        });
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aShotCostsARoundThatOnlyTheShooterCanCount() {
        ada.send("shoot", EAST);
        server.advance(1);

        assertEquals(19, avatarOf(ada).get("ammo"));
        assertFalse(bob.entity(adaKey).orElseThrow().has("ammo"));
    }

    @Test
    void fourHitsKillAndEverybodyHearsOfIt() {
        List<String> kills = new ArrayList<>();
        bob.onEvent("kill", kill -> kills.add(kill.getText("name") + " killed " + kill.getText("victim")));

        for (int healthBefore : List.of(100, 75, 50, 25)) {
            assertEquals(healthBefore, avatarOf(bob).get("health"));
            ada.send("shoot", EAST);
            server.advance(2);
        }

        assertEquals(List.of("ada killed bob"), kills);
    }

    @Test
    void aCloakHidesAPlayerFromTheEnemyUntilSheShoots() {
        server.arrange(scene -> scene.owner(adaKey).orElseThrow().room().spawn(Arena.CLOAK, 10, 10));
        assertTrue(avatarOf(ada).getBoolean("cloaked"));
        assertTrue(bob.entity(adaKey).isEmpty());

        ada.send("shoot", EAST);
        server.advance(1);
        assertTrue(bob.entity(adaKey).isPresent());
    }

    @Test
    void aPlayerWhoLosesHerConnectionIsAwayUntilSheResumes() {
        server.cut(ada);
        server.advance(1);
        assertTrue(bob.entity(adaKey).orElseThrow().getBoolean("away"));

        server.advanceUntil(() -> ada.avatar().isPresent());
        assertEquals(adaKey, avatarOf(ada).key());
        assertFalse(bob.entity(adaKey).orElseThrow().getBoolean("away"));
    }

    @Test
    void aPlayerWhoPredictsRunsBeforeTheServerHasHeard() {
        ada.predictHeld(
                "move",
                (at, move, seconds) ->
                        at.plus(8 * seconds * Math.cos(move.get("angle")), 8 * seconds * Math.sin(move.get("angle"))));
        server.setLatency(Duration.ofMillis(100));

        ada.send("move", EAST);
        server.advance(1);

        assertEquals(10.4, avatarOf(ada).x(), 0.01);
        assertEquals(10, avatarOf(ada).serverPosition().x(), 0.01);
    }

    private static Entity avatarOf(GameClient client) {
        return client.avatar().orElseThrow();
    }
}
