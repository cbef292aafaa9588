package plaza.loadgen.bots;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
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

/** Players stand in a row, a metre apart and in two teams by turns. It answers each ping whose id is not negative. */
final class EchoWorld implements World {
    private static final Field TEAM = Field.integer("team", 0, 1);
    private static final Field ID = Field.int64("id");
    private static final Field TEXT = Field.text("text", 16);
    private static final EntityType PLAYER = EntityType.of("player", TEAM);
    private static final CommandType PING = CommandType.of("ping", ID, TEXT).reliable();
    private static final EventType PONG = EventType.of("pong", ID, TEXT);

    final List<String> pings = new ArrayList<>();
    final List<String> logins = new ArrayList<>();
    LongPredicate answers = id -> id >= 0;

    /** Whether an answer goes to every player. */
    boolean answersAll;

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("echo", Space.of(0, 0, 100, 100, 1), PLAYER)
                .withCommands(PING)
                .withEvents(PONG);
    }

    @Override
    public void admit(Scene scene, Session session) {
        int id = Integer.parseInt(session.name());
        logins.add(session.login());
        session.setAvatar(scene.spawn(PLAYER, id, 0));
        scene.set(session.avatar(), TEAM, id % 2);
        session.observeAll();
    }

    @Override
    public void tick(Scene scene) {}

    @Override
    public void command(Scene scene, Session session, Command command) {
        pings.add(command.getLong(ID) + " " + command.getText(TEXT));
        if (answersAll) {
            scene.broadcast(PONG, command.getLong(ID), command.getText(TEXT));
        } else if (answers.test(command.getLong(ID))) {
            session.send(PONG, command.getLong(ID), command.getText(TEXT));
        }
    }

    @Override
    public void leave(Scene scene, Session session) {
        scene.despawn(session.avatar());
    }
}
