package plaza.fuzz;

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

/** Puts each kind of value in an entity, a private field, a reliable command and an event, with whatever a client sends. */
public final class SmallGame implements World {
    private static final Field LINE = Field.text("line", 12);
    private static final Field TICKET = Field.int64("ticket");
    private static final Field LOUDNESS = Field.integer("loudness", 0, 9);
    private static final Field SECRET = Field.text("secret", 12).ownerOnly();
    private static final EntityType SPEAKER = EntityType.of("speaker", LINE, TICKET, LOUDNESS, SECRET);
    private static final CommandType SAY =
            CommandType.of("say", LINE, TICKET, LOUDNESS).reliable();
    private static final CommandType MUTTER = CommandType.of("mutter", LINE, TICKET, LOUDNESS);
    private static final EventType SAID = EventType.of("said", LINE, TICKET, LOUDNESS);

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("game", Space.of(0, 0, 10, 10, 1), SPEAKER)
                .withCommands(SAY, MUTTER)
                .withEvents(SAID);
    }

    @Override
    public void admit(Scene scene, Session session) {
        long speaker = scene.spawn(SPEAKER, 1, 1);
        scene.setOwner(speaker, session);
        session.setAvatar(speaker);
        session.observeAll();
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        scene.set(session.avatar(), LINE, command.getText(LINE));
        scene.set(session.avatar(), SECRET, command.getText(LINE));
        scene.set(session.avatar(), TICKET, command.getLong(TICKET));
        scene.set(session.avatar(), LOUDNESS, command.get(LOUDNESS));
        scene.broadcast(SAID, command.getText(LINE), command.getLong(TICKET), command.get(LOUDNESS));
    }

    @Override
    public void tick(Scene scene) {}
}
