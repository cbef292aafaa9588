package plaza.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;

/** A {@link PlayerTown} in which a player can say the longest text that a field holds, to all who are within sight. */
public final class ChatTown extends ForwardingWorld {
    private static final Field LINE = Field.text("line", 4096);
    private static final CommandType SAY = CommandType.of("say", LINE).reliable();
    private static final EventType CHAT = EventType.of("chat", LINE);

    public ChatTown() {
        super(new PlayerTown());
    }

    @Override
    public Schema declare(WorldSettings settings) {
        Schema schema = super.declare(settings);
        return schema.withCommands(schema.commands().get(0), SAY).withEvents(CHAT);
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        if (command.is(SAY)) {
            String line = command.getText(LINE);
            scene.emit(CHAT, scene.x(session.avatar()), scene.y(session.avatar()), PlayerTown.ENTER_METRES, line);
            scene.counter("bytes_said").add(line.getBytes(UTF_8).length);
        } else {
            super.command(scene, session, command);
        }
    }
}
