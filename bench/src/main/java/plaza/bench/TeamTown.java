package plaza.bench;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;

/**
 * A {@link PlayerTown} with two teams. Each player has a private field that changes in every tick, and gets an event
 * each second. Some residents are seen by one team only, and there are as many more as keep the views the same size.
 */
final class TeamTown extends ForwardingWorld {
    private static final int SEEN_BY_EACH_TEAM = 20_000;
    private static final int HIDDEN_FROM_EACH_TEAM = 1000;
    private static final int RESIDENTS = SEEN_BY_EACH_TEAM + HIDDEN_FROM_EACH_TEAM;
    private static final int TICKS_PER_EVENT = 20;
    private static final int MAX_STAMINA = 999;

    private static final Field STAMINA =
            Field.integer("stamina", 0, MAX_STAMINA).ownerOnly();
    private static final EventType HIT = EventType.of("hit", Field.integer("damage", 0, 100));

    private final List<Session> players = new ArrayList<>();

    TeamTown() {
        super(new PlayerTown(EntityType.of("player", STAMINA)));
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return super.declare(new WorldSettings(settings.seed(), RESIDENTS, null, null))
                .withEvents(HIT);
    }

    @Override
    public void start(Scene scene) {
        super.start(scene);
        long[] keys = scene.near(0, 0, Double.MAX_VALUE);
        for (int i = 0; i < keys.length; i += RESIDENTS / HIDDEN_FROM_EACH_TEAM) {
            scene.visibleTo(keys[i], teamOf(0));
            scene.visibleTo(keys[i + 1], teamOf(1));
        }
    }

    @Override
    public void tick(Scene scene) {
        super.tick(scene);
        for (int i = 0; i < players.size(); i++) {
            Session player = players.get(i);
            long age = scene.tick() + i;
            scene.set(player.avatar(), STAMINA, age % MAX_STAMINA);
            if (age % TICKS_PER_EVENT == 0) {
                player.send(HIT, 10);
            }
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        super.admit(scene, session);
        scene.setOwner(session.avatar(), session);
        session.setTeams(teamOf(players.size()));
        players.add(session);
    }

    @Override
    public void leave(Scene scene, Session session) {
        players.remove(session);
        super.leave(scene, session);
    }

    private static long teamOf(int player) {
        return 1L << (player % 2);
    }
}
