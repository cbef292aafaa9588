package plaza.engine.play;

import java.util.LinkedHashMap;
import java.util.Map;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** Each client is a runner on a straight track, which has a wall that clients know nothing of. */
final class Track implements World {
    static final double START_METRES = 100;
    static final double WALL_METRES = 900;
    static final Field SPEED = Field.integer("speed", -500, 500);
    static final Field METRES = Field.integer("metres", -500, 500);
    static final Field NAME = Field.text("name", 32);
    static final Field TICKET = Field.int64("ticket").ownerOnly();
    static final Field LINE = Field.text("line", 900);
    static final EntityType RUNNER = EntityType.of("runner", NAME, TICKET);
    static final CommandType RUN = CommandType.of("run", SPEED);
    static final CommandType STOP = CommandType.of("stop").reliable();
    static final CommandType HOP = CommandType.of("hop", METRES);
    static final CommandType SAY = CommandType.of("say", LINE).reliable();
    static final CommandType TRIP = CommandType.of("trip");
    static final EventType SAID = EventType.of("said", LINE);

    private final Map<Long, Double> speedByRunner = new LinkedHashMap<>();

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("track", Space.of(0, 0, 1000, 10, 0.01), RUNNER)
                .withCommands(RUN, STOP, HOP, SAY, TRIP)
                .withEvents(SAID);
    }

    @Override
    public void admit(Scene scene, Session session) {
        if (session.name().equals("mallory")) {
            session.refuse("wrong password");
            return;
        }
        long runner = scene.spawn(RUNNER, START_METRES, 0);
        scene.set(runner, NAME, session.name());
        scene.set(runner, TICKET, Long.MAX_VALUE - 1);
        scene.setOwner(runner, session);
        session.setAvatar(runner);
        session.observeAll();
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        long runner = session.avatar();
        if (command.is(RUN)) {
            speedByRunner.put(runner, command.get(SPEED));
        } else if (command.is(STOP)) {
            speedByRunner.remove(runner);
        } else if (command.is(HOP)) {
            scene.moveTo(runner, scene.x(runner) + command.get(METRES), 0);
        } else if (command.is(SAY)) {
            scene.broadcast(SAID, command.getText(LINE));
        } else {
            throw new IllegalStateException("a shoelace is undone");
        }
    }

    @Override
    public void tick(Scene scene) {
        speedByRunner.forEach((runner, speed) ->
                scene.moveTo(runner, Math.min(WALL_METRES, scene.x(runner) + speed * scene.tickSeconds()), 0));
    }

    @Override
    public void leave(Scene scene, Session session) {
        speedByRunner.remove(session.avatar());
        scene.despawn(session.avatar());
    }
}
